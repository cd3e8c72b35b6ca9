import pytest

from sorrybox import MazeError, UBuild
from sorrybox.support.catalogue import english
from sorrybox.workshop import drafts
from tests.games.mazes import standard

SHUT_IN = standard(white=["a1-b1", "a1-a2"])


def problems(**draft):
    return [(english(found["message"]), found["squares"]) for found in drafts.check(draft)["problems"]]


def test_a_problem_is_a_sentence_without_the_files_keys():
    maze = standard()
    maze["red"]["home"] = "c3"
    assert ("Red's Home, c3, is part of the SORRY! space.", ["c3"]) in problems(maze=maze)
    assert problems(maze=standard(sorry=[]))[0] == ("The SORRY! space needs at least one square.", [])


def test_a_closed_route_is_a_warning_unless_the_dice_could_never_open_it():
    [warning] = drafts.check({"maze": SHUT_IN})["warnings"]
    assert english(warning).startswith("White walls close red's route")
    [(sentence, squares)] = problems(maze=SHUT_IN, red_die=["claw"])
    assert sentence.startswith("With neither wall nor ignore")
    assert squares == ["a1"]


def test_a_draft_off_its_grid_cannot_be_drawn():
    with pytest.raises(MazeError, match="white: h1-h2 is outside the 6x6 grid"):
        drafts.check({"maze": standard(white=["h1-h2"])})


@pytest.mark.parametrize("dice", [{}, {"blue_die": [2, 4], "claw_chance": 0.5}])
def test_a_drafts_file_opens_with_its_dice_or_else_the_usual_ones(dice):
    draft = {"maze": UBuild().maze.to_data(), **dice}
    opened, _ = drafts.read_file(drafts.check(draft)["file"].encode(), "mine.toml")
    assert opened == drafts.dice_of(UBuild()) | draft
