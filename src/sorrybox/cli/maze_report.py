"""A maze's fairness report, for the terminal."""

from collections import Counter
from typing import Any

from sorrybox.cli.console import draw, say
from sorrybox.games.base import Span
from sorrybox.games.ubuild import drawing
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.maze import Maze
from sorrybox.games.ubuild.squares import WIDTH, read_square
from sorrybox.support.text import counted
from sorrybox.workshop.meter import Meter
from sorrybox.workshop.meter_report import report

_BAR = 20
_QUICK_GAMES = 500
_HEAT_STYLES = ("dim", "", "bold")


def print_heading(maze: Maze) -> None:
    walls = counted(len(maze.plan.white), "white wall")
    say(f"{maze.name or 'A maze'}: {maze.size}x{maze.size}, {walls}", "bold")


def quick_verdict(game: UBuild) -> str:
    """The verdict on a game's maze, as soon as there are games enough for one."""
    survey = Meter(game, 0)
    for _ in survey.measure():
        # An early streak could pass for unfairness.
        if survey.games >= _QUICK_GAMES and report(survey)["rating"] != "unsure":
            break
    return str(report(survey)["verdict"])


def print_report(maze: Maze, found: dict[str, Any]) -> None:
    """The verdict comes last, where the eye rests."""
    print_heading(maze)
    _print_traffic(maze, found["traffic"])
    say()
    say("Shortest routes from Home to the SORRY! space", "bold")
    for color, route in found["routes"].items():
        way = f"{counted(len(route) - 1, 'step')}: {' '.join(route)}" if route else "closed by white walls"
        draw([[(f"  {color:8}", color), (way, "")]])
    say()
    games = counted(found["games"], "game")
    say(f"Wins in {games} between normal bots, taking turns to start (seed {found['seed']})", "bold")
    _print_rates(found)
    say()
    first, rounds = found["first_player"], found["rounds"]
    if rounds:
        say(
            f"Going first wins {first['rate']:.1%} ({_interval(first)}); {_edge(first, found['fair_share'])}."
        )
        usual = counted(rounds["usual"], "round")
        say(f"A game usually takes {usual}; eight in ten take {rounds['short']} to {rounds['long']}.")
    say(f"{counted(found['capped'], 'game')} capped at {counted(found['max_turns'], 'turn')}.")
    for warning in found["warnings"]:
        say(f"Warning: {warning}.", "yellow")
    say()
    say(found["verdict"], "bold")


def _print_rates(found: dict[str, Any]) -> None:
    longest = max(2 * found["fair_share"], *(each["rate"] for each in found["colors"].values()))
    for color, each in found["colors"].items():
        bar = "█" * round(_BAR * each["rate"] / longest)
        draw([[(f"  {color:8}{bar:{_BAR}}", color), (f"{each['rate']:7.1%}   {_interval(each)}", "")]])


def _interval(rate: dict[str, float]) -> str:
    return f"95% interval {rate['low']:.1%} to {rate['high']:.1%}"


def _edge(first: dict[str, float], share: float) -> str:
    if first["low"] <= share <= first["high"]:
        return "no clear advantage"
    kind = "an advantage" if first["rate"] > share else "a handicap"
    return f"{kind} of {100 * abs(first['rate'] - share):.1f} points"


def _print_traffic(maze: Maze, traffic: dict[str, dict[str, float]]) -> None:
    """The maze, with the number of pawns that enter each square in a game."""
    entries: Counter[int] = Counter()
    for squares in traffic.values():
        entries.update({read_square(name): count for name, count in squares.items()})
    for square in (*maze.plan.sorry, *maze.plan.homes):
        del entries[square]
    lines, most = drawing.board(maze.plan, {}), max(entries.values(), default=0)
    for square, count in entries.items():
        rank, file = divmod(square, WIDTH)
        # Squares and the walls between them alternate, in lines and within a line.
        line: list[Span] = lines[2 * (maze.size - rank) - 1]
        figure = f"{count:.1f}" if count < 9.95 else f"{count:.0f}"
        style = _HEAT_STYLES[round(count / most * (len(_HEAT_STYLES) - 1))]
        line[2 * file + 1] = (figure.center(len(line[2 * file + 1][0])), style)
    draw(lines)
    say("Where pawns travel: each figure is how many enter that square in a game.", "dim")
    for words in drawing.MAZE_LEGEND:
        say(words, "dim")
