"""Shakin' positions: which are possible, and the numbers of their codes."""

from sorrybox.games.base import Game, State
from sorrybox.games.colors import COLORS
from sorrybox.games.phases import Phase
from sorrybox.games.positions.digits import Reader, Writer
from sorrybox.games.shakin.game import Shakin, ShakinState
from sorrybox.games.shakin.rules import DICE_EACH, DICE_TO_WIN, Position
from sorrybox.support.checks import table, whole_number
from sorrybox.support.errors import InputError
from sorrybox.support.messages import message

_AREAS = ("start", "home")
_ALL_DICE = DICE_EACH * len(COLORS)


def arrange(game: Game, view: object, player: object) -> State:
    start = game.start()
    given, position = table(view, "view", start.view()), start.draft()
    position.player = whole_number(player, "player", 0, game.players - 1)
    for area in _AREAS:
        for color, dice in table(given.get(area, {}), area, game.colors).items():
            position[area][game.colors.index(color)] = whole_number(dice, f"{area}.{color}", 0, _ALL_DICE)
    return _checked(game, position)


def write(state: State, writer: Writer) -> None:
    game, position = state.game, state.position
    writer.several(game.colors, COLORS, len(COLORS))
    writer.number(position.player, game.players)
    writer.flags([state.phase == Phase.TAKE])
    for area in _AREAS:
        for dice in position[area][: game.players]:
            writer.number(dice, _ALL_DICE + 1)


def read(reader: Reader) -> State:
    game = Shakin(colors=reader.several(COLORS, len(COLORS)))
    position = game.start().draft()
    position.player = reader.number(game.players)
    position.phase = reader.one_of((Phase.ROLL, Phase.TAKE))
    for area in _AREAS:
        position[area][: game.players] = [reader.number(_ALL_DICE + 1) for _ in game.colors]
    return _checked(game, position)


def _checked(game: Game, position: Position) -> State:
    dice, needed = int(position.start.sum() + position.home.sum()), DICE_EACH * game.players
    if dice != needed:
        raise InputError(message("position.dice", needed=needed, given=dice))
    for seat, color in enumerate(game.colors):
        if position.home[seat] >= DICE_TO_WIN:
            if seat != position.player:
                raise InputError(message("position.already_won", color=color))
            position.winner, position.phase = seat, Phase.OVER
    state = ShakinState(game, position.tobytes())
    if state.phase == Phase.TAKE and not state.legal_actions():
        raise InputError(message("position.no_victim"))
    return state
