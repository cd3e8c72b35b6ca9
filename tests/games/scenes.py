"""Setting a scene by playing to it, and asking what may be done there."""

import pytest

import sorrybox
from sorrybox import IllegalActionError


def play(start, *turns):
    state = start if hasattr(start, "apply") else start.start()
    for turn in turns:
        for action in turn.split(";"):
            state = state.apply(action)
    return state


def ends(state, pawn):
    """Where a pawn, such as "red large", may move."""
    return {action.split()[-1] for action in state.legal_actions() if action.startswith(f"move {pawn} ")}


def refused(state, action):
    """The reason why an action is refused, having checked that it isn't offered either."""
    assert action not in [*state.legal_actions(), *state.chance_outcomes()]
    with pytest.raises(IllegalActionError) as caught:
        state.apply(action)
    return str(caught.value)


def wandering(game, rng, steps):
    """Half purposeful, to reach tags and wins; half random, with each kind of action equally likely."""
    state, racer = game.start(), sorrybox.bot("normal", seed=1)
    while steps and not state.is_over:
        if state.is_chance:
            action = state.sample(rng)
        elif rng.random() < 0.5:
            action = racer.choose(state)
        else:
            legal = state.legal_actions()
            verb = rng.choice(sorted({each[:3] for each in legal}))
            action = rng.choice([each for each in legal if each.startswith(verb)])
        yield state, action
        state, steps = state.apply(action), steps - 1
