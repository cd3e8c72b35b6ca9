"""A table as its readers see it. docs/http.md describes the keys."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from pydantic_core import to_json

from sorrybox.games.base import State
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.squares import slot_name
from sorrybox.games.ubuild.state import UBuildState
from sorrybox.records import dice
from sorrybox.tables import moves
from sorrybox.tables.history import History
from sorrybox.tables.table import Table

RECENT_EVENTS = 24

Walls = dict[str, list[str]]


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
            walls, others = _offered(table)
            unclosed = to_json(_present(table, walls, others)).decode().removesuffix("}")
            quoted = _quoted(walls, others)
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


def _offered(table: Table) -> tuple[Walls, Sequence[str]]:
    """The wall moves, which run to hundreds and so are never made into actions; and all else that's legal."""
    state = table.history.state
    if isinstance(state, UBuildState) and state.phase == Phase.PLAY:
        return state.wall_moves(slot_name), state.listed_actions()
    return {}, moves.offered(state, by_skill=table.by_skill)


def _quoted(walls: Walls, others: Sequence[str]) -> str:
    """The inside of `legal`. Notation needs no escaping."""
    runs = [f"wall {source} " + f'","wall {source} '.join(targets) for source, targets in walls.items()]
    return '"' + '","'.join([*runs, *others]) + '"' if runs or others else ""


def _present(table: Table, walls: Walls, others: Sequence[str]) -> dict[str, Any]:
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
        "choices": {"walls": walls, **_drawn(state, others)},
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


def _drawn(state: State, actions: Sequence[str]) -> dict[str, Any]:
    return {
        f"{kind}s": [state.details(action) for action in actions if action.startswith(kind)]
        for kind in ("move", "claw", "take")
    }
