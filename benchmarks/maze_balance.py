"""How much does "Make it fair" narrow the spread between colours in unfair leftover mazes?

Bots play with barricades in mazes of the shelf, and each leftover is measured for as many players as left it.
Four `normal` bots almost never leave one that unfair, so at a table of four the bots are `random`. Even then,
much of the time goes on finding some.
The spreads that count come from seeds that neither picked the maze nor balanced it.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from itertools import cycle

from sorrybox import UBuild
from sorrybox.games.ubuild.state import UBuildState
from sorrybox.support.jobs import finish
from sorrybox.tournaments.match import Match
from sorrybox.workshop.balance import balance
from sorrybox.workshop.meter import Meter

UNFAIR, TARGET_SHARE = 0.10, 0.8
# By players: the bot, and the mazes that it plays in turn.
TABLES = {2: ("normal", ["standard"]), 4: ("random", ["pocket", "fortress", "pocket", "standard"])}
MOST_LEFTOVERS = 5000
MOST_TURNS = 100  # by which `random` has moved every wall, though it seldom wins
SCREENS = ((160, 0.13), (500, 0.11), (1600, 0.10))  # games, and the spread that earns more of them


def leftovers(players: int) -> Iterator[tuple[int, UBuild]]:
    """The numbered rematches whose mazes look unfair at first sight."""
    bot, names = TABLES[players]
    for number, name in zip(range(MOST_LEFTOVERS), cycle(names)):
        game = UBuild(players, maze=name, barricades=True)
        end, _, _ = Match(game, (bot,) * players, number, max_turns=MOST_TURNS).play_in_python(0)
        assert isinstance(end, UBuildState)
        meter = Meter(UBuild(players, maze=end.maze), number)
        if all(finish(meter.measure(games)).spread > least for games, least in SCREENS):
            yield number, meter.game


def count_halved(players: int, mazes: int, games: int) -> int:
    halved: list[bool] = []
    for number, game in leftovers(players):
        before = finish(Meter(game, MOST_LEFTOVERS + number).measure(games)).spread
        if before <= UNFAIR:
            continue
        began = time.process_time()
        balanced = finish(balance(game, number))
        took = time.process_time() - began
        after = finish(Meter(balanced.after.game, 2 * MOST_LEFTOVERS + number).measure(games)).spread
        halved.append(after <= before / 2)
        print(
            f"{number:4} {game.maze.name:21} spread {100 * before:4.1f} to {100 * after:4.1f} points, "
            f"moving {len(balanced.moves)}; {took:.0f} s of processor time",
            flush=True,
        )
        if len(halved) == mazes:
            break
    print(f"{players} players: halved in {sum(halved)} of {len(halved)}.", flush=True)
    return sum(halved)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=list(TABLES), choices=TABLES)
    parser.add_argument("--mazes", type=int, default=10)
    parser.add_argument("--games", type=int, default=6000, help="for each spread that counts")
    arguments = parser.parse_args()
    least = min(count_halved(players, arguments.mazes, arguments.games) for players in arguments.players)
    sys.exit(0 if least >= TARGET_SHARE * arguments.mazes else "The target was missed.")


if __name__ == "__main__":
    main()
