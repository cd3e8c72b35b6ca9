"""What `league` plays, and its standings for people and as JSON."""

from typing import Any

from sorrybox.cli.console import say
from sorrybox.support.text import counted
from sorrybox.tournaments.league import League, Standings
from sorrybox.tournaments.match import Match


class AllPairs(League):
    def __init__(self, match: Match, games: int, sequential: bool) -> None:
        super().__init__(match, games, sequential)
        self.games, self.last_number = games * len(self.pairings), self.pairings[-1].numbers[-1]

    def as_data(self) -> dict[str, Any]:
        standings = self.standings()
        return standings._asdict() | {
            "ratings": [rating._asdict() for rating in standings.ratings],
            "results": [result._asdict() for result in standings.results],
            "games": sum(result.games for result in standings.results),
        }

    def show(self) -> None:
        standings = self.standings()
        games, names = sum(result.games for result in standings.results), self.match.entries
        say(f"{self.match.game.title} league, {counted(games, 'game')}, seed {standings.seed}", "bold")
        for line in _table(standings):
            say(line, wrap=False)
        say("A cell is the share of the points that its row's bot took from its column's.", "dim")
        if capped := sum(result.capped for result in standings.results):
            say(f"{capped:,} capped at {counted(self.match.max_turns, 'turn')}, for half a point each.")
        for result in standings.results:
            for bot, rival, late in zip(result.bots, result.bots[::-1], result.late, strict=True):
                if late:
                    say(f"{bot} lost {counted(late, 'game')} to {rival} on time.")
        if standings.pairing_gain >= 1.05:
            say(f"Without paired dice, this would have taken {standings.pairing_gain:.1f} times the games.")
        if standings.better is not None:
            say(f"{names[standings.better]} is shown to be the better.", "bold")
        elif self._test:
            say("Neither is shown to be the better; more games might tell.", "bold")


def _table(standings: Standings) -> list[str]:
    shares = {}
    for result in standings.results:
        if result.games:
            share = (result.wins[0] + result.capped / 2) / result.games
            shares[result.entries], shares[result.entries[::-1]] = f"{share:.1%}", f"{1 - share:.1%}"
    ratings = standings.ratings
    rows = [["", "", "Elo", "95% interval", *(f"{rank}." for rank, _ in enumerate(ratings, 1))]]
    for rank, (bot, elo, low, high, entry) in enumerate(ratings, 1):
        cells = [shares.get((entry, rival.entry), "-") for rival in ratings]
        rows.append([f"{rank}.", bot, f"{round(elo):+}", f"{round(low):+} to {round(high):+}", *cells])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.ljust(widths[place]) if place == 1 else cell.rjust(widths[place])
            for place, cell in enumerate(row)
        )
        for row in rows
    ]
