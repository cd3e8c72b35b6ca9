"""A table as its readers see it. Each part is made once for each change, however many read it."""

from bisect import bisect
from collections.abc import Sequence
from typing import Any, cast
from weakref import WeakKeyDictionary, proxy

from sorrybox.games.views import Choices, Color, Details, GameName, Options, View
from sorrybox.records.steps import Step
from sorrybox.tables.answers import DiceProof, Event, Me, Refusal, SeatNow, TableNow, Verdict, Watched
from sorrybox.tables.errors import IllegalError, TableError, TooManyError
from sorrybox.tables.live_game import LiveGame
from sorrybox.tables.seat_rules import calls_open_to
from sorrybox.tables.seating import HOST, Seat
from sorrybox.tables.table import Table

RECENT_EVENTS = 24
_NO_NEWS: Any = None, {}, []


def event_of(step: Step, index: int, version: int) -> Event:
    details = step.before.details(step.action)
    return {
        "index": index,
        "turn": step.turn,
        "version": version,
        "details": cast(Details, details),
        "told": step.before.told(details, step.after),
        "view": cast(View, step.after.view()),
    }


def refusal_of(error: TableError) -> Refusal:
    refusal = Refusal(error=error.code, message=error.message)
    if isinstance(error, IllegalError):
        refusal["rule"] = error.rule
    if isinstance(error, TooManyError):
        refusal["retry_after"] = error.retry_after
    return refusal


def choices_in(live: LiveGame, *, by_skill: bool) -> Choices:
    choices = live.state.choices()
    choices["others"] += live.throws_offered(by_skill=by_skill)
    return choices


def verdict_on(live: LiveGame, gesture: str, *, by_skill: bool) -> Verdict:
    """What forbids an action, or the start of one, if anything does."""
    error = live.dice_refusal(gesture, by_skill=by_skill)
    if error is None and not live.state.is_chance:
        error = live.state.objection(gesture)
    return {"refusal": None if error is None else refusal_of(IllegalError(error))}


def seat_now(seat: Seat, colors: Sequence[str], *, present: bool) -> SeatNow:
    return SeatNow(
        name=seat.name,
        color=seat.color,
        colors=cast(list[Color], list(colors)),
        kind=seat.kind,
        bot=seat.bot,
        holder=seat.holder,
        present=present,
    )


class Showing:
    """Parts that haven't changed stay the same objects, which makes finding what is new cheap."""

    now: TableNow

    def __init__(self, table: Table) -> None:
        self._table = table
        # Only until the next change: kept for longer, they would be a seventh of a busy server's memory.
        self._events: dict[int, Event] = {}
        self._commitment = table.live.dice.commitment
        self._revision = -1
        self._people: tuple[Any, ...] = ()
        self._places: dict[int | None, Me] = {}
        self._news: tuple[TableNow | None, dict[str, Any], list[Event]] = _NO_NEWS

    def recent(self, after_version: int = -1) -> range:
        """The numbers of the last few steps."""
        versions = self._table.versions
        return range(bisect(versions, after_version, max(len(versions) - RECENT_EVENTS, 0)), len(versions))

    def event(self, index: int) -> Event:
        if index not in self._events:
            self._events[index] = event_of(self._table.live.steps[index], index, self._table.versions[index])
        return self._events[index]

    def choices(self) -> Choices:
        return choices_in(self._table.live, by_skill=self._table.by_skill)

    def place_of(self, holder: int | None) -> Me:
        return self._places.get(holder) or self._places.setdefault(holder, self._place_of(holder))

    def is_to_play(self, me: Me) -> bool:
        player = self.now["player"]
        return player is not None and player in me["seats"] and self._seats[player]["bot"] is None

    def seen_by(self, holder: int | None) -> Watched:
        me = self.place_of(holder)
        choices = self.choices() if self.is_to_play(me) else None
        return {**self.now, "me": me, "choices": choices, "events": list(map(self.event, self.recent()))}

    def news_since(self, before: TableNow) -> tuple[dict[str, Any], list[Event]]:
        """What has changed for everyone, and the new events. The last of those has the view."""
        if self._news[0] is not before:
            events = list(map(self.event, self.recent(before["version"])))
            old: Any = before
            changes = {key: new for key, new in self.now.items() if new is not old[key] and new != old[key]}
            if events:
                changes.pop("view", None)
            self._news = before, changes, events
        return self._news[1:]

    def refresh(self) -> None:
        table = self._table
        people = table.seating, table.audience.greeted
        if people != self._people:
            self._people, self._places = people, {}
            self._seats, self._watchers = self._look_around()
        elif table.revision == self._revision:
            return
        if table.revision != self._revision:
            self._revision, self._events = table.revision, {}
        live, state, self._news = table.live, table.live.state, _NO_NEWS
        self.now = {
            "version": table.version,
            "player": state.player,
            "winner": state.winner,
            "view": self.event(len(live.steps) - 1)["view"] if live.steps else cast(View, state.view()),
            "id": table.id,
            "game": cast(GameName, table.setup.game),
            "revision": table.revision,
            "status": table.seating.status(state.winner),
            "options": cast(Options, table.setup.options),
            "start": table.setup.position,
            "settings": table.seating.settings,
            "seats": self._seats,
            "watchers": self._watchers,
            "turn": live.turn,
            "steps": len(live.steps),
            "can_undo": live.can_undo and table.bot_to_play is None,
            "dice": DiceProof(
                commitment=self._commitment if live.dice.checkable else None, seed=live.revealed_seed
            ),
            "rematch": table.seating.rematch,
            "is_copy": table.seating.is_copy,
        }

    def _look_around(self) -> tuple[list[SeatNow], int]:
        seating, audience = self._table.seating, self._table.audience
        seats = [
            seat_now(seat, colors, present=seat.kind == "bot" or seat.holder in audience.present)
            for seat, colors in zip(seating.seats, self._table.live.game.sets, strict=True)
        ]
        for number in (number for holder in audience.programs for number in seating.seats_of(holder)):
            seats[number]["program"] = True
        return seats, sum(not seating.seats_of(holder) for holder in audience.greeted)

    def _place_of(self, holder: int | None) -> Me:
        seating, present = self._table.seating, self._table.audience.present
        return {
            "holder": holder,
            "host": holder == HOST,
            "member": seating.is_member(holder),
            "seats": seating.seats_of(holder),
            "may": [
                [] if holder is None else calls_open_to(seating, holder, number, present)
                for number in range(len(seating.seats))
            ],
        }


_showings: WeakKeyDictionary[Table, Showing] = WeakKeyDictionary()


def showing(table: Table) -> Showing:
    found = _showings.get(table) or _showings.setdefault(table, Showing(proxy(table)))
    found.refresh()
    return found
