"""The coach in the terminal: hints, the win-chance bar and a game's review."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from sorrybox.cli.console import console, draw, say, worded, words
from sorrybox.games.base import State
from sorrybox.records.record import Record
from sorrybox.render.spans import Drawing, Span
from sorrybox.support.catalogue import Catalogue
from sorrybox.support.jobs import finish
from sorrybox.support.messages import Message, message, verbatim
from sorrybox.support.text import printable

_JSON_FORMAT = 1
_BAR = 24
_NAME = 12
_CHART_ROWS = 9
_AXIS = len("100% |")


def show_hint(state: State, names: Sequence[str], nudged: bool) -> None:
    """A nudge, or once the player has been `nudged` in this position, the whole turn."""
    from sorrybox.coach.hints import hint

    if state.is_chance:
        say(message("cli_hint.roll_first"))
        return
    tip = in_words(hint(state), words(), names)
    if tip["nudge"] and not nudged:
        say(tip["nudge"]["text"], "bold")
        say(message("cli_hint.more", hint="hint"), "dim")
        return
    say(tip["what"], "bold")
    say(_reason(tip))
    if instead := tip["instead"]:
        say(message("cli_hint.instead", what=instead["what"], why=instead["why"]))
    typed = reduce(_then, [details["action"] for details in tip["actions"]])
    say(message("cli_hint.type", actions=typed), "dim")


def _reason(advice: dict[str, Any]) -> Message:
    if advice["trick"]:
        return message("cli_hint.trick", trick=advice["trick"], why=advice["why"])
    return verbatim(advice["why"])


def _then(earlier: str, later: str) -> str:
    return worded(message("cli_hint.then", earlier=earlier, later=later))


def chance_bar(state: State) -> list[Span]:
    """One line. Each colour's stretch is written in its own letter, so it reads without colour too."""
    from sorrybox.coach import plans

    chances, colors = plans.chances(state), state.game.colors
    edges = [round(_BAR * sum(chances[:seat])) for seat in range(len(colors) + 1)]
    bar = [(color[0].upper() * (edges[seat + 1] - edges[seat]), color) for seat, color in enumerate(colors)]
    labels = [
        (f" {_color(color)} {_percent(chance)}", color) for color, chance in zip(colors, chances, strict=True)
    ]
    return [(f"{_phrase('cli_bar.title')} [", "dim"), *bar, ("]", "dim"), *labels]


def review_of(record: Record, language: Catalogue | None = None) -> dict[str, Any]:
    """The keys of `review --json`, in the reader's language unless another is given."""
    from sorrybox.coach.review_report import reviewing

    found = in_words(finish(reviewing(record)), language or words(), record.names)
    players = [{"name": name, **totals} for name, totals in zip(record.names, found["players"], strict=True)]
    return {"format": _JSON_FORMAT, "game": record.game.name, **found, "players": players}


def in_words(data: Any, language: Catalogue, names: Sequence[str]) -> Any:
    if isinstance(data, list):
        return [in_words(each, language, names) for each in data]
    if not isinstance(data, dict):
        return data
    if data.keys() == Message.__required_keys__:
        return language.say(Message(key=data["key"], facts=data["facts"]), names)
    return {key: in_words(value, language, names) for key, value in data.items()}


def show_review(found: dict[str, Any], turn_by_turn: bool) -> None:
    if not found["turns"]:
        say(message("cli_review.nothing"))
        return
    if turn_by_turn:
        draw(_turn_table(found))
    draw([[], [(_phrase("cli_review.chart"), "bold")], *_chart(found), [], *_totals(found), []])
    say(message("cli_review.turning_points"), "bold")
    for moment in found["turning_points"]:
        _tell(moment, found)
    if turn_by_turn and (others := [m for m in found["mistakes"] if m not in found["turning_points"]]):
        draw([[], [(_phrase("cli_review.other_mistakes"), "bold")]])
        for moment in others:
            _tell(moment, found)
    for moment in found["best_turns"]:
        say()
        _tell(moment, found)
    say()
    for player in found["players"]:
        if player["choices"]:
            good, count = player["good_choices"], player["choices"]
            say(
                message("cli_review.good_turns", name=player["name"], good=good, count=count), player["color"]
            )
    say(found["verdict"], "bold")


