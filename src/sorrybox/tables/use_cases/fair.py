"""Fair games: the chances that a set-up gives, and the head starts that would even it out."""

from typing import Annotated, NotRequired, cast

from annotated_types import Ge, Le, MaxLen
from typing_extensions import TypedDict

from sorrybox import bots
from sorrybox.bots.levels import LADDER
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.views import Color, View
from sorrybox.support.checks import choice
from sorrybox.support.jobs import Job
from sorrybox.tables import creation, even_odds
from sorrybox.tables.head_starts import longest, start_with
from sorrybox.tables.requests import GameWish, Word
from sorrybox.tables.service import Caller, Service, use_case

# Where a person starts of whom nothing is known.
USUAL_GUESS = 4


class Player(TypedDict):
    """What is known of a person: a bot that they play like, or else a `guess` at their level."""

    color: Color
    plays_like: NotRequired[Word | None]
    guess: NotRequired[Annotated[int, Ge(1), Le(len(LADDER))] | None]


class Score(TypedDict):
    winner: Color
    loser: Color
    games: Annotated[int, Ge(0), Le(10**6)]


class OddsWish(GameWish):
    """With `even_out`, the wish's head starts give way to those that are found."""

    people: NotRequired[Annotated[list[Player], MaxLen(4)]]
    scores: NotRequired[Annotated[list[Score], MaxLen(12)]]
    even_out: NotRequired[bool]


class SeatOdds(TypedDict):
    color: Color
    plays_like: str
    head_start: int
    longest: int
    chance: float


class Odds(TypedDict):
    """`view` is the first position."""

    seats: list[SeatOdds]
    view: View


@use_case(abandonable=True)
async def odds(service: Service, caller: Caller, request: OddsWish) -> Odds:
    return await service.workers.finish(caller.client, _odds(request))


def _odds(wish: OddsWish) -> Job[Odds]:
    live, seating = creation.from_wish(wish)
    game, most = live.game, longest(live.game)
    players = _players(wish, {seat.color: seat.bot for seat in seating.seats}, isinstance(game, UBuild))
    ahead = {color: min(wish.get("head_starts", {}).get(color, 0), most[color]) for color in game.colors}
    if wish.get("even_out"):
        ahead = yield from even_odds.even_out(game, players)
    chances = yield from even_odds.chances(game, players, ahead)
    seats = [
        SeatOdds(color=color, plays_like=bot, head_start=ahead[color], longest=most[color], chance=chance)
        for color, bot, chance in zip(cast(tuple[Color, ...], game.colors), players, chances, strict=True)
    ]
    return {"seats": seats, "view": cast(View, start_with(game, ahead).view())}


def _players(wish: OddsWish, seated: dict[str, str | None], takes_skill: bool) -> list[str]:
    """The bot that each seat is, or plays like. Wins in a game of luck say nothing of that."""
    known, guesses, colors = dict(seated), dict.fromkeys(seated, USUAL_GUESS), list(seated)
    for person in wish.get("people", []):
        color = choice(person["color"], "people", colors)
        guesses[color] = person.get("guess") or USUAL_GUESS
        if like := person.get("plays_like"):
            known[color] = known[color] or choice(like, "plays_like", bots.NAMES)

    def seat(color: str) -> int:
        return colors.index(choice(color, "scores", colors))

    wins = {(seat(score["winner"]), seat(score["loser"])): score["games"] for score in wish.get("scores", [])}
    return even_odds.likeliest_bots(list(known.values()), list(guesses.values()), wins if takes_skill else {})
