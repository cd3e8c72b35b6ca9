"""Tables that begin from a position."""

import pytest

from sorrybox import Record
from sorrybox.games.registry import make_game
from sorrybox.tables import tokens
from sorrybox.tables.live_game import LiveGame
from tests.tables.devices import QUICK_WIN, refused

pytestmark = pytest.mark.anyio

GAME = make_game("ubuild", QUICK_WIN)
PAWNS = {"red": {"large": "sorry", "small1": "home", "small2": "home"}}
NEARLY = GAME.arrange({"pawns": PAWNS, "tagged": ["red"]}).apply("roll 12 wall")


async def create(home, **wish):
    host = home.device(token=tokens.new_token())
    wish = {"game": "ubuild", "start": NEARLY.code, **wish}
    host.id = (await host.call("create", token=host.token, **wish))["id"]
    return host


async def test_a_table_keeps_its_start_through_a_restart_its_record_and_a_rematch(home):
    host = await create(home)
    await home.restart()
    host = home.device(host.id, host.token)
    at = {"table": host.id, "token": host.token}
    assert (await host.call("look", **at))["view"] == NEARLY.view()
    await host.call("act", **at, version=0, action="move red large home")
    text = (await host.call("record", **at))["text"]
    assert (Record.parse(text).start, Record.parse(text).states()[-1].winner) == (NEARLY, 0)
    assert (await host.call("look", table=(await home.imported(text)).id))["winner"] == 0
    again = await host.call("rematch", **at)
    assert (await host.call("look", table=again["id"]))["view"] == NEARLY.view()


def test_in_a_leftover_maze_the_pawns_start_where_they_did():
    wall = next(action for action in NEARLY.legal_actions() if action.startswith("wall"))
    ended = LiveGame(GAME, start=NEARLY).extended([wall, "move red large home"])
    leftover = ended.rematch(leftover=True)
    assert leftover.state.view()["white"] == ended.state.view()["white"] != NEARLY.view()["white"]
    assert (
        leftover.state.view()["pawns"] == leftover.rematch().state.view()["pawns"] == NEARLY.view()["pawns"]
    )


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"game": "shakin"}, "position of U-Build"),
        ({"options": {"fast": True}}, "differ from these: fast"),
        ({"seats": ["human"] * 3}, "3"),
        ({"youngest": 1}, "its own colours and order"),
        ({"start": NEARLY.code[:-2]}, "damaged"),
        ({"start": NEARLY.apply("move red large home").code}, "already won"),
    ],
)
async def test_a_start_that_does_not_fit_is_refused(home, wish, cause):
    assert cause in (await refused(create(home, **wish))).text
