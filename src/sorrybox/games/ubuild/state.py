"""One moment of a U-Build game, for Python."""

from collections import Counter
from itertools import product
from typing import Any, cast

import numpy as np

from sorrybox.games.base import Action, Game, Pick, State
from sorrybox.games.colors import COLORS, NOBODY
from sorrybox.games.errors import IllegalActionError, NotationError
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild import layout, log, refusals, routes, rules, turn
from sorrybox.games.ubuild.layout import PAWNS, RED_FACES, decode, encode
from sorrybox.games.ubuild.maze import Maze
from sorrybox.games.ubuild.movement import waits_at_home
from sorrybox.games.ubuild.notation import UBuildAction, parse, parse_start, space_name, spell
from sorrybox.games.ubuild.setup import UBuildSetup
from sorrybox.games.ubuild.squares import slot_name, slot_names, slots_in
from sorrybox.games.ubuild.wall_moves import wall_moves, walls_and_room
from sorrybox.games.views import Choices, Claw, Move
from sorrybox.support.messages import Message
from sorrybox.support.streams import Stream

# A grip is one throw of a die with this many faces, of which `claw_chance` hold.
GRIP_FACES = 1_000_000

_LEFTOVER = " (leftover)"
_ROLLED = (Phase.PLAY, Phase.GRIP)
_PHASE_NAMES = [phase.name.lower() for phase in Phase]
_ALL_HOME = [layout.HOME] * len(PAWNS)


