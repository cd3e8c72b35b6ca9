"""The cup for Shakin' with the real box, and the note on a printed standard maze."""

import pytest

from sorrybox import Shakin, UBuild
from sorrybox.tables.use_cases.box import MOST_ACTIONS
from tests.tables.devices import refused

pytestmark = pytest.mark.anyio

COLORS = ["green", "red", "blue"]


async def test_a_game_is_thrown_and_counted_by_the_rules_and_nothing_is_stored(home):
    device, state, actions = home.device(), Shakin(colors=COLORS).start(), []
    now = await device.call("box_cup", colors=COLORS, actions=actions)
    while now["winner"] is None:
        offered = [take["action"] for take in now["choices"]["takes"]] or now["choices"]["others"]
        now = await device.call("box_cup", colors=COLORS, actions=actions, play=offered[0])
        actions.append(now["events"][-1]["details"]["action"])
        state = state.apply(actions[-1])
        assert (now["view"], now["player"], now["winner"]) == (state.view(), state.player, state.winner)
    assert await device.call("box_cup", colors=COLORS, actions=actions) == now
    assert "over" in (await refused(device.call("box_cup", colors=COLORS, actions=actions, play="roll"))).text
    assert list(home.service.tables) == []


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"colors": ["red", "red"]}, "red"),
        ({"colors": ["red"]}, "colors"),
        ({"actions": ["roll RR blank"]}, "4"),
        ({"actions": ["roll .... blank"] * (MOST_ACTIONS + 1)}, "actions"),
        ({"play": "roll GGGG blank"}, "dice"),
        ({"play": "take red"}, "oll"),
    ],
)
async def test_an_impossible_game_is_refused_with_its_cause(home, wish, cause):
    device = home.device()
    assert cause in (await refused(device.call("box_cup", **{"colors": COLORS, "actions": []} | wish))).text


async def test_a_sheet_of_the_standard_maze_says_that_it_is_a_reconstruction(home):
    device, standard = home.device(), UBuild().options()["maze"]
    for maze, is_standard in [
        (standard | {"name": "Mine"}, True),
        (standard | {"white": standard["white"][1:]}, False),
    ]:
        sheet = await device.call("sheet", options={"maze": maze}, language="en")
        assert ("our reconstruction" in sheet["text"]) == is_standard
