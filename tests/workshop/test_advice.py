"""What "Make it fair" says where white walls are not to blame."""

import pytest

from sorrybox import UBuild
from sorrybox.support.catalogue import english
from sorrybox.support.jobs import finish
from sorrybox.workshop.advice import what_to_change
from sorrybox.workshop.balance import Balanced
from sorrybox.workshop.meter import Meter
from tests.workshop.mazes import STANDARD, with_white


def measured(home, *walls):
    """The standard maze, with red's Home and its walls other than those round the SORRY! space."""
    red = {"home": home, "walls": ["d4-d5", "d4-e4", *walls]}
    meter = Meter(UBuild(4, maze=with_white(STANDARD, remove=walls) | {"red": red}), 1)
    finish(meter.measure(100))
    return meter


@pytest.mark.parametrize("slot", ["b2-b3", "e5-e6", "a4-b4", "b4-b5", "a3-b3"])
def test_one_extra_coloured_wall_is_named(slot):
    said = english(what_to_change(measured("a1", "a1-b1", slot)))
    assert (f"at {slot}" in said, "red" in said.lower()) == (True, True)


def test_a_result_that_is_still_unfair_says_so_and_names_the_moved_home():
    meter = measured("e4", "e4-e5")
    said = english(Balanced([(0, 1)], meter, meter).to_data()["summary"])
    assert said.startswith("Moving 1 white wall")
    assert "still not fair. Even without white walls, red's Home at e4 is 1 step from" in said
