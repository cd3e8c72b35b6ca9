"""A reader answers anything with a value or a named refusal, for work in step with its size."""

import random
import re
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest

import sorrybox
from sorrybox import Maze, NotationError, Shakin, UBuild
from sorrybox.cli.play.typed_record import TypedRecord
from sorrybox.games.ubuild.maze_file import maze_data
from sorrybox.records.record import read_record
from sorrybox.support.errors import InputError
from sorrybox.support.text import LONGEST, printable

DATA = Path(__file__).parents[1] / "data"
SAMPLES = [path.read_bytes() for path in sorted([*DATA.glob("typed/*.toml"), *DATA.glob("maze-*.toml")])]
PIECES = [
    *"\"'\\[]{}#;,.=\n\r\t -09\0\x1b\x9b\u201c\u201d\u2018\u2019",
    *"\u00a0\u202e\u200b\u0301\ufdfa\ufeff\u0663\u2026",
    *(
        '"""',
        "'''",
        "```",
        "\n[options]\n",
        "\n[maze]\n",
        "\n[[turns]]\n",
        "true",
        "nan",
        "1e999",
        "2026-12-20",
    ),
    *("\nformat = ", "\nplayers = ", "\nnames = ", "\nblue_die = ", "\n# Play it with --claw-chance ", "0x"),
    *(
        "roll",
        "move",
        "wall",
        "claw",
        "take",
        "end",
        "red",
        "large",
        "sorry",
        "blank",
        "to",
        "a1",
        "h8",
        "RRG",
    ),
]


def mutated(content, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(content))
        put = rng.choice([b"", rng.randbytes(1), *(rng.choice(PIECES).encode() for _ in range(4))])
        content = content[:at] + put + content[at + rng.choice([0, 0, 1, 8]) :]
    return content


def read_maze(content):
    return Maze.from_data(maze_data(content)[0])


def assert_named(refusal):
    """In the catalogue's words and not a library's, and safe to print."""
    assert "'verbatim'" not in repr(refusal.message)
    assert printable(str(refusal)) == str(refusal)


def test_a_damaged_file_is_read_and_written_back_or_else_refused_by_name():
    rng, records, mazes = random.Random(1), 0, 0
    for _ in range(2500):
        content = mutated(rng.choice(SAMPLES), rng)
        try:
            if b"size" in content:
                maze = read_maze(content)
                assert read_maze(maze.dumps()).to_data() == maze.to_data()
                mazes += 1
            else:
                reading = read_record(content)
                for text in (reading.record.dumps(), TypedRecord(reading).dumps(reading.record)):
                    assert read_record(text).record == reading.record
                records += 1
        except InputError as refusal:
            assert_named(refusal)
    assert min(records, mazes) > 20


@pytest.mark.parametrize("game", [Shakin(4), UBuild(4)], ids=repr)
def test_damaged_notation_is_an_action_that_reads_back_or_else_a_notation_error(game):
    rng, start, actions = random.Random(2), game.start(), 0
    sound = [
        "roll RRG.. slide",
        "take green",
        "roll 4 wall",
        "move red large c2",
        "wall a2-a3 e5-f5",
        "claw red home",
    ]
    for _ in range(5000):
        try:
            action = start.read(mutated(rng.choice(sound).encode(), rng).decode(errors="surrogateescape"))
        except NotationError as refusal:
            assert_named(refusal)
        else:
            assert start.read(str(action)).code == action.code
            actions += 1
    assert actions > 50


def work(content):
    """Calls made. Normalising a text counts for the square of its length, which is its worst case."""
    calls, normalize = 0, unicodedata.normalize

    def count(frame, event, argument):
        nonlocal calls
        calls += 1

    def measured(form, text):
        nonlocal calls
        calls += len(text) ** 2 // LONGEST
        return normalize(form, text)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(unicodedata, "normalize", measured)
        for read in (read_record, read_maze):
            sys.setprofile(count)
            with suppress(InputError):
                read(content)
            sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    "frame",
    [
        *("X", 'game = "X"\nturns = []', 'game = "ubuild"\nturns = ["X"]', 'game = "shakin"\nturns = ["X"]'),
        *('game = "ubuild"\nturns = []\n"X" = 1', 'game = "ubuild"\nturns = []\n[options]\n"X" = 1'),
        *("game = \u201cubuild\u201d\nturns = [X]", '# Play it with X\nsize = "X"'),
    ],
)
def test_four_times_the_text_is_at_most_about_four_times_the_work(frame):
    for unit in ["\u0301\u0316", "roll,", "\u201ca\u201d ", "\\\\", "a.", "9", "#\n"]:
        small, large = (
            work(frame.replace("X", unit * (size // len(unit))).encode()) for size in (1500, 6000)
        )
        assert large < 4.5 * small, unit


def test_no_pattern_is_possessive_or_atomic():
    """Both are faulty before Python 3.11.5."""
    faulty = re.compile(r"[*+?]\+|\(\?>")
    assert faulty.search('"[^"]*+"')
    files = [
        path
        for path in Path(sorrybox.__file__).parent.rglob("*.py")
        if "import re\n" in path.read_text("utf-8")
    ]
    assert files
    assert [path.name for path in files if faulty.search(path.read_text("utf-8"))] == []
