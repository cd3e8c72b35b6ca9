"""The editor's routes, and the process that plays its games."""

import asyncio
import base64
import json
import os
import random
import subprocess
import sys

import psutil
import pytest
from sorrybox.web.workshop.bench import Bench

from sorrybox import Maze, UBuild, bot
from sorrybox.games.ubuild.squares import grid, slot_name, slots_around
from sorrybox.support.jobs import finish
from sorrybox.tables.errors import ConflictError, TooManyError
from sorrybox.web.limits import Client, Rate
from sorrybox.workshop.meter import Meter
from sorrybox.workshop.meter_report import report
from sorrybox.workshop.new_maze import new_maze
from tests.web.serving import refusal, serving, until
from tests.workshop.mazes import GREEN_NEXT_DOOR, POCKET, RED_SHUT_IN, STANDARD


def post(client, route, **body):
    return client.post(f"/api/workshop/{route}", json=body)


def review(client, maze, **dice):
    return post(client, "reviews", maze=maze, **dice).raise_for_status().json()


def upload(client, content):
    return post(client, "uploads", name="mine.toml", content=base64.b64encode(content).decode())


def measure(client, **options):
    return post(client, "measurements", options=options).raise_for_status().json()


def workers():
    return [child for child in psutil.Process().children() if "workshop" in " ".join(child.cmdline())]


def test_a_problem_comes_with_its_place_and_without_a_file(client):
    found = review(client, STANDARD | {"red": {"home": "c3", "walls": ["d4-e4"]}})
    assert found["file"] is None
    assert found["problems"][:2] == [
        {"message": "Red's Home, c3, is part of the SORRY! space.", "squares": ["c3"], "slots": []},
        {
            "message": "The SORRY! space needs a coloured wall on every side: none at d4-d5.",
            "squares": [],
            "slots": ["d4-d5"],
        },
    ]


def test_a_closed_route_is_a_warning_until_the_dice_leave_no_way_out(client):
    assert review(client, RED_SHUT_IN)["warnings"][0].startswith("White walls close red's route")
    [problem] = review(client, RED_SHUT_IN, red_die=["claw"])["problems"]
    assert problem["squares"] == ["a1"]


def test_every_draft_that_gets_a_file_loads_and_plays(client):
    rng, outcomes = random.Random(1), []
    slots = sorted({slot_name(slot) for square in grid(4) for slot in slots_around(square, 4)})
    for _ in range(60):
        maze, color = json.loads(json.dumps(POCKET)), rng.choice(["red", "blue", "yellow", "green"])
        maze["white"] = rng.choices(slots, k=rng.randrange(8))
        maze[color]["walls"] += rng.sample(slots, rng.randrange(2))
        dice = {"red_die": rng.choices(["wall", "claw", "ignore"], k=rng.randint(1, 3))}
        found = review(client, maze, **dice)
        outcomes.append(found["file"] is not None)
        assert outcomes[-1] != bool(found["problems"])
        if found["file"]:
            state, player = UBuild(4, maze=Maze.parse(found["file"]), **dice).start(), bot("normal", 1)
            for _ in range(40):
                if not state.is_over:
                    state = state.apply(state.sample(rng) if state.is_chance else player.choose(state))
    assert 10 < sum(outcomes) < 55


def test_a_downloaded_file_brings_its_dice_back(client):
    dice = {"blue_die": [1, 12], "red_die": ["wall", "ignore"], "claw_chance": 0.5}
    file = review(client, POCKET, **dice)["file"]
    assert Maze.parse(file) == Maze.load("pocket")
    for encoding in ("utf-8", "utf-16"):
        assert upload(client, file.encode(encoding)).json() == {"maze": POCKET, **dice}
    assert review(client, POCKET)["file"] == Maze.load("pocket").dumps()


def test_an_upload_is_forgiven_what_a_word_processor_does(client):
    text = Maze.load("standard").dumps().replace('"a2-a3"', "“A3 – A2”").replace("\n", "\r\n")
    assert upload(client, text.encode("cp1252")).json() == {"maze": STANDARD}


