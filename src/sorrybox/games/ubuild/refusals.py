"""Why a U-Build action is refused, in plain words."""

from typing import TYPE_CHECKING

from sorrybox.games.base import Action
from sorrybox.games.colors import COLORS
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.ubuild import layout, movement
from sorrybox.games.ubuild.notation import space_name
from sorrybox.games.ubuild.rules import Refusal, pips_left
from sorrybox.games.ubuild.squares import SQUARES, grid
from sorrybox.games.ubuild.words import FACE_WORDS, place
from sorrybox.support.text import counted

if TYPE_CHECKING:
    from sorrybox.games.ubuild.state import UBuildState

# {1} and {2} are the action's own words after its verb.
_REFUSALS = {
    Refusal.GAME_OVER: "the game is over",
    Refusal.ROLL_FIRST: "{player} must roll the dice first",
    Refusal.GRIP_FIRST: "the Claw's attempt comes first: it is 'held' or 'dropped'",
    Refusal.ALREADY_ROLLED: "{player} has already rolled, and must play or 'end' the turn",
    Refusal.NO_ATTEMPT: "the Claw isn't gripping anything",
    Refusal.NOT_ON_DICE: "this game's dice can't show {1} and {2}",
    Refusal.CERTAIN_GRIP: "with this game's claw_chance, a pawn is never {0}",
    Refusal.NOT_YOUR_PAWN: "it is {player}'s turn, and {1}'s pawns aren't theirs to move",
    Refusal.ONE_COLOR: "only one colour moves in a turn, and {moving} has already moved",
    Refusal.MOVING_OVER: "the red die was played after a move, and that ends the turn's moving",
    Refusal.SAFE_AT_HOME: "a small pawn that is Home never moves again",
    Refusal.NOT_TAGGED: "{1}'s small pawns can't move until its large pawn tags them on the SORRY! space",
    Refusal.FROZEN: "{1}'s small pawns are frozen while its large pawn is Home",
    Refusal.ALREADY_MOVED: "each pawn moves only once a turn, and this one has moved",
    Refusal.NO_PIPS: "the blue die's pips are all spent",
    Refusal.WRONG_RED_FACE: "the red die shows {red}, not {wanted}",
    Refusal.RED_PLAYED: "the red die has already been played this turn",
    Refusal.NO_WHITE_WALL: "only white walls move, and there is none at {1}",
    Refusal.SAME_SLOT: "the wall must move to another slot",
    Refusal.NO_SLOT: "{2} is not a slot: it is off the board or inside the SORRY! space",
    Refusal.SLOT_TAKEN: "{2} already holds a wall, and walls stack only in a game with barricades",
    Refusal.TOO_HIGH: "{2} is two walls high, and no barricade is higher",
    Refusal.NOT_PLAYING: "nobody plays {1}",
    Refusal.OWN_PAWN: "the Claw can't pick up your own pawn",
    Refusal.ALREADY_THERE: "{1}'s large pawn is already there",
    Refusal.LEAVE_HOME: "on the first turn, a large pawn must leave Home over its own wall",
}


def explain(reason: Refusal, state: "UBuildState", action: Action) -> IllegalActionError:
    if reason == Refusal.OUT_OF_REACH:
        return IllegalActionError(*_out_of_reach(state, action))
    position, words = state.position, action.split()
    message = _REFUSALS[reason].format(
        *words,
        player=state.game.colors[position.player],
        moving=COLORS[position.color],
        red=FACE_WORDS[layout.RED_FACES[position.red]],
        wanted=words[0].upper(),
    )
    return IllegalActionError(message, reason.name.lower())


def _out_of_reach(state: "UBuildState", action: Action) -> tuple[str, str]:
    """The kernel has refused the move. To say why, lift one rule at a time until it would be allowed."""
    board, position, plan = state.game.board, state.position, state.game.maze.plan
    _, color, pawn, space = layout.decode(action.code)
    where, goal = place(space_name(space)), movement.squares_of(board, color, space)
    if space < layout.HOME:
        if space not in grid(plan.size):
            return f"{where} is off the board", "off_board"
        if (proper := movement.space_at(board, color, space)) != space:
            return f"{where} is {place(space_name(proper))}: write {space_name(proper)!r}", "space_name"
        if space in plan.homes:
            return (
                f"{where} is {COLORS[plan.homes.index(space)]}'s Home, closed to other colours",
                "other_home",
            )
    if space == position.pawns[color, pawn]:
        return "a move can't end on the space where it began", "same_space"
    if movement.occupied(position) & goal:
        return f"another pawn stands on {where}", "occupied"
    pips, freed = pips_left(board, position, pawn), position.copy()
    freed.started[color] = True
    if movement.reach(board, freed, color, pawn, pips, goal)[1]:
        return f"on its first turn, {COLORS[color]} must leave Home over its own wall", "first_exit"
    freed.tagged[color] = True
    if movement.reach(board, freed, color, pawn, pips, goal)[1]:
        return "the large pawn stops on the SORRY! space to tag; then it may move again", "tag_first"
    if cost := movement.reach(board, position, color, pawn, SQUARES, goal)[1]:
        left = f"{counted(pips, 'pip')} {'is' if pips == 1 else 'are'} left"
        return f"the way to {where} takes {cost} pips, and only {left}", "too_far"
    return f"that pawn has no way to {where}: it can't cross walls that aren't its own", "walled_off"
