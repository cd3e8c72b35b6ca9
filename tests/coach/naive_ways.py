"""Ways and tricks worked out again on the naive oracle. It shares no code with the coach or the engine."""

from copy import deepcopy
from itertools import pairwise
from math import inf

from tests.games import oracle
from tests.games.oracle import SMALL, neighbours, slot

PAWNS = ["large", *SMALL]


def position(record, step):
    options = record.game.options()
    game = oracle.UBuild(**options) if record.game.name == "ubuild" else oracle.Shakin(options["colors"])
    for action in record.actions[:step]:
        game.play(action)
    return game


def after(game, actions):
    game = deepcopy(game)
    for action in actions:
        game.play(action)
    return game


def held(game):
    return after(game, ["held"]) if game.attempt else game


def is_legal(game, actions):
    for action in actions:
        if action not in game.legal():
            return False
        game = after(game, [action])
    return True


def is_frozen(game, color):
    spaces = game.pawns[color]
    return color in game.tagged and spaces["large"] == "home" and set(spaces.values()) != {"home"}


def goal(game, color, pawn):
    return "sorry" if pawn == "large" and color not in game.tagged else "home"


def _cheapest(game, color, pawn, price):
    """The least that a pawn pays to its goal, where `price(space left, slot)` is that of one step."""
    paid, waiting = {game.pawns[color][pawn]: 0}, [game.pawns[color][pawn]]
    while waiting:
        space = waiting.pop(0)
        for square in {"sorry": game.maze["sorry"], "home": [game.maze[color]["home"]]}.get(space, [space]):
            for other in neighbours(square, game.maze["size"]):
                there, total = game.space(color, other), paid[space] + price(space, slot(square, other))
                if there and total < paid.get(there, inf):
                    paid[there] = total
                    waiting.append(there)
    return paid.get(goal(game, color, pawn), inf)


def is_open(game, color, edge):
    return not game.white[edge] and game.painted.get(edge, color) == color


def steps(game, color, pawn):
    """Infinite for a pawn that is shut in."""

    def price(space, edge, duty):
        over_own_wall = not duty or space != "home" or game.painted.get(edge) == color
        return 1 if is_open(game, color, edge) and over_own_wall else inf

    waits = pawn == "large" and game.pawns[color][pawn] == "home" and color not in game.had_first_turn
    dutiful = _cheapest(game, color, pawn, lambda space, edge: price(space, edge, waits))
    return dutiful if dutiful < inf else _cheapest(game, color, pawn, lambda *step: price(*step, False))


def direct_steps(game, color, pawn):
    return _cheapest(game, color, pawn, lambda *_: 1)


def walls_in_the_way(game, color, pawn):
    def price(_, edge):
        return min(game.white[edge], 1) if game.painted.get(edge, color) == color else inf

    return _cheapest(game, color, pawn, price)


def with_walls(game, **changes):
    game = deepcopy(game)
    game.white.update(changes)
    return game


def can_be_shut(game, color, pawn):
    room = [edge for edge in game.slots if game.white[edge] + (edge in game.painted) <= game.barricades]
    return any(steps(with_walls(game, **{edge: 1}), color, pawn) == inf for edge in room)


def is_shortest_way(game, color, pawn, squares):
    spaces = [game.space(color, square) for square in squares]
    crossed = [(a, b) for a, b in pairwise(squares) if not {a, b} <= set(game.maze["sorry"])]
    return (
        (spaces[0], spaces[-1]) == (game.pawns[color][pawn], goal(game, color, pawn))
        and None not in spaces
        and all(
            b in neighbours(a, game.maze["size"]) and is_open(game, color, slot(a, b)) for a, b in crossed
        )
        and len(crossed) == steps(game, color, pawn)
    )


def _total(game, color):
    return sum(steps(game, color, pawn) for pawn in PAWNS)


def _after_the_best_lift(game, color):
    return min(_total(with_walls(game, **{edge: -1}), color) for edge in +game.white)


def _bumps(game, line):
    """For each move that other pawns make cheaper, the own pawns beside its end, and the moves before it."""
    for number, action in enumerate(line):
        if action.startswith("move"):
            _, color, pawn, end = action.split()
            before, alone = after(game, line[:number]), after(game, line[:number])
            for other, spaces in alone.pawns.items():
                spaces.update({each: "home" for each in PAWNS if (other, each) != (color, pawn)})
            if before.ends(color, pawn)[end] < alone.ends(color, pawn).get(end, inf):
                squares = {"sorry": game.maze["sorry"], "home": [game.maze[color]["home"]]}.get(end, [end])
                near = {other for square in squares for other in neighbours(square, game.maze["size"])}
                own = {each for each, space in before.pawns[color].items() if each != pawn and space in near}
                yield own, {earlier.split()[2] for earlier in line[:number] if earlier.startswith("move")}


def uses(trick, game, line):
    """Whether a line, up to its Claw attempt or its end, does what a trick's lesson says."""
    own = game.owned[game.player]
    rivals = [color for color in game.pawns if color not in own]
    moves = [action.split()[1:] for action in line if action.startswith("move")]
    walled = [number for number, action in enumerate(line) if action.startswith("wall")]
    was, now = (after(game, line[: walled[0] + n]) for n in (0, 1)) if walled else (game, game)
    changed = deepcopy(game)
    match trick:
        case "bump":
            return bool(list(_bumps(game, line)))
        case "leapfrog":
            return any(beside for beside, _ in _bumps(game, line))
        case "stepping_stone":
            return any(beside & moved for beside, moved in _bumps(game, line))
        case "tag_and_run":
            return any(move[1:] == ["large", "sorry"] and move[0] not in game.tagged for move in moves[:-1])
        case "thaw":
            return is_frozen(game, moves[0][0]) and moves[0][1] == "large" and len(moves) > 1
        case "large_last":
            return moves[-1][1:] == ["large", "home"] and len(moves) > 1
        case "through_walls":
            changed.roll = (game.roll[0], "claw")
            return game.roll[1] == "ignore" and not is_legal(changed, line)
        case "own_door":
            changed.painted = {
                edge: "nobody" if color in own else color for edge, color in game.painted.items()
            }
            return not is_legal(changed, line)
        case "lift":
            return bool(walled) and not is_legal(game, [each for each in line if not each.startswith("wall")])
        case "lift_early":
            return any(steps(now, color, pawn) < steps(was, color, pawn) for color in own for pawn in PAWNS)
        case "wall_in":
            return any(_total(was, color) < _total(now, color) == inf for color in rivals)
        case "long_way":
            return any(_total(was, color) < _total(now, color) < inf for color in rivals)
        case "double_wall":
            return any(
                _after_the_best_lift(was, color) < _after_the_best_lift(now, color) for color in rivals
            )
        case "freeze":
            return is_frozen(held(after(game, line)), line[-1].split()[1])
        case "claw_helps":
            attempts = [
                (action.split()[1], held(after(game, [action])))
                for action in game.legal()
                if "claw" in action
            ]
            return any(
                color in end.tagged - game.tagged or set(end.pawns[color].values()) == {"home"}
                for color, end in attempts
            )
    raise AssertionError(f"no check for the trick {trick}")
