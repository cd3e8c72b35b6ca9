"""Who may sit where. Each function takes a company and returns the next, or refuses."""

import unicodedata
from collections.abc import Collection
from typing import Literal

from sorrybox.support.text import printable
from sorrybox.tables.errors import ConflictError, ForbiddenError, FullError, InvalidError, NotFoundError
from sorrybox.tables.model import HOST, Company, Seat

NAME_LENGTH = 40

SeatKind = Literal["human", "bot", "open"]


def tidy_name(name: str) -> str:
    """A name with its spacing and accents normalised. An empty one stands for the seat's colour."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if len(name) > NAME_LENGTH:
        raise InvalidError(f"A name can have at most {NAME_LENGTH} characters.")
    if printable(name) != name:
        raise InvalidError("A name can't hold control characters.")
    return name


def require_member(company: Company, holder: int) -> None:
    """The creator and everyone seated decide for the table; someone who has left does not."""
    if holder != HOST and not company.seats_of(holder):
        raise ForbiddenError("Only the players at this table can do that.")


def sit(company: Company, holder: int, name: str) -> tuple[int, Company]:
    """Take the first open seat."""
    for number, seat in enumerate(company.seats):
        if seat.kind == "open":
            taken = Seat(color=seat.color, given_name=tidy_name(name) or seat.given_name, holder=holder)
            return number, company.with_seat(number, taken)
    raise FullError("Every seat is taken. You can still watch the game.")


def rename(company: Company, holder: int, number: int, name: str) -> Company:
    """Change the name on one's own seat."""
    seat = _own_seat(company, holder, number)
    return company.with_seat(number, seat.model_copy(update={"given_name": tidy_name(name)}))


def hand_to_bot(company: Company, holder: int, number: int, bot: str, present: Collection[int]) -> Company:
    """Let a bot fill an open seat, or stand in for oneself or for someone who is gone."""
    require_member(company, holder)
    seat = _seat(company, number)
    if seat.bot is not None:
        raise ConflictError("A bot is playing that seat already.")
    _require_absent(seat, holder, present)
    if seat.kind == "open":
        return company.with_seat(number, Seat(color=seat.color, bot=bot))
    return company.with_seat(number, seat.model_copy(update={"bot": bot}))


def take_back(company: Company, holder: int, number: int) -> Company:
    """Send the stand-in away from one's own seat."""
    return company.with_seat(number, _own_seat(company, holder, number).model_copy(update={"bot": None}))


def vacate(company: Company, holder: int, number: int, present: Collection[int]) -> Company:
    """Open one's own seat. The creator may open others too: it is the way back in for a lost token."""
    seat = _seat(company, number) if holder == HOST else _own_seat(company, holder, number)
    _require_absent(seat, holder, present)
    return company.with_seat(number, Seat(color=seat.color))


def _seat(company: Company, number: int) -> Seat:
    if not 0 <= number < len(company.seats):
        raise NotFoundError("This table has no such seat.")
    return company.seats[number]


def _own_seat(company: Company, holder: int, number: int) -> Seat:
    seat = _seat(company, number)
    if seat.holder != holder:
        raise ForbiddenError("That is not your seat.")
    return seat


def _require_absent(seat: Seat, holder: int, present: Collection[int]) -> None:
    if seat.holder != holder and seat.holder in present:
        raise ConflictError(f"{seat.name} is still here.")
