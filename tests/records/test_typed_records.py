import re

import pytest

from sorrybox import Maze, Record, RecordError, Shakin, UBuild
from sorrybox.records.record import read_record

FIRST = ("roll 4 ignore", "move red large sorry", "end")
ACCENTS = "a" + "\u0301\u0316" * 60_000


def record(*turns, game="ubuild", more=""):
    return Record.parse(f"game = {game!r}\nturns = {list(turns)!r}\n{more}")


@pytest.mark.parametrize(
    "turn",
    [
        "Turn 1: roll 4, ignore walls, move red large to SORRY!, end turn",
        "1) roll 4 and ignore; move the red large pawn → sorry, end,",
    ],
)
def test_a_turn_may_be_typed_as_it_is_spoken(turn):
    assert record(turn).actions == FIRST


def test_commas_may_stand_between_the_dice_of_shakin():
    typed = record("roll R,R,.,., blank", "roll Y, ., ., ., sorry, take from red", game="Shakin' Sorry!")
    assert (typed.game, typed.actions) == (Shakin(), ("roll RR.. blank", "roll Y... sorry", "take red"))


def test_the_last_turn_stays_open_unless_its_writer_never_ends_one():
    assert record("roll 4 ignore; move red large sorry").actions == FIRST[:2]
    assert record("; ".join(FIRST), "roll 2 wall; move yellow large d6").actions[-1] != "end"
    assert record("; ".join(FIRST[:2]), "roll 2 wall").actions == (*FIRST, "roll 2 wall")


def test_an_end_that_goes_without_saying_must_still_be_legal():
    with pytest.raises(RecordError, match="turn 1, 'end': on the first turn"):
        record("roll 4 ignore", "roll 2 wall")


def test_numbers_and_switches_may_stand_in_quotes():
    typed = record(more='fast = "Yes"\n[options]\nblue_die = ["1", "12"]\nclaw_chance = "0,5"')
    assert typed.game == UBuild(fast=True, blue_die=[1, 12], claw_chance=0.5)


@pytest.mark.parametrize("more", ["fast = true\n[options]\nfast = false", "[options]\nturns = []"])
def test_a_key_in_two_places_is_refused(more):
    with pytest.raises(RecordError, match="given twice"):
        record(more=more)


@pytest.mark.parametrize(
    "names", ['"A" "B", "C"', "\u201cA\u201d \u201cB\u201d \u201cC\u201d", '"A"; "B" # b\n"C"']
)
def test_names_without_commas_are_not_run_together(names):
    assert record(more=f"names = [{names}]").names == ("A", "B", "C")


@pytest.mark.parametrize(
    ("name", "page"),
    [
        *((name, "cp1252") for name in ("Åsa", "Núñez", "Þórður", "João", "¿Quién?", "Mª José")),
        *((name, "cp1250") for name in ("Michał", "Bożena", "Joanna Wąs", "Šťastný")),
        *((name, "cp1251") for name in ("Сёма", "Олександр", "Юля")),
    ],
)
def test_a_code_page_is_told_from_the_names(name, page):
    reading = read_record(f'game = "shakin"\nturns = []\nnames = ["{name}", "Bo"]'.encode(page))
    assert (reading.record.names[0], len(reading.warnings)) == (name, 1)


def test_a_stray_byte_spoils_nothing_even_beside_a_sound_letter():
    content = 'game = "shakin"\nturns = []\nnames = ["Маша", "Zoë?"]'.encode().replace(b"?", b"\x85")
    assert read_record(content).record.names == ("Маша", "Zoë…")


@pytest.mark.parametrize(
    "more",
    [
        'dice_seed = "X"',
        '[options]\ncolors = ["X", "red"]',
        '[options]\nred_die = ["X"]',
        Maze.load("pocket")
        .dumps()
        .replace("Pocket", "X")
        .replace("\n[", "\n[maze.")
        .replace("format = 1", "[maze]"),
    ],
    ids=lambda more: more[:20],
)
def test_a_long_text_is_refused_for_its_length(more):
    with pytest.raises(RecordError, match=r"longer than \d+ characters"):
        record(more=more.replace("X", ACCENTS))


def test_a_long_name_is_kept_as_the_first_release_kept_it():
    assert record(more=f'names = ["{ACCENTS}", "Bo"]').names == (ACCENTS, "Bo")


def test_whatever_a_terminal_would_obey_is_written_as_an_escape():
    name = "a\x9b2J\u202e\u2028\x7f"
    maze = Maze.from_data(UBuild().maze.to_data() | {"name": name})
    written = Record(UBuild(maze=maze), names=[name, "Bo"]).dumps()
    assert re.fullmatch(r"[ -~\n]+", written + maze.dumps())
    assert Record.parse(written).names[0] == Maze.parse(maze.dumps()).name == name
