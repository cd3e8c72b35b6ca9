"""A maze's fairness report, for the terminal."""

from collections import Counter
from typing import Any

from sorrybox.cli.console import draw, say, worded
from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.maze import Maze
from sorrybox.games.ubuild.squares import WIDTH, read_square
from sorrybox.render import maze_text
from sorrybox.render.spans import Span
from sorrybox.support.catalogue import english
from sorrybox.support.messages import Message, message
from sorrybox.workshop.answers import MeterReport, WinRate
from sorrybox.workshop.balance import Balanced
from sorrybox.workshop.meter import Meter
from sorrybox.workshop.meter_report import report, verdict

_BAR = 20
_QUICK_GAMES = 500
_HEAT_STYLES = ("dim", "", "bold")


def print_heading(maze: Maze) -> None:
    name = message("mazes.name", name=maze.name or message("cli_maze.unnamed"))
    say(message("cli_maze.heading", name=name, size=maze.size, count=len(maze.plan.white)), "bold")


def quick_verdict(game: UBuild) -> Message:
    """The verdict on a game's maze, as soon as there are games enough for one."""
    meter = Meter(game, 0)
    for _ in meter.measure():
        # An early streak could pass for unfairness.
        if meter.games >= _QUICK_GAMES and report(meter)["rating"] != "unsure":
            break
    return verdict(report(meter))


def meter_json(found: MeterReport) -> dict[str, Any]:
    """The keys of `maze check --json`, whose words are always English."""
    kept = {key: value for key, value in found.items() if key != "finding"}
    return kept | {"warnings": list(map(english, found["warnings"])), "verdict": english(verdict(found))}


def balance_json(balanced: Balanced) -> dict[str, Any]:
    found = balanced.to_data()
    before, after = meter_json(found["before"]), meter_json(found["after"])
    advice = {"advice": list(map(english, said))} if (said := balanced.advice) else {}
    return {**found, "summary": english(balanced.outcome), "before": before, "after": after, **advice}


def print_report(maze: Maze, found: MeterReport) -> None:
    """The verdict comes last, where the eye rests."""
    print_heading(maze)
    _print_traffic(maze, found["traffic"])
    say()
    say(message("cli_meter.routes"), "bold")
    for color, route in found["routes"].items():
        draw([[(_label(color), color), (worded(_route(route)), "")]])
    say()
    say(message("cli_meter.wins", count=found["games"], seed=found["seed"]), "bold")
    _print_rates(found)
    say()
    if rounds := found["rounds"]:
        say(_going_first(found["first_player"], found["fair_share"]))
        say(message("cli_meter.rounds", count=rounds["usual"], short=rounds["short"], long=rounds["long"]))
    cap = message("cli_meter.turns", count=found["max_turns"])
    say(message("cli_meter.capped", count=found["capped"], turns=cap))
    for warning in found["warnings"]:
        say(message("cli_meter.warning", warning=warning), "yellow")
    say()
    say(verdict(found), "bold")


def _label(color: str) -> str:
    said = {each: worded(message(f"color.{each}")) for each in COLORS}
    return f"  {said[color]:{max(7, *map(len, said.values()))}} "


def _route(squares: list[str] | None) -> Message:
    if not squares:
        return message("cli_meter.no_route")
    return message("cli_meter.route", count=len(squares) - 1, squares=" ".join(squares))


def _print_rates(found: MeterReport) -> None:
    longest = max(2 * found["fair_share"], *(each["rate"] for each in found["colors"].values()))
    for color, each in found["colors"].items():
        bar = "█" * round(_BAR * each["rate"] / longest)
        rate = worded(message("cli_meter.rate", rate=_points(each["rate"])))
        figures = f"{rate:>7}   {worded(_interval(each))}"
        draw([[(f"{_label(color)}{bar:{_BAR}}", color), (figures, "")]])


def _points(share: float) -> float:
    return round(100.0 * share, 1)


def _interval(rate: WinRate) -> Message:
    return message("cli_meter.interval", low=_points(rate["low"]), high=_points(rate["high"]))


def _going_first(first: WinRate, share: float) -> Message:
    facts = {"rate": _points(first["rate"]), "interval": _interval(first)}
    if first["low"] <= share <= first["high"]:
        return message("cli_meter.first_even", **facts)
    key = "cli_meter.first_ahead" if first["rate"] > share else "cli_meter.first_behind"
    return message(key, points=_points(abs(first["rate"] - share)), **facts)


def _print_traffic(maze: Maze, traffic: dict[str, dict[str, float]]) -> None:
    """The maze, with the number of pawns that enter each square in a game."""
    entries: Counter[int] = Counter()
    for squares in traffic.values():
        entries.update({read_square(name): count for name, count in squares.items()})
    for square in (*maze.plan.sorry, *maze.plan.homes):
        del entries[square]
    lines, most = maze_text.board(maze.to_data(), {}), max(entries.values(), default=0)
    for square, count in entries.items():
        rank, file = divmod(square, WIDTH)
        # Squares and the walls between them alternate, in lines and within a line.
        line: list[Span] = lines[2 * (maze.size - rank) - 1]
        figure = f"{count:.1f}" if count < 9.95 else f"{count:.0f}"
        style = _HEAT_STYLES[round(count / most * (len(_HEAT_STYLES) - 1))]
        line[2 * file + 1] = (figure.center(len(line[2 * file + 1][0])), style)
    draw(lines)
    say(message("cli_meter.traffic"), "dim")
    for words in maze_text.MAZE_LEGEND:
        say(words, "dim")
