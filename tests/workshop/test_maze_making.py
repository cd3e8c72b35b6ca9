"""New mazes, balanced mazes, the shelf and the printed sheet."""

import random
from collections import Counter
from xml.etree import ElementTree

import pytest

from sorrybox import Maze, UBuild
from sorrybox.games.ubuild.maze import shelf_names
from sorrybox.games.ubuild.squares import grid, slot_name
from sorrybox.render.sheet import sheet
from sorrybox.support.catalogue import catalogue, english
from sorrybox.support.jobs import finish
from sorrybox.workshop import balance, new_maze
from sorrybox.workshop.contender import Contender
from sorrybox.workshop.designs import ROUTES, design
from sorrybox.workshop.meter import Meter
from sorrybox.workshop.shortest_routes import shortest_walks
from sorrybox.workshop.symmetry import SYMMETRIES, Symmetry
from tests.workshop.mazes import BLUE_BARRICADED, GREEN_NEXT_DOOR, STANDARD


def rates(maze, games):
    return finish(Meter(UBuild(4, maze=maze), 99).measure(games)).rates


@pytest.mark.parametrize("size", ROUTES)
def test_designs_are_playable_and_symmetric_with_long_equal_routes(size):
    rng, made = random.Random(size), []
    for name in [*SYMMETRIES] * (8 if size == 4 else 2):
        symmetry = Symmetry(name, size)
        assert sorted(symmetry.squares(square)[-1] for square in grid(size)) == grid(size)
        if plan := design(symmetry, rng):
            made.append(Maze.parse(Maze(plan).dumps()))
            half = symmetry.copies // 2
            assert sorted(symmetry.slots(slot)[half] for slot in plan.walls[0]) == list(plan.walls[2])
            assert sorted(symmetry.slots(slot)[1] for slot in plan.white) == list(plan.white)
            [steps] = {len(route) - 1 for route in shortest_walks(plan).values()}
            assert steps >= ROUTES[size][0]
    assert len(set(made)) == len(made) > 2


@pytest.mark.parametrize("size", [4, 5])
def test_a_new_maze_is_fair_on_other_seeds(size):
    maze = finish(new_maze.new_maze(size, 0))
    assert (maze.size, UBuild(4, maze=maze).closed_routes()) == (size, [])
    assert rates(maze, 4000) == pytest.approx([0.25] * 4, abs=0.04)


def test_an_unfair_design_that_began_with_luck_loses_the_finals(monkeypatch):
    monkeypatch.setitem(new_maze._BUDGETS, 4, 60_000)
    symmetry = Symmetry("rising diagonal", 4)
    lucky, fair = (
        Contender(UBuild(maze=maze).maze.plan, symmetry, True, 1) for maze in (GREEN_NEXT_DOOR, "pocket")
    )
    finish(fair.meter.measure(80))
    lucky.meter.wins[:], lucky.meter.games, lucky.meter.turns = 10, 160, 4000
    assert lucky.at_worst < fair.at_worst
    assert finish(new_maze._Contest(4, random.Random(1)).finals([lucky, fair])) is fair


def test_a_size_out_of_range_is_refused():
    with pytest.raises(ValueError, match="size: expected a whole number from 4 to 8"):
        finish(new_maze.new_maze(9, 0))


def test_the_shelf_has_every_size_and_no_maze_twice():
    mazes = [Maze.load(name) for name in shelf_names()]
    assert {maze.size for maze in mazes} == {4, 5, 6, 7, 8}
    assert len(set(mazes)) == len(mazes) > 6
    assert [maze.name.lower().replace(" ", "-") for maze in mazes] == shelf_names()


@pytest.fixture
def quick_heats(monkeypatch):
    monkeypatch.setattr(balance, "_HEATS", ((8, 100), (3, 400), (1, 1600)))
    monkeypatch.setattr(balance, "GAMES", 2000)


def test_balancing_moves_few_white_walls_and_nothing_else(quick_heats):
    game = UBuild(4, maze=BLUE_BARRICADED)
    found = finish(balance.balance(game, 1))
    data = found.to_data()
    assert 1 <= len(found.moves) <= 2
    white = Counter(BLUE_BARRICADED["white"])
    white.subtract(move["from"] for move in data["moves"])
    white.update(move["to"] for move in data["moves"])
    assert data["maze"] == BLUE_BARRICADED | {"white": sorted(white.elements())}
    assert Maze.from_data(data["maze"]) == found.maze
    assert found.after.spread < found.before.spread / 2
    assert found.before.seed != found.after.seed
    before, after = (rates(maze, 2000) for maze in (game.maze, found.maze))
    assert max(after) - min(after) < (max(before) - min(before)) / 2


@pytest.mark.parametrize(
    ("maze", "summary"),
    [
        ("pocket", "This maze is fair already."),
        (GREEN_NEXT_DOOR, "This maze has no white walls to move."),
    ],
)
def test_balancing_proposes_nothing_where_nothing_is_to_gain(quick_heats, maze, summary):
    game = UBuild(4, maze=maze)
    found = finish(balance.balance(game, 1))
    assert (found.moves, found.maze, english(found.outcome)) == ([], game.maze, summary)
    assert bool(found.advice) == (maze != "pocket")


def test_a_gain_that_fresh_games_do_not_confirm_is_not_proposed(quick_heats, monkeypatch):
    def lucky(current, trials):
        """A move that changes nothing for anyone, with games in which it looked perfect."""
        moved = BLUE_BARRICADED | {"white": ["a3-a4", "a4-b4", "b1-c1"]}
        meter = trials.meter(UBuild(4, maze=moved))
        meter.wins[:], meter.games = 100, 1600
        yield 0
        return meter

    monkeypatch.setattr(balance, "_race", lucky)
    found = finish(balance.balance(UBuild(4, maze=BLUE_BARRICADED), 1))
    assert found.moves == []
    assert english(found.summary).startswith("The bots found no way of moving")


def texts(game):
    page = ElementTree.fromstring(sheet(game, catalogue("en")))
    return page, [(element.text, float(element.get("y"))) for element in page.findall(".//{*}text")]


def test_a_sheet_lists_every_wall_and_the_dice():
    _, found = texts(UBuild(maze=BLUE_BARRICADED, blue_die=[2, 4], red_die=["wall", "ignore"]))
    words = [text for text, _ in found]
    assert words[words.index("1 white on top") + 1] == "a3-a4"
    assert words[words.index("3 blue walls") + 1] == "a3-a4, a3-b3, b3-b4"
    assert {"B+W", "2, 4", "WALL, IGNORE WALLS", "Blocked"} <= set(words)


def test_the_fullest_maze_with_the_oddest_name_fits_its_sheet():
    plan = Maze.load("labyrinth").plan
    colored = {slot for walls in plan.walls for slot in walls}
    white = [slot_name(slot) for slot in [*plan.slots(), *plan.slots() - colored]]
    data = Maze(plan).to_data() | {"white": white, "name": "<script>&\0\uffff" + "W" * 150}
    page, found = texts(UBuild(maze=data))
    assert found[0][0].startswith("<script>&\\x00W")
    assert max(y for _, y in found) < float(page.get("viewBox").split()[3])
    assert all(slot in " ".join(text for text, _ in found) for slot in white)
    assert texts(UBuild(maze=STANDARD | {"name": ""}))[1][0][0] == "A maze"
