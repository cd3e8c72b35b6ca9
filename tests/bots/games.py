"""Games played by bots, for the tests of the expert and the coach."""

from sorrybox import Record
from sorrybox.games.phases import Phase
from sorrybox.tournaments.match import Match

NAMES = ("Ada", "Bo", "Cleo", "Dev")
# Six pips in the tiny maze, which leave only the large pawn to come Home.
RED_RUN = "move red large sorry; move red small1 home; move red small2 home"


def played(game, *bots, seed=1, max_turns=300):
    """The record of one game; the last bot named fills the remaining seats."""
    entries = (*bots, *bots[-1:] * game.players)[: game.players]
    _, _, actions = Match(game, entries, seed, max_turns=max_turns).play_in_python(0)
    return Record(game, actions, NAMES[: game.players])


def decisions(record):
    return [state for state in record.states() if not (state.is_chance or state.is_over)]


def every_ending(state):
    """Every state in which the turn can stop, by brute force."""
    seen, waiting = {state}, [state]
    while waiting:
        state = waiting.pop()
        reached = set(map(state.apply, state.legal_actions())) - seen
        seen |= reached
        waiting += reached
    return [state for state in seen if state.phase != Phase.PLAY]
