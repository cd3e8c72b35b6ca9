"""The turns that a player might make without thinking, against which a good one is measured."""

from collections.abc import Sequence

from sorrybox.bots import bot
from sorrybox.bots.expert.player import win_chances
from sorrybox.coach.advice import Worse
from sorrybox.coach.instructions import line_details
from sorrybox.games.base import Action, State, after
from sorrybox.games.phases import Phase

# A smaller difference is within the judge's own doubt.
_CLEARLY_WORSE = 0.02


def tempting(state: State, best: Sequence[Action]) -> Worse | None:
    """Running ahead, or going by the count of steps, if that is worse and not just a part of `best`."""
    if state.phase != Phase.PLAY or after(state, best).is_over:
        return None
    # `easy` leaves the red die alone, so `normal` is the closer match for a turn that plays it.
    plays_red = any(action.startswith(("wall", "claw")) for action in best)
    for name in ("normal", "easy") if plays_red else ("easy", "normal"):
        line = _turn_of(name, state)
        if _pieces(state, line) <= _pieces(state, best):
            continue
        if (loss := _chance(state, best) - _chance(state, line)) >= _CLEARLY_WORSE:
            return Worse(line, loss)
    return None


def edge(state: State, line: Sequence[Action]) -> float:
    """The chance of winning that a turn gains over just running ahead, or in Shakin' over robbing anyone."""
    if state.phase == Phase.TAKE:
        plain = [[take] for take in state.legal_actions()]
    elif (plain := [_turn_of("easy", state)]) == [list(line)]:
        return 0
    return _chance(state, line) - sum(_chance(state, each) for each in plain) / len(plain)


def _turn_of(name: str, state: State) -> list[Action]:
    player, line = bot(name, 0), list[Action]()
    while not (state.is_chance or state.is_over):
        line.append(action := state.read(player.choose(state)))
        state = state.apply(action)
    return line


def _pieces(state: State, line: Sequence[Action]) -> set[tuple[object, ...]]:
    """What goes where, whichever small pawn it is."""
    return {
        (each["kind"], each.get("color"), each.get("from"), each.get("to"))
        for each in line_details(state, line)
        if each["kind"] != "end"
    }


def _chance(state: State, line: Sequence[Action]) -> float:
    return win_chances(after(state, line))[state.player or 0]
