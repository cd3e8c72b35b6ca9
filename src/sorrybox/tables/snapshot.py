"""A table as its readers see it. docs/http.md describes the keys."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any
from weakref import WeakKeyDictionary

from pydantic_core import to_json

from sorrybox.games.base import State
from sorrybox.games.ubuild.game import UBuild
from sorrybox.records import dice
from sorrybox.tables import moves
from sorrybox.tables.history import History
from sorrybox.tables.table import Table

RECENT_EVENTS = 24

# Wall moves run to hundreds, so their slots are cut from the notation, which is all of one width.
_OPENING = itemgetter(slice(len("wall a2-a3")))
_WALL_TARGET = itemgetter(slice(-len("e5-f5"), None))


def event(history: History, index: int, names: list[str]) -> dict[str, Any]:
    """One step, with what it takes to draw and announce it."""
    step = history.steps[index]
    return step.before.details(step.action) | {
        "index": index,
        "turn": step.turn,
        "version": step.version,
        "text": step.before.tell(step.action, names),
        "view": _view(step.after),
    }


@lru_cache(maxsize=1)
def _view(state: State) -> dict[str, Any]:
    """The newest event and the table itself show the same position, one right after the other."""
    return state.view()


def snapshot(table: Table) -> str:
    """The table as JSON, built once for each change however many read it."""
    if table not in _caches:
        _caches[table] = _Cache()
    return _caches[table].text(table)


class _Cache:
    """The last snapshot, and its events one by one, as the next snapshot has most of them too."""

    def __init__(self) -> None:
        self._stamp: tuple[int, int] | None = None
        self._text = ""
        self._names: list[str] = []
        self._events: dict[tuple[int, int], str] = {}

    def text(self, table: Table) -> str:
        stamp = (table.revision, table.audience.stamp)
        if stamp != self._stamp:
            self._refresh_events(table)
            # Notation needs no escaping, and joining hundreds of actions is 100 times faster than encoding.
            legal = moves.offered(table.history.state, by_skill=table.by_skill)
            quoted = '"' + '","'.join(legal) + '"' if legal else ""
            unclosed = to_json(_present(table, legal)).decode().removesuffix("}")
            self._text = f'{unclosed},"legal":[{quoted}],"events":[{",".join(self._events.values())}]}}'
            self._stamp = stamp
        return self._text

    def _refresh_events(self, table: Table) -> None:
        history, names = table.history, table.names
        known = self._events if names == self._names else {}
        recent = range(max(0, len(history) - RECENT_EVENTS), len(history))
        keys = [(index, history.steps[index].version) for index in recent]  # Undo reuses an index.
        self._events = {
            key: known.get(key) or to_json(event(history, key[0], names)).decode() for key in keys
        }
        self._names = names


_caches: WeakKeyDictionary[Table, _Cache] = WeakKeyDictionary()


def _present(table: Table, legal: Sequence[str]) -> dict[str, Any]:
    history, company, state = table.history, table.company, table.history.state
    return {
        "version": table.version,
        "player": state.player,
        "winner": state.winner,
        "view": _view(state),
        "id": table.id,
        "game": table.setup.game,
        "revision": table.revision,
        "status": table.status,
        "options": table.setup.options,
        "settings": company.settings,
        "seats": _seats(table),
        "watchers": sum(not company.seats_of(holder) for holder in table.audience.greeted),
        "turn": history.turn,
        "steps": len(history),
        "choices": _choices(state, legal),
        "can_undo": history.can_undo and table.bot_to_play is None,
        "dice": {
            "commitment": dice.commitment(table.setup.seed) if table.setup.checkable else None,
            "seed": table.revealed_seed,
        },
        "rematch": company.rematch,
    }


def _seats(table: Table) -> list[dict[str, Any]]:
    game, present = table.history.game, table.audience.present
    return [
        {
            "name": seat.name,
            "color": seat.color,
            "colors": game.sets[number] if isinstance(game, UBuild) else [seat.color],
            "kind": seat.kind,
            "bot": seat.bot,
            "holder": seat.holder,
            "present": seat.kind == "bot" or seat.holder in present,
        }
        for number, seat in enumerate(table.company.seats)
    ]


def _choices(state: State, legal: Sequence[str]) -> dict[str, Any]:
    walls: dict[str, list[str]] = {}
    drawn: dict[str, list[dict[str, Any]]] = {"moves": [], "claws": [], "takes": []}
    for opening, actions in groupby(legal, _OPENING):
        kind, _, source = opening.partition(" ")
        if kind == "wall":
            walls.setdefault(source, []).extend(map(_WALL_TARGET, actions))
        elif f"{kind}s" in drawn:
            drawn[f"{kind}s"].extend(map(state.details, actions))
    return {"walls": walls, **drawn}
