import random

import pytest

from sorrybox import Maze, Shakin, State, UBuild
from sorrybox.bots.route_lengths import route_length
from sorrybox.records.record import read_record
from sorrybox.support.jobs import finish
from sorrybox.tables import creation, even_odds
from sorrybox.tables.head_starts import longest, start_with
from sorrybox.tables.household.at_table import is_evened
from sorrybox.tables.store import Setup
from sorrybox.tournaments.match import Match
from sorrybox.tournaments.simulation import simulate
from tests.games.mazes import open_maze, random_game
from tests.tables.devices import QUICK_WIN, Home, refused

POCKET = {"maze": Maze.load("pocket").to_data()}


def test_each_step_of_a_head_start_is_one_step_less_to_walk():
    game = UBuild(red_die=["wall", "claw"])
    starts = [start_with(game, {"red": steps}) for steps in range(longest(game)["red"] + 1)]
    assert starts[0] == game.start()
    assert [route_length(game.board, start.position, 0) for start in starts] == list(range(40, 0, -1))
    assert starts[20].view()["pawns"]["red"] == {"large": "sorry", "small1": "home", "small2": "sorry"}
    assert start_with(game, {"red": 10**9}) == starts[-1]


def test_any_head_starts_make_a_position_that_can_be_played_in_any_maze():
    walled_in = UBuild(maze=open_maze("a1-a2", "a1-b1", "b1-b2", "b1-c1"), red_die=["wall"])
    for seed, game in enumerate([walled_in, Shakin(4), *(random_game(random.Random(n)) for n in range(40))]):
        rng, most = random.Random(seed), longest(game)
        for ahead in (most, *({color: rng.randint(0, n) for color, n in most.items()} for _ in range(5))):
            start = start_with(game, ahead)
            assert (State.from_code(start.code), start.is_over) == (start, False)
        assert start_with(game, most) != game.start()


def test_of_two_pawns_bound_for_one_square_the_one_further_ahead_waits_a_step():
    def large(color, **ahead):
        return start_with(game, ahead).view()["pawns"][color]["large"]

    game = UBuild(4)
    red, green = next(
        (red, green)
        for green in range(1, 10)
        for red in range(green + 1, 10)
        if large("red", red=red) == large("green", green=green)
    )
    assert large("green", red=red, green=green) == large("green", green=green)
    assert large("red", red=red, green=green) == large("red", red=red - 1)


@pytest.mark.parametrize("bots", [("level3", "level6"), ("level6", "level3")])
def test_the_proposed_head_start_evens_out_fresh_games(bots):
    game = UBuild()
    ahead = finish(even_odds.even_out(game, bots))
    tally = simulate(Match(game, bots, seed=77, start=start_with(game, ahead)), 2000)
    assert 900 <= tally.wins[0] <= 1100


def test_results_move_a_guess_as_far_as_they_prove():
    def gap(won, lost):
        first, second = even_odds.likeliest_bots([None, None], [4, 4], {(0, 1): won, (1, 0): lost})
        return even_odds.level_of(first) - even_odds.level_of(second)

    assert [gap(0, 0), gap(20, 20), gap(2, 1), gap(20, 10), gap(1, 9), gap(40, 1)] == [0, 0, 0, 1, -2, 4]
    assert even_odds.likeliest_bots(["easy", None], [4, 6], {}) == ["easy", "level6"]


@pytest.mark.parametrize(
    ("wish", "is_marked"),
    [
        ({}, False),
        ({"game": "shakin", "head_starts": {"red": 0}, "settings": {"hints": True, "hints_for": []}}, False),
        ({"options": {"fast": True, "blue_die": [1, 2, 3, 4, 5, 6], **POCKET}}, False),
        ({"game": "shakin", "head_starts": {"red": 1}}, True),
        ({"settings": {"hints_for": ["red"]}}, True),
        ({"settings": {"slow_claw_for": ["red"]}}, True),
        ({"options": {"claw_chance": 0.5}}, True),
    ],
)
def test_games_with_help_or_other_dice_are_marked(wish, is_marked):
    live, seating = creation.from_wish({"game": "ubuild"} | wish)
    assert is_evened(Setup.of(live), seating) == is_marked


@pytest.mark.anyio
async def test_help_follows_its_colour_through_a_restart_a_record_and_a_leftover_rematch(home):
    host = home.device(token="t" * 22)
    settings = {"hints_for": ["yellow"], "slow_claw_for": ["yellow"]}
    wish = {"seats": ["human"] * 2, "youngest": 1, "head_starts": {"yellow": 99}, "settings": settings}
    host.id = (await host.call("create", token=host.token, game="ubuild", options=QUICK_WIN, **wish))["id"]
    await home.restart()
    first = await host.look()
    assert (first["seats"][0]["color"], first["view"]["tagged"]) == ("yellow", ["yellow"])
    await host.play("roll", "move yellow large home")
    assert (
        read_record((await host.ask("record"))["text"].encode(), "game.toml").record.start.code
        == first["start"]
    )
    host.id = (await host.ask("rematch", maze="leftover"))["id"]
    again = await host.look()
    assert (again["view"]["pawns"], again["settings"]) == (first["view"]["pawns"], first["settings"])
    seating = (await home.service.table(host.id)).seating
    assert [seating.has_hints(seat) for seat in (0, 1, None)] == [True, False, False]


@pytest.mark.anyio
async def test_the_service_evens_out_a_familys_results_but_not_their_luck():
    async with Home() as home:
        device, scores = home.device(), [{"winner": "red", "loser": "yellow", "games": 12}]

        async def odds(**wish):
            answer = await device.call("odds", **{"game": "ubuild", "options": POCKET} | wish)
            return {seat["color"]: seat for seat in answer["seats"]}

        before, after = (
            await odds(scores=scores, youngest=1),
            await odds(scores=scores, youngest=1, even_out=True),
        )
        assert before["yellow"]["chance"] < 0.4 < 0.45 < after["yellow"]["chance"] < 0.55
        assert after["yellow"]["head_start"] > after["red"]["head_start"]
        said = await odds(
            scores=scores, seats=["human", "level8"], people=[{"color": "red", "plays_like": "level7"}]
        )
        assert (said["red"]["plays_like"], said["red"]["chance"] < 0.45) == ("level7", True)

        luck = await odds(game="shakin", options={}, scores=scores, even_out=True)
        assert [seat["head_start"] for seat in luck.values()] == [0, 0]
        for wish, cause in [
            ({"head_starts": {"green": 1}}, "head_starts"),
            ({"people": [{"color": "red", "plays_like": "level9"}]}, "plays_like"),
            ({"scores": [{"winner": "blue", "loser": "red", "games": 1}]}, "scores"),
        ]:
            assert cause in (await refused(odds(**wish))).text
