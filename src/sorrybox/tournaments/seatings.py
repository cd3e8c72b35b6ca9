"""Who sits where, game after game, so that no bot gains from its seat or from whom it follows."""

from itertools import permutations, product


def every_order(players: int) -> list[tuple[int, ...]]:
    """Each run of `players` orders takes every entry through every seat, so a short match is even too."""
    circles = [(0, *others) for others in permutations(range(1, players))]
    return [
        tuple(circle[(seat - shift) % players] for seat in range(players))
        for circle in circles
        for shift in range(players)
    ]


def two_sides(pair: tuple[int, int], players: int) -> list[tuple[int, ...]]:
    """Every way to share the seats between two entries as evenly as can be, each beside its opposite."""
    even = [sides for sides in product((0, 1), repeat=players) if abs(2 * sum(sides) - players) <= 1]
    return [tuple(pair[side ^ swap] for side in sides) for sides in even if not sides[0] for swap in (0, 1)]
