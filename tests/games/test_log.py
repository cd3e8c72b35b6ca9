import json

import pytest

from sorrybox import Shakin, UBuild
from sorrybox.games.log import turn_told
from sorrybox.support.catalogue import english
from tests.games.scenes import play

NAMES = ["Zoë", "Sam", "Bo"]
RED_OUT = "roll 1 wall; move red large b1; end"
RED_TAGGED = f"{RED_OUT}; roll 1 claw; move yellow large e6; claw red sorry; held; end"


def told(state, turn):
    messages = []
    for action in turn.split(";"):
        after = state.apply(action)
        messages.append(json.loads(json.dumps(state.told(state.details(action), after))))
        state = after
    return messages


@pytest.mark.parametrize(
    ("game", "actions", "text"),
    [
        (Shakin(3), "roll RBB. blank", "Zoë rolls 4 dice: 1 goes HOME, 1 stays and 2 go to Sam."),
        (Shakin(), "roll .... slide", "Zoë rolls 4 dice: 4 stay. SLIDE, but HOME is empty."),
        (Shakin(), "roll RRRR slide", "Zoë rolls 4 dice: 4 go HOME. SLIDE! A die slips from HOME to Sam."),
        (Shakin(), "roll .... sorry", "Zoë rolls 4 dice: 4 stay. SORRY!, but there is no die to take."),
        (Shakin(), "roll RRRR sorry", "Zoë rolls 4 dice: 4 go HOME. Zoë wins!"),
        (Shakin(), "roll RRRY blank; roll ..... blank; roll blank", "Zoë has only the blue die to roll."),
        (Shakin(), "roll R... blank; roll .... sorry; take red", "Sam takes a die from Zoë's HOME."),
        (UBuild(), "roll 2 ignore", "Zoë rolls 2 and IGNORE WALLS."),
        (UBuild(), RED_OUT, "Zoë ends the turn."),
        (UBuild(two_sets=True), "roll 1 wall; move red large b1", "Zoë moves the red large pawn to b1."),
        (
            UBuild(two_sets=True),
            "roll 1 claw; claw green sorry",
            "Zoë tries to Claw Sam's green large pawn to the SORRY! space.",
        ),
        (UBuild(), "roll 1 claw; claw yellow sorry; dropped", "The Claw drops it!"),
    ],
)
def test_an_action_is_told_by_seat_and_worded_with_names(game, actions, text):
    last = told(game.start(), actions)[-1]
    assert english(last, NAMES) == text


@pytest.mark.parametrize(
    ("before", "turn", "text"),
    [
        (
            [],
            "roll 1 wall; move red large b1; wall a2-a3 a1-a2; end",
            "Zoë rolls 1 and WALL; moves the large pawn to b1; moves the wall at a2-a3 to a1-a2.",
        ),
        (
            [],
            "roll 1 claw; claw yellow sorry; held; move red large b1; end",
            "Zoë rolls 1 and CLAW; tries to Claw Sam's large pawn to the SORRY! space. "
            "The Claw holds, and carries it to the SORRY! space. Tag! Zoë moves the large pawn to b1.",
        ),
        (
            [RED_TAGGED],
            "roll 12 wall; move red large home; wall a2-a3 a1-a2; end",
            "Zoë rolls 12 and WALL; moves the large pawn Home. Its small pawns are frozen. "
            "Zoë moves the wall at a2-a3 to a1-a2.",
        ),
    ],
)
def test_a_turn_names_its_player_again_only_after_another_subject(before, turn, text):
    state = play(UBuild(blue_die=[1, 12]), *before)
    assert english(turn_told(told(state, turn)), NAMES) == text
