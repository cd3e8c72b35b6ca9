"""Who may sit where. Each change takes a seating and returns the next, or refuses."""

import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from sorrybox.support.messages import message
from sorrybox.support.text import printable, visible
from sorrybox.tables.answers import SeatCall
from sorrybox.tables.errors import (
    ConflictError,
    ForbiddenError,
    FullError,
    InvalidError,
    NotFoundError,
    TableError,
)
from sorrybox.tables.seating import BY_LINK, HOST, Seat, Seating

NAME_LENGTH = 40
STAND_IN = "normal"
# A bot with a seat of its own has a name and a face.
SEAT_FILLER = "level4"
# Normalising takes quadratic time over stacked accents, so nothing longer gets that far.
_LONGEST_TYPED_NAME = 10 * NAME_LENGTH


def tidy_name(name: str) -> str:
    """A name with its spacing and accents normalised. An empty one stands for the seat's colour."""
    if len(name) <= _LONGEST_TYPED_NAME:
        name = " ".join(unicodedata.normalize("NFC", name).split())
    if len(name) > NAME_LENGTH:
        raise InvalidError(message("refused.long_name", most=NAME_LENGTH))
    if printable(name) != name:
        raise InvalidError(message("refused.control_in_name"))
    return visible(name)


def require_member(seating: Seating, holder: int) -> None:
    if not seating.is_member(holder):
        raise ForbiddenError(message("refused.not_a_player"))


def sit(seating: Seating, holder: int, name: str) -> tuple[int, Seating]:
    """Take the first open seat."""
    for number, seat in enumerate(seating.seats):
        if seat.kind == "open":
            return number, seating.with_seat(
                number, Seat(seat.color, tidy_name(name) or seat.given_name, holder)
            )
    raise FullError(message("refused.full"))


def rename(seating: Seating, holder: int, number: int, name: str) -> Seating:
    """Under another name the seat is no longer a member's, until its device sits down as one again."""
    seat, name = _own_seat(seating, holder, number), tidy_name(name)
    if name.lower() != seat.given_name.lower():
        seat = replace(seat, household=None, member=None)
    return seating.with_seat(number, replace(seat, given_name=name))


def use_bot(seating: Seating, holder: int, number: int, present: Collection[int]) -> Seating:
    """Let a bot fill an open seat, or stand in for oneself or for someone who is gone."""
    require_member(seating, holder)
    seat = _seat(seating, number)
    _require_absent(seat, holder, present)
    if seat.kind == "open":
        return seating.with_seat(number, Seat(seat.color, bot=SEAT_FILLER))
    return seating.with_seat(number, replace(seat, bot=seat.bot or STAND_IN))


def take_back(seating: Seating, holder: int, number: int) -> Seating:
    """Send the stand-in away from one's own seat."""
    return seating.with_seat(number, replace(_own_seat(seating, holder, number), bot=None))


def without_stand_ins(seating: Seating, holders: Collection[int]) -> Seating:
    seats = (replace(seat, bot=None) if seat.holder in holders else seat for seat in seating.seats)
    return replace(seating, seats=tuple(seats))


def for_rematch(seating: Seating, present: Collection[int], wins: Sequence[int]) -> Seating:
    """Whoever is here plays in person, and the seat of someone who has left no longer bears their name."""
    seats = (
        Seat(seat.color) if seat.kind == "open" else replace(seat, wins=won)
        for seat, won in zip(seating.seats, wins, strict=True)
    )
    return without_stand_ins(Seating(tuple(seats), seating.settings), present)


def has_changed_hands(seating: Seating, number: int, seen: int | None) -> bool:
    return _seat(seating, number).holder != seen


def open_seat(seating: Seating, holder: int, number: int, present: Collection[int]) -> Seating:
    """Open one's own seat or a bot's. The creator may open any: it is the way back for a lost token."""
    seat = _seat(seating, number)
    if seat.kind == "open":
        return seating
    if seat.kind == "bot":
        require_member(seating, holder)
    elif holder != HOST:
        _own_seat(seating, holder, number)
    _require_absent(seat, holder, present)
    return seating.with_seat(number, Seat(seat.color))


def by_link(seating: Seating, number: int, is_by_link: bool) -> Seating:
    """Pass a seat between the creator and a friend who plays by link."""
    seat = _seat(seating, number)
    if seat.holder not in (HOST, BY_LINK):
        raise ForbiddenError(message("refused.not_your_seat"))
    return seating.with_seat(number, replace(seat, holder=BY_LINK if is_by_link else HOST, bot=None))


def calls_open_to(seating: Seating, holder: int, number: int, present: Collection[int]) -> list[SeatCall]:
    """The calls that would change a seat. They are tried out, so that a page offers only what works."""
    changes: dict[SeatCall, Callable[[], Seating]] = {
        "rename": lambda: rename(seating, holder, number, "" if seating.seats[number].given_name else "?"),
        "use_bot": lambda: use_bot(seating, holder, number, present),
        "take_back": lambda: take_back(seating, holder, number),
        "open_seat": lambda: open_seat(seating, holder, number, present),
    }

    def works(change: Callable[[], Seating]) -> bool:
        try:
            return change() != seating
        except TableError:
            return False

    return [call for call, change in changes.items() if works(change)]


def _seat(seating: Seating, number: int) -> Seat:
    if not 0 <= number < len(seating.seats):
        raise NotFoundError(message("refused.no_seat"))
    return seating.seats[number]


def _own_seat(seating: Seating, holder: int, number: int) -> Seat:
    seat = _seat(seating, number)
    if seat.holder != holder:
        raise ForbiddenError(message("refused.not_your_seat"))
    return seat


def _require_absent(seat: Seat, holder: int, present: Collection[int]) -> None:
    if seat.holder == BY_LINK:  # They may be playing this very turn.
        raise ConflictError(message("link.plays_by_link", name=seat.name))
    if seat.holder != holder and seat.holder in present:
        raise ConflictError(message("refused.still_here", name=seat.name))
