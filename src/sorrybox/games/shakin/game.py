"""Shakin' Sorry! for Python: the game and its states."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from sorrybox.games.base import Action, Game, Pick, State
from sorrybox.games.colors import COLORS, NOBODY, seating
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.shakin import log, notation, rules
from sorrybox.games.views import Choices
from sorrybox.support.kernels import blank
from sorrybox.support.messages import Message, message
from sorrybox.support.streams import Stream


class Shakin(Game):
    """The dice game, for two to four players. `colors` names them in turn order."""

    name = "shakin"
    title = "Shakin' Sorry!"

    def __init__(self, players: int | None = None, colors: Sequence[str] | None = None) -> None:
        seats = seating(players, colors)
        board = blank(rules.BOARD)
        board.players = len(seats)
        board.seat_of[:] = [seats.index(color) if color in seats else NOBODY for color in COLORS]
        board.color_of[: len(seats)] = [COLORS.index(color) for color in seats]
        self._settle(seats, colors=seats, sets=tuple((color,) for color in seats), board=board)

    def start(self) -> "ShakinState":
        position = blank(rules.POSITION)
        position.start[: self.players] = rules.DICE_EACH
        position.winner = NOBODY
        return ShakinState(self, position.tobytes())

    def options(self) -> dict[str, Any]:
        return {"players": self.players, "colors": list(self.colors)}

    def __repr__(self) -> str:
        return f"Shakin(colors={list(self.colors)})"


@cache
def roll_odds(dice: int) -> dict[int, float]:
    """The code and probability of every roll of the blue die with `dice` regular ones."""
    ways = Counter(rules.BLUE_CODES.tolist())
    sides = rules.REGULAR_CODES.tolist()
    for _ in range(dice):
        fewer, ways = ways, Counter()
        for roll, count in fewer.items():
            for side in sides:
                ways[roll + side] += count
    total = ways.total()
    return {roll: count / total for roll, count in ways.items()}


class ShakinState(State):
    __slots__ = ()
    layout = rules.POSITION
    action_type = notation.ShakinAction

    def view(self) -> dict[str, Any]:
        return {
            "start": dict(zip(self.game.colors, self.position.start.tolist(), strict=False)),
            "home": dict(zip(self.game.colors, self.position.home.tolist(), strict=False)),
            "phase": self.phase.name.lower(),
        }

    def draw_outcome(self, stream: Stream) -> Action:
        return notation.spell(rules.draw_roll(self.position, stream))

    def details(self, action: str) -> dict[str, Any]:
        action = self.read(action)
        board, colors, seat = self.game.board, self.game.colors, self._player
        told = {"action": str(action), "seat": seat}
        if action.code & rules.TAKE:
            return told | {"kind": "take", "color": COLORS[action.code ^ rules.TAKE]}
        dice = [
            {
                "face": notation.REGULAR_FACES[face],
                "color": colors[rules.receiver(board, seat, face)],
                "area": "home" if rules.goes_home(board, seat, face) else "start",
            }
            for face in notation.faces(action.code)
        ]
        slid = rules.slides(board, self.position, action.code)
        return told | {
            "kind": "roll",
            "dice": dice,
            "blue": notation.BLUE_FACES[action.code >> rules.BLUE_SHIFT],
            "slid_to": colors[rules.left_of(board, seat)] if slid else None,
        }

    def told(self, details: dict[str, Any], after: State) -> Message:
        return log.told(details, after)

    def choices(self) -> Choices:
        takes: list[Any] = list(map(self.details, self.legal_actions()))
        return Choices(moves=[], claws=[], takes=takes, walls=[], slots=[], others=[])

    def faces(self, outcome: str) -> list[tuple[str, str]]:
        roll = self.read(outcome).code
        regular = [("regular", notation.REGULAR_FACES[face]) for face in notation.faces(roll)]
        return [*regular, ("blue", notation.BLUE_FACES[roll >> rules.BLUE_SHIFT])]

    def _choices(self) -> list[Action]:
        return [
            notation.spell(rules.TAKE | COLORS.index(color))
            for seat, color in enumerate(self.game.colors)
            if rules.is_victim(self.position, seat)
        ]

    def _outcomes(self) -> dict[Action, float]:
        return {notation.spell(roll): chance for roll, chance in roll_odds(self._dice_in_hand()).items()}

    def _throw(self, pick: Pick) -> Action:
        dice = [rules.REGULAR_CODES] * self._dice_in_hand() + [rules.BLUE_CODES]
        return notation.spell(sum(int(die[pick(len(die))]) for die in dice))

    def _dice_in_hand(self) -> int:
        return int(self.position["start"][self._player])

    def _parse(self, text: str) -> Action:
        return notation.parse(text)

    def _play(self, position: rules.Position, action: Action) -> None:
        if reason := rules.play_if_legal(self.game.board, position, action.code):
            raise IllegalActionError(self._explain(reason, action.code), reason.name.lower())

    def _explain(self, reason: rules.Refusal, code: int) -> Message:
        player = self.game.colors[self._player]
        if reason == rules.Refusal.ROLL_FIRST:
            return message("rule.roll_before_take", player=player)
        if reason == rules.Refusal.DICE_COUNT:
            rolled = len(notation.faces(code))
            return message("rule.dice_count", player=player, count=self._dice_in_hand(), rolled=rolled)
        victim = {"color": COLORS[code ^ rules.TAKE]} if code & rules.TAKE else {}
        return message(f"rule.{reason.name.lower()}", player=player, **victim)
