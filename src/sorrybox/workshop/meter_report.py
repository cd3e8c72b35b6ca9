"""What a meter says about a maze: its figures, ready for JSON, and a verdict."""

from itertools import accumulate
from math import ceil

from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.squares import grid, square_name
from sorrybox.support.intervals import wilson
from sorrybox.support.messages import Message, message
from sorrybox.workshop.answers import MeterReport, Rating, Rounds, WinRate
from sorrybox.workshop.meter import Meter
from sorrybox.workshop.shortest_routes import shortest_walks, warnings

# A maze is fair when every player's share of the wins is this close to an equal one.
TOLERANCE = 0.04

# Intervals this narrow are as good as a verdict needs, even where they straddle the tolerance.
_SHARP = 0.02
# The first games of a run are looked at again and again, so a streak among them is not believed.
_FEWEST = 40


def report(meter: Meter) -> MeterReport:
    game, plan = meter.game, meter.game.maze.plan
    wins = meter.wins.sum(axis=0).tolist()
    rates = {color: _rate(won, meter.finished) for color, won in zip(game.colors, wins, strict=True)}
    walks, (rating, finding) = shortest_walks(plan), _rating(meter, rates)
    return {
        "players": game.players,
        "seed": meter.seed,
        "games": meter.games,
        "capped": meter.capped,
        "max_turns": meter.max_turns,
        "fair_share": 1 / game.players,
        "tolerance": TOLERANCE,
        "colors": rates,
        "spread": meter.spread,
        "first_player": _rate(int(meter.wins_by_turn[0]), meter.finished),
        "rounds": _rounds(meter),
        "routes": {color: walks[color] for color in game.colors_in_play},
        "traffic": {color: _traffic(meter, color) for color in game.colors_in_play},
        "warnings": warnings(game),
        "rating": rating,
        "finding": finding,
    }


def verdict(found: MeterReport) -> Message:
    return message("meter.verdict", rating=found["rating"], finding=found["finding"])


def _rate(wins: int, games: int) -> WinRate:
    low, high = wilson(wins, games)
    return {"wins": wins, "rate": wins / max(games, 1), "low": low, "high": high}


def _rounds(meter: Meter) -> Rounds | None:
    """The middle finished game's length, and the range of the middle eight in ten."""
    if not meter.finished:
        return None
    turns = sorted(meter.lengths)
    no_longer = list(zip(turns, accumulate(meter.lengths[each] for each in turns), strict=True))

    def quantile(share: float) -> int:
        length = next(each for each, games in no_longer if games >= share * meter.finished)
        return ceil(length / meter.game.players)

    return {"short": quantile(0.1), "usual": quantile(0.5), "long": quantile(0.9)}


def _traffic(meter: Meter, color: str) -> dict[str, float]:
    """How often in a game a colour's pawns enter each square. The SORRY! space counts as one."""
    plan, entries = meter.game.maze.plan, meter.traffic[COLORS.index(color)].copy()
    entries[list(plan.sorry)] = entries[list(plan.sorry)].sum()
    return {
        square_name(square): round(float(entries[square]) / meter.games, 3)
        for square in grid(plan.size)
        if entries[square]
    }


def _rating(meter: Meter, rates: dict[str, WinRate]) -> tuple[Rating, Message]:
    """A rating, and the finding that it rests on."""
    game, share = meter.game, 1 / meter.game.players
    if meter.capped > meter.finished:
        return "endless", message(
            "meter.endless", capped=meter.capped, games=meter.games, count=meter.max_turns
        )
    # On a tie, a winner makes the better story.
    color = max(rates, key=lambda each: (round(abs(rates[each]["rate"] - share), 9), rates[each]["rate"]))
    rate, low, high = rates[color]["rate"], rates[color]["low"], rates[color]["high"]
    colors, table = list(game.sets[game.colors.index(color)]), {"players": game.players, "share": share}
    key = "meter.wins_only" if rate < share else "meter.wins"
    finding = message(key, colors=colors, count=len(colors), rate=rate, **table)
    if meter.finished >= _FEWEST and (low > share + TOLERANCE or high < share - TOLERANCE):
        return "unfair", finding
    if all(share - TOLERANCE <= each["low"] and each["high"] <= share + TOLERANCE for each in rates.values()):
        return "fair", message("meter.players_even" if game.two_sets else "meter.colors_even", **table)
    if high - low <= 2 * _SHARP:
        return "uneven", finding
    return "unsure", message("meter.so_far")