def test_an_upload_that_breaks_a_building_rule_opens_for_mending(client):
    text = Maze.load("standard").dumps().replace('"a1-b1",', "")
    assert review(client, upload(client, text.encode()).json()["maze"])["problems"][0]["squares"] == ["a1"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("white", "whyte"), ("size = 6", "size = 5"), ('"a2-a3"', '"a2-b3"'), ("]", ""), ("= 1", "= 2")],
)
def test_a_bad_upload_gets_the_terminals_message(client, old, new):
    text = Maze.load("standard").dumps().replace(old, new)
    with pytest.raises(ValueError, match=r"mine\.toml") as expected:
        Maze.parse(text, "mine.toml")
    answer = upload(client, text.encode())
    assert (answer.status_code, answer.json()["detail"]) == (422, str(expected.value))


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("reviews", {"maze": {}}),
        ("reviews", {"maze": STANDARD, "blue_die": [13]}),
        ("measurements", {"options": {"maze": "standard"}}),
        ("mendings", {"options": {"players": 5}}),
        ("sheets", {"options": {"maze": STANDARD | {"sorry": []}}}),
        ("surprises", {"size": 9, "seed": 1}),
        ("uploads", {"name": "x", "content": "a"}),
    ],
)
def test_bad_requests_are_refused(client, route, body):
    assert refusal(post(client, route, **body)) == (422, "invalid")


def test_an_estimate_sharpens_and_matches_the_terminals(client):
    first, second = (measure(client, maze=STANDARD | {"name": name}, players=4) for name in "AB")
    assert not first["done"]
    assert 0 < first["result"]["games"] < second["result"]["games"]
    assert second["result"] == report(finish(Meter(UBuild(4), 0).measure(second["result"]["games"])))


def test_a_finished_measurement_is_remembered(client):
    options = {"maze": GREEN_NEXT_DOOR, "players": 4}
    done = until(lambda: (state := measure(client, **options))["done"] and state)
    assert (done["result"]["games"], done["result"]["rating"]) == (4000, "unfair")
    assert measure(client, **options) == done


@pytest.mark.parametrize(
    ("route", "body"), [("mendings", {"options": {"players": 4}}), ("surprises", {"size": 8, "seed": 1})]
)
def test_searches_come_in_slices(client, route, body):
    next(new_maze(8, 1))  # compiles here, and not at the other process's low priority
    first, second = (post(client, route, **body).json() for _ in range(2))
    assert (first["done"], first["result"]) == (False, None)
    assert first["progress"] < second["progress"] <= 1


def test_the_games_run_at_low_priority_in_a_process_that_is_replaced_if_it_dies(tmp_path):
    others = workers()
    with serving(tmp_path) as client:
        measure(client)
        [worker] = set(workers()) - set(others)
        assert worker.nice() > os.nice(0) or os.nice(0) == 19
        worker.kill()
        until(lambda: post(client, "measurements", options={}).status_code == 200)
        [worker] = set(workers()) - set(others)
    assert not worker.is_running()


def test_the_process_ends_quietly_when_its_server_is_gone():
    command = [sys.executable, "-m", "sorrybox.web.workshop.jobs"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as worker:
        worker.stdin.write(b'["measure", {}]\n')
        worker.stdin.close()
        worker.stdout.close()
        assert (worker.stderr.read(), worker.wait()) == (b"", 0)


def served(requests, slices=Rate(100, 100)):  # noqa: B008
    """The jobs that reach the process, in order, and each request's answer or error."""
    asked = []

    class Recording(Bench):
        def _ask(self, line):
            asked.extend(json.loads(line))
            return b"{}"

    async def run():
        bench = Recording(slices)

        async def request(client, job, gone=False):
            return await bench.advance(Client(client), [job], lambda: asyncio.sleep(0, gone))

        answers = await asyncio.gather(*(request(*each) for each in requests), return_exceptions=True)
        bench.close()
        return answers

    return asked, asyncio.run(run())


def test_clients_take_turns_however_much_one_asks():
    asked, _ = served([("greedy", "g1"), ("greedy", "g2"), ("greedy", "g3"), ("other", "o1")])
    assert asked == ["g1", "o1", "g2", "g3"]


def test_a_withdrawn_request_costs_no_games():
    asked, answers = served([("one", "old", True), ("one", "new")])
    assert asked == ["new"]
    assert isinstance(answers[0], ConflictError)


def test_a_client_that_has_spent_its_share_waits_and_others_do_not():
    asked, answers = served([("one", "a"), ("one", "b"), ("one", "c"), ("other", "d")], Rate(0.001, 2))
    assert sorted(asked) == ["a", "b", "d"]
    assert isinstance(answers[2], TooManyError)
