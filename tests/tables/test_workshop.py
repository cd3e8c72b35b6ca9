"""The maze editor's calls."""

import json
import random

import pytest

from sorrybox import Maze, UBuild, bot
from sorrybox.games.ubuild.squares import grid, slot_name, slots_around
from sorrybox.support.catalogue import english
from sorrybox.support.jobs import finish
from sorrybox.workshop.meter import Meter
from sorrybox.workshop.meter_report import report
from tests.tables.devices import Home, refused, upload
from tests.workshop.mazes import GREEN_NEXT_DOOR, POCKET, RED_SHUT_IN, STANDARD

pytestmark = pytest.mark.anyio


@pytest.fixture
async def editor():
    """Nothing here is stored."""
    async with Home() as home:
        yield home.device()


async def check(editor, maze, **dice):
    return await editor.call("check_draft", draft={"maze": maze, **dice})


async def read(editor, content):
    return (await editor.call("read_maze", **upload(content)))["draft"]


async def test_the_kit_has_the_shelf_and_a_sheet_is_drawn_of_any_of_it(editor):
    kit = await editor.call("workshop")
    assert kit["shelf"][0] == STANDARD
    sheet = await editor.call("sheet", options={"maze": kit["shelf"][1], **kit["dice"]}, language="nonesuch")
    assert kit["shelf"][1]["name"] in sheet["text"]


async def test_a_problem_comes_with_its_place_and_without_a_file(editor):
    found = await check(editor, STANDARD | {"red": {"home": "c3", "walls": ["d4-e4"]}})
    assert found["file"] is None
    assert [(english(each["message"]), each["squares"], each["slots"]) for each in found["problems"][:2]] == [
        ("Red's Home, c3, is part of the SORRY! space.", ["c3"], []),
        ("The SORRY! space needs a coloured wall on every side: none at d4-d5.", [], ["d4-d5"]),
    ]


async def test_a_closed_route_is_a_warning_until_the_dice_leave_no_way_out(editor):
    assert english((await check(editor, RED_SHUT_IN))["warnings"][0]).startswith(
        "White walls close red's route"
    )
    [problem] = (await check(editor, RED_SHUT_IN, red_die=["claw"]))["problems"]
    assert problem["squares"] == ["a1"]


async def test_every_draft_that_gets_a_file_loads_and_plays(editor):
    rng, outcomes = random.Random(1), []
    slots = sorted({slot_name(slot) for square in grid(4) for slot in slots_around(square, 4)})
    for _ in range(60):
        maze, color = json.loads(json.dumps(POCKET)), rng.choice(["red", "blue", "yellow", "green"])
        maze["white"] = rng.choices(slots, k=rng.randrange(8))
        maze[color]["walls"] += rng.sample(slots, rng.randrange(2))
        dice = {"red_die": rng.choices(["wall", "claw", "ignore"], k=rng.randint(1, 3))}
        found = await check(editor, maze, **dice)
        outcomes.append(found["file"] is not None)
        assert outcomes[-1] != bool(found["problems"])
        if found["file"]:
            state, player = UBuild(4, maze=Maze.parse(found["file"]), **dice).start(), bot("normal", 1)
            for _ in range(40):
                if not state.is_over:
                    state = state.apply(state.sample(rng) if state.is_chance else player.choose(state))
    assert 10 < sum(outcomes) < 55


async def test_a_downloaded_file_brings_its_dice_back(editor):
    dice = {"blue_die": [1, 12], "red_die": ["wall", "ignore"], "claw_chance": 0.5}
    file = (await check(editor, POCKET, **dice))["file"]
    assert Maze.parse(file) == Maze.load("pocket")
    for encoding in ("utf-8", "utf-16"):
        assert await read(editor, file.encode(encoding)) == {"maze": POCKET, **dice}
    usual = Maze.parse((await check(editor, POCKET))["file"])
    assert usual.dice == (await editor.call("workshop"))["dice"]


async def test_an_upload_is_forgiven_what_a_word_processor_does(editor):
    text = Maze.load("standard").dumps().replace('"a2-a3"', "“A3 – A2”").replace("\n", "\r\n")
    assert (await read(editor, text.encode("cp1252")))["maze"] == STANDARD


async def test_an_upload_that_breaks_a_building_rule_opens_for_mending(editor):
    draft = await read(editor, Maze.load("standard").dumps().replace('"a1-b1",', ""))
    assert (await check(editor, draft["maze"]))["problems"][0]["squares"] == ["a1"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("white", "whyte"), ("size = 6", "size = 5"), ('"a2-a3"', '"a2-b3"'), ("]", ""), ("= 1", "= 99")],
)
async def test_a_bad_upload_gets_the_terminals_message(editor, old, new):
    text = Maze.load("standard").dumps().replace(old, new)
    with pytest.raises(ValueError, match=r"mine\.toml") as expected:
        Maze.parse(text, "mine.toml")
    refusal = await refused(read(editor, text))
    assert (refusal.code, refusal.text) == ("invalid", str(expected.value))


@pytest.mark.parametrize(
    ("call", "wish"),
    [
        ("check_draft", {"draft": {}}),
        ("check_draft", {"draft": {"maze": {}}}),
        ("check_draft", {"draft": {"maze": STANDARD, "blue_die": [13]}}),
        ("check_draft", {"draft": {"maze": STANDARD, "green_die": [1]}}),
        ("measure", {"options": {"maze": "standard"}}),
        ("balance", {"options": {"players": 5}}),
        ("sheet", {"options": {"maze": STANDARD | {"sorry": []}}, "language": "en"}),
        ("new_maze", {"size": 9, "seed": 1}),
        ("read_maze", {"name": "x", "content": "a"}),
    ],
)
async def test_bad_requests_are_refused(editor, call, wish):
    assert (await refused(editor.call(call, **wish))).code == "invalid"


async def test_an_estimate_sharpens_and_matches_the_terminals(editor):
    first, second = [
        await editor.call("measure", options={"maze": STANDARD | {"name": name}, "players": 4})
        for name in "AB"
    ]
    assert not first["done"]
    assert 0 < first["result"]["games"] < second["result"]["games"]
    assert second["result"] == report(finish(Meter(UBuild(4), 0).measure(second["result"]["games"])))


async def test_a_finished_measurement_is_remembered(editor):
    options = {"maze": GREEN_NEXT_DOOR, "players": 4}
    while not (state := await editor.call("measure", options=options))["done"]:
        pass
    assert (state["result"]["games"], state["result"]["rating"]) == (4000, "unfair")
    assert await editor.call("measure", options=options) == state


@pytest.mark.parametrize(
    ("call", "wish"), [("balance", {"options": {"players": 4}}), ("new_maze", {"size": 8, "seed": 1})]
)
async def test_searches_come_in_slices(editor, call, wish):
    first, second = [await editor.call(call, **wish) for _ in range(2)]
    assert (first["done"], first["result"]) == (False, None)
    assert first["progress"] < second["progress"] <= 1
