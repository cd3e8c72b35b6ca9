"""Red's Home is a1, with its door at a1-b1. White walls stand at a2-a3, b2-c2 and c1-c2."""

import pytest

from sorrybox import Shakin, UBuild
from sorrybox.coach.tricks import TRICKS, lesson_of, name_of, nudge_for, tricks_in
from sorrybox.support.catalogue import ENGLISH, catalogue

PASS = "end, roll 1 ignore, end"
WHITE = UBuild().start().view()["white"]


def tricks(red, line, yellow="home sorry sorry", tagged=("red", "yellow"), white=WHITE, **options):
    pawns = {
        color: dict(zip(("large", "small1", "small2"), spaces.split(), strict=True))
        for color, spaces in (("red", red), ("yellow", yellow))
    }
    state = UBuild(**options).arrange({"pawns": pawns, "tagged": list(tagged), "white": white})
    return tricks_in(state, line.replace("~", "move red ").split(", "))


@pytest.mark.parametrize(
    ("red", "yellow", "line", "found"),
    [
        ("b2 home home", "a2 sorry sorry", "roll 1 claw, ~large home", ["bump"]),
        ("b2 home home", "a2 sorry sorry", "roll 2 claw, ~large home", []),
        (
            "a2 b2 home",
            "e5 sorry sorry",
            "roll 2 wall, ~small1 home, ~large home",
            ["leapfrog", "bump", "large_last"],
        ),
        ("a2 b2 home", "e5 sorry sorry", "roll 3 wall, ~small1 home, ~large home", ["large_last"]),
        ("home b2 home", "e5 sorry sorry", "roll 3 wall, ~large a2, ~small1 home", ["thaw"]),
        (
            "home b2 home",
            "e5 sorry sorry",
            "roll 2 wall, ~large a2, ~small1 home",
            ["stepping_stone", "leapfrog", "thaw", "bump"],
        ),
        ("a3 home home", "e5 sorry sorry", "roll 2 ignore, ~large home", ["through_walls"]),
        ("a3 home home", "e5 sorry sorry", "roll 4 ignore, ~large home", []),
        ("b1 home home", "e5 sorry sorry", "roll 1 wall, ~large home", ["own_door"]),
        ("a3 home home", "e5 sorry sorry", "roll 2 wall, wall a2-a3 a5-b5, ~large home", ["lift"]),
        (
            "a3 home home",
            "e5 sorry sorry",
            f"roll 1 wall, wall a2-a3 a5-b5, {PASS}, roll 2 claw, ~large home",
            ["lift_early"],
        ),
        ("a3 home home", "e5 sorry sorry", "roll 1 wall, wall a2-a3 a5-b5, end", ["lift_early"]),
        (
            "a3 home home",
            "e5 sorry sorry",
            f"roll 1 wall, wall a2-a3 a5-b5, {PASS}, roll 4 claw, ~large home",
            [],
        ),
        ("a2 home home", "f5 home home", "roll 1 wall, wall c1-c2 f5-f6, end", ["long_way"]),
        ("a2 home home", "f5 e5 home", "roll 1 claw, claw yellow home", ["freeze"]),
        ("a2 home home", "f5 home home", "roll 1 claw, claw yellow sorry", ["claw_helps"]),
        ("a2 home home", "f5 home home", "roll 1 claw, claw yellow home", []),
    ],
)
def test_a_trick_is_named_only_if_the_line_leans_on_it(red, yellow, line, found):
    assert tricks(red, line, yellow) == found


def test_a_tag_is_a_trick_only_if_a_pawn_runs_on():
    tag = "roll 3 wall, ~large sorry"
    assert "tag_and_run" not in tricks("e4 sorry sorry", f"{tag}, end", tagged=())
    assert "tag_and_run" in tricks("e4 sorry sorry", f"{tag}, ~small1 d5", tagged=())


def test_walls_shut_the_only_way_and_then_double_it():
    def walled(*slots):
        return [*slots, *WHITE[len(slots) :]]

    line, yellow = "roll 1 wall, wall e2-e3 f5-f6, end", "f5 home home"
    assert tricks("a2 home home", line, yellow, white=walled("e6-f6"), barricades=True) == ["wall_in"]
    both = walled("e6-f6", "e5-e6", "f5-f6")
    line = "roll 1 wall, wall e2-e3 f5-f6, end"
    assert tricks("a2 home home", line, yellow, white=both, barricades=True) == ["double_wall"]


def test_small_pawns_share_their_pips_in_the_fast_game():
    line = "roll 3 wall, ~small1 home, ~small2 home"
    assert "bump" not in tricks("a2 b2 b3", line, fast=True)
    assert "bump" in tricks("a2 b2 b3", line)


def test_shakin_has_no_tricks():
    assert tricks_in(Shakin().start(), ["roll RR.. blank"]) == []


def test_every_trick_has_its_words():
    phrases = [
        catalogue(ENGLISH).say(words(trick)) for trick in TRICKS for words in (name_of, nudge_for, lesson_of)
    ]
    assert len(set(phrases)) == 3 * len(TRICKS)
    assert not [phrase for phrase in phrases if phrase.startswith("trick.")]
