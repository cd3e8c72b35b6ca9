from dataclasses import replace

import numpy as np
import pytest

from sorrybox import Shakin, UBuild
from sorrybox.support.intervals import wilson
from sorrybox.tournaments.batch import play_batch
from sorrybox.tournaments.match import Match
from sorrybox.tournaments.simulation import Tally, batches, simulate
from sorrybox.tournaments.workers import local_workers

MATCHES = [
    Match(Shakin(2), ("random", "normal"), 1),
    Match(Shakin(4), ("normal", "easy", "random", "normal"), 2, rotate=True, max_turns=12),
    Match(UBuild(), ("normal", "easy"), 3, rotate=True),
    Match(UBuild(3, barricades=True), ("random", "normal", "easy"), 4, rotate=True, max_turns=20),
    Match(UBuild(two_sets=True, fast=True), ("easy", "normal"), -5),
]
every_match = pytest.mark.parametrize("match", MATCHES, ids=lambda match: repr(match.game))


@every_match
def test_compiled_and_python_games_agree(match):
    assert match.play(5, 12).tolist() == play_batch(replace(match, recorded=True), 5, 12).results.tolist()


@every_match
def test_totals_are_those_of_the_games_one_by_one(match):
    games = [match.play(number, 1)[0] for number in range(101)]
    winners = [match.seating(number)[game.winner] for number, game in enumerate(games) if game.winner >= 0]
    tally = simulate(match, 101)
    assert tally.wins == [winners.count(entry) for entry in range(len(match.entries))]
    assert (tally.games, tally.capped) == (101, 101 - len(winners))
    assert (tally.turns, tally.steps) == (
        sum(game.turns for game in games),
        sum(game.steps for game in games),
    )
    assert tally.seconds > 0


@every_match
def test_threads_change_nothing_but_the_time(match):
    assert replace(simulate(match, 300, workers=3), seconds=0) == replace(simulate(match, 300), seconds=0)


def test_another_seed_plays_other_games():
    assert MATCHES[0].play(0, 20).tolist() != replace(MATCHES[0], seed=2).play(0, 20).tolist()


def test_rotation_takes_each_entry_through_every_seat():
    seatings = np.array([MATCHES[1].seating(number) for number in range(8, 12)])
    assert np.sort(seatings, axis=0).T.tolist() == [[0, 1, 2, 3]] * 4
    assert MATCHES[0].seating(1) == [0, 1]


def test_a_capped_game_is_never_won_and_has_exactly_the_caps_turns():
    tally = simulate(Match(UBuild(), ("random", "random"), 1, max_turns=3), 50)
    assert (tally.wins, tally.capped, tally.turns) == ([0, 0], 50, 150)


def test_batches_come_in_order_and_stay_bounded_however_long_the_run():
    tally, sizes = Tally([0, 0]), []
    with local_workers(MATCHES[:1], 2) as workers:
        for batch in batches(workers, MATCHES[0], range(10**15)):
            assert batch.first == sum(sizes) == tally.games
            sizes.append(len(batch.results))
            tally.add(MATCHES[0], batch)
            if tally.games > 400_000:
                break
    assert sizes[0] == 1
    assert 0 < min(sizes) <= max(sizes) <= 1 << 16
    assert replace(tally, seconds=0) == replace(simulate(MATCHES[0], sum(sizes)), seconds=0)


def test_a_plain_string_never_imports_a_bot():
    with pytest.raises(ValueError, match="is unknown"):
        simulate(Match(Shakin(), ("easy", "tests.cli.own_bots:anything"), 1), 1)


def test_wilsons_interval():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert wilson(0, 0) == (0, 1)
