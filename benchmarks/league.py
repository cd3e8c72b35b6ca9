"""Whether a league's 95% intervals cover the truth, and how much its paired dice save.

Equal bots are truly rated 0. The saving is measured here from the spread of whole leagues, beside that of
matches on unpaired dice, and not taken from the league's own estimate.
"""

from statistics import fmean, pvariance

from sorrybox import Game, UBuild, league
from sorrybox.tournaments.match import Match
from sorrybox.tournaments.simulation import simulate

LEAGUES, GAMES, BOTS = 200, 240, 3


def report(title: str, game: Game, bot: str) -> None:
    leagues = [league(game, [bot] * BOTS, GAMES, seed) for seed in range(LEAGUES)]
    covered = fmean(each.low <= 0 <= each.high for standings in leagues for each in standings.ratings)
    paired = [result.wins[0] + result.capped / 2 for standings in leagues for result in standings.results]
    matches = (Match(game, (bot, bot), seed, rotate=True) for seed in range(len(paired)))
    unpaired = [tally.wins[0] + tally.capped / 2 for tally in (simulate(each, GAMES) for each in matches)]
    said = fmean(standings.pairing_gain for standings in leagues)
    print(
        f"{title}, {bot}: {covered:.1%} of intervals cover 0; paired dice are worth "
        f"{pvariance(unpaired) / pvariance(paired):.1f} times the games (the leagues say {said:.1f})"
    )


if __name__ == "__main__":
    report("U-Build", UBuild(), "normal")
    report("U-Build", UBuild(), "easy")
