import re
from xml.etree import ElementTree

import pytest

from sorrybox import Maze, Shakin, UBuild
from sorrybox.render import display
from sorrybox.render.sheet import sheet
from sorrybox.render.spans import unstyled
from sorrybox.support.catalogue import Catalogue, read_phrases
from tests.games.mazes import standard
from tests.games.scenes import play
from tests.made_up_language import made_up

MADE_UP = Catalogue({key: made_up(text) for key, text in read_phrases("en").items()})
CLAWED = "roll 2 claw; claw yellow sorry; held"

POCKET = """\
  ┌───────────────────────┐     large 1     2
4 │[g··]      ┃[R··]┃     │ > Red
  │━━g━━·━━━━━·━━r━━·━━━━━│   R home  sorry sorry
3 │           r     y[y··]│   Yellow
  │     ·━━b━━·━━y━━·━━━━━│   Y sorry sorry sorry tagged
2 │     y░░░░░g     ┃     │
  │     ·━━r━━·     ·     │   Blue die 2: 2 pips left
1 │                 b[b··]│   Red die CLAW: played
  └───────────────────────┘
     a     b     c     d"""


def labels(picture):
    return [element.text for element in ElementTree.fromstring(picture).findall(".//{*}text")]


def test_print_draws_the_maze_the_pawns_and_the_dice():
    assert str(play(UBuild(maze="pocket"), CLAWED)) == POCKET


@pytest.mark.parametrize(
    "state", [play(UBuild(), CLAWED), play(Shakin(), "roll R... blank"), play(Shakin(), "roll RRRR blank")]
)
def test_a_drawing_takes_all_its_words_from_the_catalogue(state):
    assert re.findall("[A-Za-z]{2,}", unstyled(display.drawing(state, ["1", "2"], MADE_UP))) == []


def test_a_sheet_takes_all_its_words_from_the_catalogue():
    game = UBuild(maze=standard(name="", white=["a1-b1", "a2-a3"]))
    assert re.findall("[A-Za-z]{2,}", " ".join(labels(sheet(game, MADE_UP)))) == []


def test_a_picture_letters_every_pawn_and_wall():
    maze = standard(white=["a2-a3", "a2-a3", "b2-c2"])
    found = labels(play(UBuild(maze=maze), CLAWED)._repr_svg_())
    assert [found.count(text) for text in ("W+W", "W", "R", "Y", "G", "Red to play")] == [1, 1, 4, 4, 3, 1]


def test_a_picture_is_well_formed_whatever_the_maze_is_called():
    assert labels(Maze.from_data(standard(name="<b>&\0\uffff"))._repr_svg_())[-1] == "<b>&\\x00"
