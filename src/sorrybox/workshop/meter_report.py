"""What a survey says about a maze: its figures, ready for JSON, and a verdict in plain words."""

from itertools import accumulate
from math import ceil
from typing import Any

from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.squares import grid, square_name
from sorrybox.support.intervals import wilson
from sorrybox.support.text import counted
from sorrybox.workshop.meter import Meter
from sorrybox.workshop.shortest_routes import shortest_walks, warnings

# A maze is fair when every player's share of the wins is this close to an equal one.
TOLERANCE = 0.04

# Intervals this narrow are as good as a verdict needs, even where they straddle the tolerance.
_SHARP = 0.02
# The first games of a run are looked at again and again, so a streak among them is not believed.
_FEWEST = 40
_PLAYERS = {2: "two", 3: "three", 4: "four"}


def report(survey: Meter) -> dict[str, Any]:
    """docs/workshop.md describes the keys."""
    game, plan = survey.game, survey.game.maze.plan
    wins = survey.wins.sum(axis=0).tolist()
    rates = {color: _rate(won, survey.finished) for color, won in zip(game.colors, wins, strict=True)}
    walks = shortest_walks(plan)
    return {
        "players": game.players,
        "seed": survey.seed,
        "games": survey.games,
        "capped": survey.capped,
        "max_turns": survey.max_turns,
        "fair_share": 1 / game.players,
        "tolerance": TOLERANCE,
        "colors": rates,
        "spread": survey.spread,
        "first_player": _rate(int(survey.wins_by_turn[0]), survey.finished),
        "rounds": _rounds(survey),
        "routes": {color: walks[color] for color in game.colors_in_play},
        "traffic": {color: _traffic(survey, color) for color in game.colors_in_play},
        "warnings": warnings(game),
        **_verdict(survey, rates),
    }


def _rate(wins: int, games: int) -> dict[str, Any]:
    low, high = wilson(wins, games)
    return {"wins": wins, "rate": wins / max(games, 1), "low": low, "high": high}


def _rounds(survey: Meter) -> dict[str, int] | None:
    """The middle finished game's length, and the range of the middle eight in ten."""
    if not survey.finished:
        return None
    turns = sorted(survey.lengths)
    no_longer = list(zip(turns, accumulate(survey.lengths[each] for each in turns), strict=True))

    def quantile(share: float) -> int:
        length = next(each for each, games in no_longer if games >= share * survey.finished)
        return ceil(length / survey.game.players)

    return {"short": quantile(0.1), "usual": quantile(0.5), "long": quantile(0.9)}


def _traffic(survey: Meter, color: str) -> dict[str, float]:
    """How often in a game a colour's pawns enter each square. The SORRY! space counts as one."""
    plan, entries = survey.game.maze.plan, survey.traffic[COLORS.index(color)].copy()
    entries[list(plan.sorry)] = entries[list(plan.sorry)].sum()
    return {
        square_name(square): round(float(entries[square]) / survey.games, 3)
        for square in grid(plan.size)
        if entries[square]
    }


def _verdict(survey: Meter, rates: dict[str, dict[str, Any]]) -> dict[str, str]:
    share, kind = 1 / survey.game.players, f"{_PLAYERS[survey.game.players]}-player games"
    if survey.capped > survey.finished:
        rating = "endless"
        words = f"Hard to finish: {survey.capped:,} of {survey.games:,} games had no winner"
        return {"rating": rating, "verdict": f"{words} after {counted(survey.max_turns, 'turn')}."}
    # On a tie, a winner makes the better story.
    color = max(rates, key=lambda each: (round(abs(rates[each]["rate"] - share), 9), rates[each]["rate"]))
    rate, low, high = (rates[color][key] for key in ("rate", "low", "high"))
    player = " and ".join(survey.game.sets[survey.game.colors.index(color)])
    verb = ("win" if survey.game.two_sets else "wins") + " only" * (rate < share)
    finding = f"{player} {verb} {rate:.0%} of {kind}; a fair share is {share:.0%}."
    if survey.finished >= _FEWEST and (low > share + TOLERANCE or high < share - TOLERANCE):
        return {"rating": "unfair", "verdict": f"Not fair: {finding}"}
    if all(share - TOLERANCE <= each["low"] and each["high"] <= share + TOLERANCE for each in rates.values()):
        who = "each player" if survey.game.two_sets else "every colour"
        return {"rating": "fair", "verdict": f"Fair: {who} wins close to {share:.0%} of {kind}."}
    if high - low <= 2 * _SHARP:
        return {"rating": "uneven", "verdict": f"A little uneven: {finding}"}
    return {"rating": "unsure", "verdict": f"Too few games to tell: {survey.games:,} played so far."}