def _phrase(key: str) -> str:
    return worded(message(key))


def _color(color: str) -> str:
    return _phrase(f"color.{color}")


def _columns(*keys: str) -> list[str]:
    return [_phrase(f"cli_column.{key}") for key in keys]


def _percent(chance: float) -> str:
    """Only a game that is over is at 0% or 100%."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"


def _points(change: float) -> str:
    points = round(100 * change, 1)
    return f"{points:+.1f}" if points else "0.0"


def _name(player: dict[str, Any]) -> Span:
    from rich.cells import set_cell_size

    return set_cell_size(printable(player["name"]), _NAME), player["color"]


def _turn_table(found: dict[str, Any]) -> Drawing:
    players = found["players"]
    number, who, dice, luck, loss = _columns("turn", "player", "roll", "luck", "lost")
    colors = "".join(f"{_color(player['color']):>7}" for player in players)
    lines: Drawing = [[(f"{number:>4} {who:{_NAME}} {dice:18}{luck:>6}{loss:>6}{colors}", "bold")]]
    for turn in found["turns"]:
        lost = _points(-turn["thrown_away"]) if turn["thrown_away"] >= 0.0005 else ""
        chances = "".join(f"{_percent(round(chance, 9)):>7}" for chance in turn["chances"])
        # A game that starts from a position may open with its dice already thrown.
        roll = turn["actions"][0].removeprefix("roll ") if turn["actions"][0].startswith("roll ") else ""
        rest = f" {roll:18}{_points(turn['luck']):>6}{lost:>6}{chances}"
        lines.append([(f"{turn['turn']:4} ", "dim"), _name(players[turn["seat"]]), (rest, "")])
    return lines


def _chart(found: dict[str, Any]) -> Drawing:
    """Each colour's initial at its chance, turn by turn; a star where they meet."""
    players, width = found["players"], max(console().width - _AXIS - 1, 20)
    points = [[player["start"] for player in players], *(turn["chances"] for turn in found["turns"])]
    columns = min(len(points), width)
    gap = min(width // columns, 3)
    rows: Drawing = [[(" ", "")] * (columns * gap) for _ in range(_CHART_ROWS)]
    for column in range(columns):
        chances = points[column * (len(points) - 1) // (columns - 1)]
        for player, chance in zip(players, chances, strict=True):
            row, color = rows[round((1 - chance) * (_CHART_ROWS - 1))], player["color"]
            row[column * gap] = (color[0].upper(), color) if row[column * gap][0] == " " else ("*", "")
    labels = {0: "100%", _CHART_ROWS // 2: "50%", _CHART_ROWS - 1: "0%"}
    first = _phrase("cli_review.chart_start")
    last = worded(message("cli_review.chart_end", turn=len(points) - 1)).rjust(
        (columns - 1) * gap - len(first)
    )
    return [
        *([(f"{labels.get(index, ''):>4} |", "dim"), *row] for index, row in enumerate(rows)),
        [(f"{'':{_AXIS}}{first} {last}", "dim")],
    ]


def _totals(found: dict[str, Any]) -> Drawing:
    corner, *heads = _columns("points", "start", "luck", "thrown_away", "given", "end")
    lines: Drawing = [[(corner.ljust(_NAME) + "".join(f"{head:>13}" for head in heads), "bold")]]
    for player in found["players"]:
        changes = map(_points, (player["luck"], -player["thrown_away"], player["gifts"]))
        cells = (f"{100 * player['start']:.1f}", *changes, f"{100 * player['result']:.1f}")
        lines.append([_name(player), ("".join(f"{cell:>13}" for cell in cells), "")])
    return lines


def _tell(moment: dict[str, Any], found: dict[str, Any]) -> None:
    player = found["players"][moment["seat"]]
    facts = {"turn": moment["turn"], "title": moment["title"], "change": _points(moment["change"])}
    say(message("cli_review.moment", name=player["name"], **facts), player["color"])
    say(moment["text"])
    advice = moment["advice"]
    if moment["kind"] == "mistake":
        say(advice["instead"]["why"])
        say(message("cli_review.better", what=advice["what"], why=_reason(advice)))
    elif moment["kind"] == "best":
        say(_reason(advice))
