"""Games that begin from a position."""

import pickle
from pathlib import Path

import pytest

from sorrybox import Record, RecordError, Shakin, UBuild
from sorrybox.records import link
from sorrybox.tournaments.match import Match

GAME = UBuild()
AHEAD = GAME.arrange({"pawns": {"red": {"large": "sorry", "small1": "home"}}, "tagged": ["red"]}, 1)
STARTS = [
    AHEAD,
    AHEAD.apply("roll 3 wall"),
    AHEAD.apply("roll 3 claw").apply("claw red home"),
    Shakin(3).start().apply("roll RRB. blank"),
]


@pytest.mark.parametrize("start", STARTS)
def test_a_record_and_a_link_keep_their_start(start):
    game = start.game
    end, _, actions = Match(game, ("normal",) * game.players, 1, start=start).play_in_python(0)
    record = Record(game, actions, start=start)
    assert Record.parse(record.dumps()) == pickle.loads(pickle.dumps(record)) == record
    assert (record.states()[0], record.states()[-1]) == (start, end)
    players = (link.Player("human", ""),) * game.players
    sent = link.SentGame("00" * link.IDENTITY_BYTES, game, players, "chance", tuple(record.steps()), start)
    assert link.read(link.write(sent)) == sent


def test_only_a_record_that_needs_a_start_is_of_the_new_format():
    assert Record(GAME, start=GAME.start()).dumps() == Record(GAME).dumps()
    assert Record(GAME).dumps().startswith("format = 1\n")
    assert Record(GAME, start=AHEAD).dumps().startswith("format = 2\n")


def test_the_sample_of_format_2_opens_whole():
    file = Path(__file__).parents[1] / "data" / "record-format-2-ubuild.toml"
    record = Record.load(file)
    assert (record.start.view()["tagged"], record.start.player, len(record.actions)) == (["red"], 0, 3)
    assert record.dumps() == file.read_text()


def test_a_typed_record_needs_no_options_beside_a_code_and_forgives_its_line_breaks():
    start = UBuild(3, fast=True).start().apply("roll 5 wall").apply("move red large c2")
    broken = f"{start.code[:20]}\n  {start.code[20:]}"
    record = Record.parse(f'game = "ubuild"\nstart = """{broken}"""\nturns = ["end", "roll 1 claw"]')
    assert (record.game, record.start, record.states()[-1].player) == (start.game, start, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f'game = "shakin"\nstart = "{AHEAD.code}"', "start: this is a position of U-Build"),
        (f'game = "ubuild"\nstart = "{AHEAD.code}"\nfast = true', "start: .* differ from these: fast"),
        (f'game = "ubuild"\nstart = "{AHEAD.code[:-1]}"', "start: .*damaged"),
        ('game = "ubuild"\nstart = 3', "start: 3 is not a position code"),
    ],
)
def test_a_start_that_does_not_fit_is_refused(text, cause):
    with pytest.raises(RecordError, match=cause):
        Record.parse(f"{text}\nturns = []")


def test_a_start_must_be_a_state():
    with pytest.raises(TypeError, match="start takes a state"):
        Record(GAME, start=AHEAD.code)
