"""A mistake in a file or a request can be worded in any language, and is English as text."""

import json
import pickle
import re

import pytest

from sorrybox import Maze, Record, UBuild
from sorrybox.support.catalogue import Catalogue, read_phrases
from sorrybox.support.errors import InputError
from tests.games.mazes import standard

# Only the facts are left.
WORDLESS = Catalogue(
    {key: " ".join(re.findall(r"\{\{.+?\}\}", text)) for key, text in read_phrases("en").items()}
)


@pytest.mark.parametrize(
    ("attempt", "text", "facts"),
    [
        (lambda: UBuild(5), "players: expected a whole number from 2 to 4, not 5", "players 2 4 5"),
        (
            lambda: UBuild(red_die=["wal"]),
            "red_die: 'wal' is unknown; did you mean 'wall'?",
            "red_die 'wal' 'wall'",
        ),
        (lambda: Maze.parse(b"", "m\x1b.toml"), "m\\x1b.toml: the file is empty", "m\\x1b.toml"),
        (
            lambda: Maze.from_data(standard(white=["a1-c3"])),
            "white: 'a1-c3' is not a slot: its squares don't share an edge",
            "white 'a1-c3'",
        ),
        (
            lambda: Maze.from_data(standard(white=["g1-g2", "h1-h2"])),
            "white: g1-g2 is outside the 6x6 grid; white: h1-h2 is outside the 6x6 grid",
            "white g1-g2 6 6 white h1-h2 6 6",
        ),
        (
            lambda: Record.parse('game = "shakin"\nturns = ["roll R blank"]', "r.toml"),
            "r.toml: turn 1, 'roll r blank': red rolls every die in START, and that is 4 dice, not 1",
            "r.toml 1 'roll r blank' 4 1",
        ),
        (
            lambda: Record.parse('game = "shakin"\nturns = [7]'),
            "turn 1: expected text in quotes, not 7",
            "1 7",
        ),
    ],
)
def test_an_errors_message_holds_facts_and_no_english(attempt, text, facts):
    with pytest.raises(InputError) as caught:
        attempt()
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error) == text
    assert WORDLESS.say(json.loads(json.dumps(error.message))).split() == facts.split()