class UBuildState(State):
    __slots__ = ()
    layout = layout.POSITION
    action_type = UBuildAction
    game: UBuildSetup

    @property
    def maze(self) -> Maze:
        """The walls as they now stand."""
        built = self.game.maze
        leftover = built.with_white(
            self._white_walls(), (built.name.removesuffix(_LEFTOVER) + _LEFTOVER).strip()
        )
        return built if leftover == built else leftover

    def leftover_game(self) -> Game:
        return self.game.in_maze(self.maze)

    def view(self) -> dict[str, Any]:
        position, phase = self.position, self._phase
        spaces, has_tagged, rolled = position["pawns"].tolist(), position["tagged"].tolist(), phase in _ROLLED
        pawns, tagged, frozen, first_turn, claw = {}, [], [], [], None
        for name in self.game.colors_in_play:
            large, one, other = own = spaces[color := COLORS.index(name)]
            pawns[name] = {"large": space_name(large), "small1": space_name(one), "small2": space_name(other)}
            if has_tagged[color]:
                tagged.append(name)
                if own != _ALL_HOME and rules.is_frozen(position, color):
                    frozen.append(name)
            if waits_at_home(position, color):
                first_turn.append(name)
        if phase == Phase.GRIP:
            _, clawed, target, _ = decode(int(position["claw"]))
            claw = {"color": COLORS[clawed], "to": space_name(target)}
        return {
            "pawns": pawns,
            "white": sorted(
                slot_names(*position["white"].tolist()) + slot_names(*position["doubled"].tolist())
            ),
            "tagged": sorted(tagged),
            "phase": _PHASE_NAMES[phase],
            "frozen": sorted(frozen),
            "first_turn": first_turn,
            "roll": {"blue": int(position["pips"]), "red": RED_FACES[position["red"]]} if rolled else None,
            "pips": self._pips_left() if rolled else 0,
            "red_played": bool(position["red_played"]),
            "claw": claw,
        }

    def draw_outcome(self, stream: Stream) -> Action:
        return spell(turn.draw_outcome(self.game.board, self.position, stream))

    def details(self, action: str) -> dict[str, Any]:
        action = self.read(action)
        kind, first, second, _ = decode(action.code)
        if kind == layout.MOVE:
            return routes.describe_moves(self, [action])[0]
        told = {"kind": action.split()[0], "action": str(action), "seat": self._player}
        if kind == layout.ROLL:
            return told | {"blue": first, "red": RED_FACES[second]}
        if kind == layout.WALL:
            return told | {"from": slot_name(first), "to": slot_name(second)}
        if kind == layout.END:
            return told
        _, color, target, _ = decode(action.code if kind == layout.CLAW else int(self.position["claw"]))
        origin = int(self.position["pawns"][color, layout.LARGE])
        return told | {"color": COLORS[color], "from": space_name(origin), "to": space_name(target)}

    def told(self, details: dict[str, Any], after: State) -> Message:
        return log.told(details, self, after)

    def choices(self) -> Choices:
        listed: dict[str, Any] = {"move": [], "claw": [], "end": []}
        for action in self._listed():
            listed[action[:4]].append(action)
        walls, room = self._walls_and_room()
        return Choices(
            moves=cast(list[Move], routes.describe_moves(self, listed["move"])),
            claws=cast(list[Claw], list(map(self.details, listed["claw"]))),
            takes=[],
            walls=list(map(slot_name, walls)),
            slots=list(map(slot_name, room)),
            others=list(map(str, listed["end"])),
            gifts=[str(claw) for claw in listed["claw"] if self._is_gift(claw)],
            red_ends_moving=bool(listed["move"]) and int(self.position["color"]) != NOBODY,
        )

    def faces(self, outcome: str) -> list[tuple[str, str]]:
        action = self.read(outcome)
        kind, pips, red, _ = decode(action.code)
        return (
            [("blue", str(pips)), ("red", RED_FACES[red])] if kind == layout.ROLL else [("claw", str(action))]
        )

    def _listed(self) -> list[Action]:
        """The legal actions other than wall moves."""
        if self._phase != Phase.PLAY:
            return []
        codes = np.empty(rules.MAX_LISTED, np.int64)
        return list(map(spell, codes[: rules.list_actions(self.game.board, self.position, codes)].tolist()))

    def _walls_and_room(self) -> tuple[list[int], list[int]]:
        return walls_and_room(self.game.board, self.position) if self._phase == Phase.PLAY else ([], [])

    def _is_gift(self, claw: Action) -> bool:
        """Whether the Claw would tag for a rival, or bring a colour's last pawn Home. Any other may hurt."""
        _, color, target, _ = decode(claw.code)
        if target == layout.SORRY:
            return not self.position["tagged"][color]
        return bool(self.position["pawns"][color, layout.SMALL1 :].tolist() == _ALL_HOME[layout.SMALL1 :])

    def _white_walls(self) -> list[int]:
        return slots_in(self.position["white"].tolist()) + slots_in(self.position["doubled"].tolist())

    def _pips_left(self) -> int:
        """The most that any pawn with somewhere to go could still spend."""
        board, position = self.game.board, self.position
        if position["moving_over"]:
            return 0
        moving = int(position["color"])
        if moving == NOBODY and rules.may_move_wall(position):
            return int(position["pips"])  # Moving a wall first may free a pawn.
        colors = map(COLORS.index, self.game.sets[self._player]) if moving == NOBODY else [moving]
        # A small pawn never has fewer pips than the large one, so the first that can move has the most.
        for color, pawn in product(colors, reversed(range(len(PAWNS)))):
            if rules.destinations(board, position, color, pawn):
                return rules.pips_left(board, position, pawn)
        return 0

    def _choices(self) -> list[Action]:
        return wall_moves(*self._walls_and_room()) + self._listed()

    def _outcomes(self) -> dict[Action, float]:
        game = self.game
        if self._phase == Phase.GRIP:
            grips = {spell(layout.HELD): game.claw_chance, spell(layout.DROPPED): 1 - game.claw_chance}
            return {grip: chance for grip, chance in grips.items() if chance > 0}
        rolls = Counter(_roll(pips, red) for pips, red in product(game.blue_die, game.red_die))
        return {roll: ways / rolls.total() for roll, ways in rolls.items()}

    def _throw(self, pick: Pick) -> Action:
        game = self.game
        if self._phase == Phase.GRIP:
            return spell(layout.HELD if pick(GRIP_FACES) < game.claw_chance * GRIP_FACES else layout.DROPPED)
        return _roll(game.blue_die[pick(len(game.blue_die))], game.red_die[pick(len(game.red_die))])

    def _parse(self, notation: str) -> Action:
        return parse(notation)

    def _play(self, position: Any, action: Action) -> None:
        if reason := turn.play_if_legal(self.game.board, position, action.code):
            raise refusals.explain(reason, self, action.code)

    def _objection_to_start(self, words: list[str], unreadable: NotationError) -> IllegalActionError | None:
        if (code := parse_start(words)) is None:
            return super()._objection_to_start(words, unreadable)
        return refusals.of_piece(self, code)


def _roll(pips: int, red: str) -> Action:
    return spell(encode(layout.ROLL, pips, RED_FACES.index(red), 0))
