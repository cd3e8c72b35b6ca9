import hashlib
import hmac
import random
import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sorrybox import Record, RecordError, Shakin, UBuild
from sorrybox.records import dice
from sorrybox.tournaments.match import Match
from tests.games.mazes import random_game

DATA = Path(__file__).parents[1] / "data"
TYPED = """game = "ubuild"
names = ["Zoë", "Bo"]
turns = [
  "roll 3 wall; wall b2-c2 e5-e6; move red large c2; end",
  "roll 2 claw; move yellow large d6; claw red home; dropped; end",
]

[options]
players = 2
fast = true
"""
SEED = "0123456789abcdef" * 4


def curly(text, left="\u201c", right="\u201d"):
    return re.sub(r'"([^"]*)"', rf"{left}\1{right}", text)


AS_SAVED = {
    "bom": TYPED.encode("utf-8-sig"),
    "utf-16": TYPED.encode("utf-16"),
    "utf-16 without a mark": TYPED.encode("utf-16-be"),
    "windows-1252": curly(TYPED).replace("-", "\u2013").encode("cp1252"),
    "pasted with its fence": f"```toml\n{TYPED}```",
    "crlf": TYPED.replace("\n", "\r\n"),
    "cr": TYPED.replace("\n", "\r"),
    "german quotes": curly(TYPED, "\u201e", "\u201c"),
    "single curly quotes": curly(TYPED, "\u2018", "\u2019"),
    "half-corrected quotes": curly(TYPED, '"'),
    "non-breaking spaces": TYPED.replace(" ", "\u00a0"),
    "capitals": TYPED.upper().replace("ZOË", "Zoë").replace("BO", "Bo"),
    "slot backwards": TYPED.replace("b2-c2", "c2 - b2"),
    "stray semicolons": TYPED.replace('end"', 'end;"').replace("wall;", "wall;;").replace("= 2", "= 2;"),
    "a comment with a quote": '# Zoë\u2019s "game\n' + curly(TYPED),
}


@pytest.mark.parametrize("how", AS_SAVED)
def test_files_as_people_save_them_read_like_clean_ones(how):
    assert Record.parse(AS_SAVED[how]) == Record.parse(TYPED)


def test_curly_quotes_inside_a_name_are_kept():
    name = "Bo \u201cthe Ace\u201d O\u2019Hara"
    assert Record.parse(TYPED.replace("Bo", name)).names[1] == name
    assert Record.parse(curly(TYPED).replace("Bo", name)).names[1] == name


@given(st.text(max_size=30) | st.text("\"'\\[]{}#;\u201c\u201d\n. ", max_size=30))
def test_any_name_survives_a_round_trip(name):
    assert Record.parse(Record(Shakin(), names=[name, "Bo"]).dumps().encode()).names == (name, "Bo")


@pytest.mark.parametrize("seed", range(8))
def test_any_game_survives_a_round_trip_even_stopped_mid_turn(seed, tmp_path):
    game = random_game(random.Random(seed)) if seed else Shakin(3)
    *_, actions = Match(game, ("normal",) * game.players, seed, max_turns=30).play_in_python(0)
    record = Record(game, actions[: len(actions) - seed % 3], seats=["human"] * game.players)
    record.save(tmp_path / "game.toml")
    assert Record.load(tmp_path / "game.toml") == record
    assert [file.name for file in tmp_path.iterdir()] == ["game.toml"]


def test_a_written_record_spells_out_every_option_and_the_maze():
    written = tomllib.loads(Record.parse(TYPED).dumps())
    assert written["options"] | {"maze": written["maze"]} == UBuild(fast=True).options()
    assert (written["format"], written["turns"]) == (1, tomllib.loads(TYPED)["turns"])


@pytest.mark.parametrize(("game", "winner"), [("shakin", "Bo"), ("ubuild", "Bo")])
def test_format_1_opens_whole(game, winner):
    sample = DATA / f"record-format-1-{game}.toml"
    record = Record.load(sample)
    assert record.names[record.states()[-1].winner] == winner
    assert tomllib.loads(sample.read_text("utf-8")).items() <= tomllib.loads(record.dumps()).items()


def test_names_give_the_number_of_players_when_no_option_does():
    assert Record.parse('game = "shakin"\nturns = []\nnames = ["A", "B", "C"]').game.players == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TYPED.replace("names", "nmaes"), "unknown key 'nmaes'; did you mean 'names'?"),
        (TYPED.replace("fast", "baricades"), "options: unknown key 'baricades'; did you mean 'barricades'?"),
        (
            TYPED.replace("large d6", "small1 d6"),
            "turn 2, 'move yellow small1 d6': yellow's small pawns can't move",
        ),
        (TYPED.replace("c2; end", "c2; roll 2 claw"), "turn 1, 'roll 2 claw': red has already rolled"),
        (TYPED.replace("dropped", "droped"), "turn 2, 'droped': can't read"),
        (TYPED.replace("= 2", "= 3"), "names: the game is for 3 players, but this lists 2"),
        (TYPED + 'maze = "standard"', "its own [maze] table"),
        ('maze = "standard"\n' + TYPED, "maze: expected a table"),
        ("format = 3\n" + TYPED, "format 3 needs a newer Sorrybox"),
        ('game = "shakin"', "the key 'turns' is missing"),
        ('game = "shakin"\nturns = [4]', "turn 1: expected text"),
        ('game = "shakin"\nturns = ["roll', "not valid TOML"),
        ('game = "shakin"\nGame = "ubuild"\nturns = []', "given twice"),
        ('game = "shakin"\nturns = roll', "(at line 2, column 9): 'turns = roll'"),
        (b"", "empty"),
        (b"\x81\x8d\xff", "not a text file"),
        (b" " * (4 * 2**20 + 1), "larger than 4 MB"),
        ("turns = " + "[" * 100_000, "nested"),
        ("a." * 100_000 + "a = 1", "nested"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_record_names_the_file_the_place_and_the_cause(content, cause):
    with pytest.raises(RecordError, match=f"^game.toml: .*{re.escape(cause)}"):
        Record.parse(content, "game.toml")


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError("no space left")

    (tmp_path / "game.toml").write_text("before")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        Record(Shakin()).save(tmp_path / "game.toml")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["before"]


def test_seeded_dice_follow_the_documented_steps():
    def face(die):
        return int(hmac.new(SEED.encode(), f"7:{die}".encode(), hashlib.sha256).hexdigest(), 16) % 6

    red = ["wall", "wall", "wall", "claw", "claw", "ignore"]
    assert dice.throw(SEED, 7, UBuild().start()) == f"roll {face(0) + 1} {red[face(1)]}"
    regular, blue = (
        "".join("RBYG.."[face(die)] for die in range(4)),
        ["sorry", "slide", *["blank"] * 4][face(4)],
    )
    assert dice.throw(SEED, 7, Shakin().start()) == Shakin().start().read(f"roll {regular} {blue}")


def test_a_roll_that_does_not_follow_from_the_seed_is_refused():
    honest = dice.throw(SEED, 0, UBuild().start())
    assert Record.parse(Record(UBuild(), [honest], dice_seed=SEED).dumps()).dice_seed == SEED
    loaded = next(roll for roll in UBuild().start().chance_outcomes() if roll != honest)
    with pytest.raises(RecordError, match=f"turn 1: dice_seed gives '{honest}'"):
        Record.parse(Record(UBuild(), [loaded], dice_seed=SEED).dumps())
