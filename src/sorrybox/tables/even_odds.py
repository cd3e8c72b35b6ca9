"""Evening a game out: how strong its players are, their chances, and the head starts that level them.

Chances come from games between the ladder's levels, in the very maze and with the very dice.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import TypeAlias

from sorrybox.bots.levels import EXPERTS, LADDER
from sorrybox.games.base import Game
from sorrybox.games.ubuild.game import UBuild
from sorrybox.support.jobs import Job
from sorrybox.support.streams import key_of
from sorrybox.tables.head_starts import longest, start_with
from sorrybox.tournaments.rollouts import play_on

HeadStarts: TypeAlias = dict[str, int]  # by colour
Wins: TypeAlias = Mapping[tuple[int, int], int]  # by the winner's seat and the loser's

# A level beats the one below about two times in three.
LOG_ODDS_A_LEVEL = 0.65
# How many levels a guess at someone's strength is typically out by.
_GUESSES_SPREAD = 1.5
_RELEASED_BOTS = {"random": -3, "easy": 2, "normal": 7, "expert": 8}

# In log odds: 52.5% against 47.5%.
_EVEN_ENOUGH = 0.1
_ROUGH_GAMES, _FINE_GAMES = 600, 2000
_GAMES_A_PAUSE = 50
# Long games count as several, so that no maze or dice take much longer to measure than four players do.
_STEPS_A_GAME = 150


def level_of(bot: str) -> int:
    return LADDER.index(bot) + 1 if bot in LADDER else _RELEASED_BOTS[bot]


def likeliest_bots(known: Sequence[str | None], guesses: Sequence[int], wins: Wins) -> list[str]:
    """The bot that each seat plays like. Those not `known` get the level that best explains the wins."""

    def log_likelihood(bots: Sequence[str]) -> float:
        levels = list(map(level_of, bots))
        doubt = sum(
            ((level - guess) / _GUESSES_SPREAD) ** 2 for level, guess in zip(levels, guesses, strict=True)
        )
        return -doubt / 2 - sum(
            games * math.log1p(math.exp(LOG_ODDS_A_LEVEL * (levels[loser] - levels[winner])))
            for (winner, loser), games in wins.items()
        )

    return list(max(product(*(LADDER if bot is None else [bot] for bot in known)), key=log_likelihood))


def chances(
    game: Game, bots: Sequence[str], head_starts: HeadStarts, games: int = _FINE_GAMES, seed: int = 0
) -> Job[list[float]]:
    """Each seat's share of the wins. The expert is too slow to play, so it is the level below, scaled up."""
    start, key = start_with(game, head_starts), key_of(seed)
    played = tuple(LADDER[-2] if bot in EXPERTS else bot for bot in bots)
    edge = math.exp(LOG_ODDS_A_LEVEL) if isinstance(game, UBuild) else 1
    wins, steps = [0.5] * game.players, 0  # Half a win each, so that no chance is quite 0.
    for first in range(0, games, _GAMES_A_PAUSE):
        results = play_on(start, played, key, first, _GAMES_A_PAUSE)
        winners = results["winner"].tolist()
        wins = [before + winners.count(seat) for seat, before in enumerate(wins)]
        if (steps := steps + int(results["steps"].sum())) > games * _STEPS_A_GAME:
            break
        yield first / games
    weights = [won * (edge if bot in EXPERTS else 1) for won, bot in zip(wins, bots, strict=True)]
    return [weight / sum(weights) for weight in weights]


def even_out(game: Game, bots: Sequence[str]) -> Job[HeadStarts]:
    """The head starts that bring every seat nearest to the favourite."""
    usual = yield from chances(game, bots, {}, seed=1)
    favourite = usual.index(max(usual))

    def leads(head_starts: HeadStarts, games: int, seed: int) -> Job[dict[str, float]]:
        """Each seat's log odds against the favourite, which the other seats hardly change."""
        shares = yield from chances(game, bots, head_starts, games, seed)
        return {color: math.log(shares[seat] / shares[favourite]) for seat, color in enumerate(game.colors)}

    most = longest(game) | {game.colors[favourite]: 0}
    # All seats are bisected at once, each between a head start that is too short and one long enough.
    short, long = dict.fromkeys(game.colors, 0), dict(most)
    while any(long[color] - short[color] > 1 for color in game.colors):
        tried = {color: (short[color] + long[color]) // 2 for color in game.colors}
        for color, lead in (yield from leads(tried, _ROUGH_GAMES, 2)).items():
            if long[color] - short[color] > 1:
                (short if lead < 0 else long)[color] = tried[color]

    # Those few games may have been a step out either way, so its neighbours get a closer look.
    looks: dict[str, dict[int, float]] = {color: {} for color in game.colors}
    for offset in (-1, 0, 1, 2):
        tried = {color: min(max(short[color] + offset, 0), most[color]) for color in game.colors}
        for color, lead in (yield from leads(tried, _FINE_GAMES, 3)).items():
            looks[color][tried[color]] = lead
    best = {
        color: min((abs(lead), steps) for steps, lead in found.items())[1] for color, found in looks.items()
    }
    miss = max(abs(looks[color][steps]) for color, steps in best.items())

    # One step near Home can be worth too much. A step or two for the favourite then takes some of it back.
    ample = {color: steps + (looks[color][steps] < -_EVEN_ENOUGH) for color, steps in best.items()}
    for trim in (1, 2):
        if miss > _EVEN_ENOUGH:
            tried = {color: min(steps, most[color]) for color, steps in ample.items()}
            tried[game.colors[favourite]] = trim
            if (left := max(map(abs, (yield from leads(tried, _FINE_GAMES, 3)).values()))) < miss:
                best, miss = tried, left
    return best
