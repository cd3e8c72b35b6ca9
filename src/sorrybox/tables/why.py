"""Why a gesture is refused, in words for a child who sees the board and knows no notation."""

from collections import Counter
from itertools import product

from sorrybox.games.base import State
from sorrybox.tables import moves
from sorrybox.tables.errors import IllegalError

# By the rule's name. Only the wording is here: the game decides which rule applies.
SIMPLER = {
    "roll_first": "Roll the dice first!",
    "not_your_pawn": "That pawn belongs to someone else.",
    "one_color": "Only one of your colours can move in a turn.",
    "moving_over": "You moved and then used the red die, so your pawns rest until your next turn.",
    "safe_at_home": "That small pawn is safe at Home. It stays there.",
    "not_tagged": "Small pawns wait until your large pawn comes to the SORRY! space and tags them.",
    "frozen": "Small pawns are frozen while your large pawn is at Home. Move the large one out first.",
    "already_moved": "That pawn has had its move. Try another one.",
    "no_pips": "You have used all your steps.",
    "red_played": "You have already used the red die.",
    "no_white_wall": "Only white walls can move.",
    "same_slot": "The wall has to go somewhere new.",
    "no_slot": "A wall can't stand there.",
    "slot_taken": "There is a wall there already.",
    "too_high": "Walls can only be two high.",
    "own_pawn": "The Claw can't grab your own pawn.",
    "already_there": "That pawn is there already.",
    "leave_home": "First hop your large pawn out of Home, over the wall of your colour.",
    "first_exit": "Your first move has to hop over the wall of your colour.",
    "other_home": "That is someone else's Home. You can't go in.",
    "same_space": "Your pawn is there already.",
    "occupied": "Another pawn is standing there.",
    "tag_first": "Stop on the SORRY! space first, to tag your small pawns. Then you can go on.",
    "too_far": "That is too far. You don't have enough steps.",
    "walled_off": "Walls are in the way. You can only hop over walls of your own colour.",
}
NOWHERE_TO_GO = "That pawn has nowhere to go just now."

# The rules that are about where a pawn was taken, not about the pawn.
_ABOUT_THE_WAY = {"too_far", "walled_off", "occupied", "other_home", "same_space", "space_name", "first_exit"}


def objection(state: State, gesture: str, *, by_skill: bool) -> IllegalError | None:
    """What forbids an action, or every way of finishing a half-made one. None when nothing does."""
    words = gesture.lower().split()
    offered = moves.offered(state, by_skill=by_skill)
    if words and any(action.split()[: len(words)] == words for action in offered):
        return None
    endings = _endings(words)
    objections = []
    for action in endings or [gesture]:
        try:
            moves.check(state, action, by_skill=by_skill)
        except IllegalError as error:
            objections.append(error)
        else:
            return None
    # What is wrong with the piece itself is wrong wherever it is taken, so it comes up most.
    ((rule, _),) = Counter(error.rule for error in objections).most_common(1)
    if endings and rule in _ABOUT_THE_WAY:
        return IllegalError("stuck", NOWHERE_TO_GO)
    exact = next(error for error in objections if error.rule == rule)
    return IllegalError(rule, SIMPLER.get(rule, str(exact)))


def _endings(words: list[str]) -> list[str]:
    # Every maze has these squares and slots, as the smallest is 4 by 4.
    match words:
        case ["move", _, _]:
            ends = [f"{file}{rank}" for file, rank in product("abcd", (1, 2, 3, 4))]
        case ["wall", _]:
            ends = [f"{file}{rank}-{file}{rank + 1}" for file, rank in product("abcd", (1, 2, 3))]
        case ["claw", _]:
            ends = ["home", "sorry"]
        case _:
            ends = []
    return [" ".join([*words, end]) for end in ends]
