"""The workshop's jobs, a slice at a time."""

import pytest

from sorrybox import UBuild
from sorrybox.support.jobs import finish
from sorrybox.workshop import balance, new_maze, tasks
from sorrybox.workshop.meter import Meter
from sorrybox.workshop.meter_report import report
from sorrybox.workshop.tasks import Tasks
from tests.workshop.mazes import GREEN_NEXT_DOOR, STANDARD


@pytest.fixture
def short_slices(monkeypatch):
    """Each ends at its job's first pause."""
    monkeypatch.setattr(tasks, "SLICE_SECONDS", 0)


@pytest.fixture
def long_slices(monkeypatch):
    monkeypatch.setattr(tasks, "SLICE_SECONDS", float("inf"))


def games_after(job):
    return finish(job)["result"]["games"]


def test_an_estimate_sharpens_whatever_the_maze_is_called_and_matches_the_terminals(short_slices):
    work, respelled = Tasks(), STANDARD | {"name": "Mine", "white": STANDARD["white"][::-1]}
    first, second = (finish(work.measure(UBuild(4, maze=maze))) for maze in (STANDARD, respelled))
    assert not first["done"]
    assert 0 < first["result"]["games"] < second["result"]["games"]
    assert second["result"] == report(finish(Meter(UBuild(4), 0).measure(second["result"]["games"])))
    assert games_after(work.measure(UBuild(2))) < second["result"]["games"]


def test_jobs_may_share_a_task_and_be_dropped_at_any_pause(long_slices):
    work, game = Tasks(), UBuild(4, maze=GREEN_NEXT_DOOR)
    one, other, dropped = (work.measure(game) for _ in range(3))
    shares = [next(job) for job in (one, other, dropped, one)]
    assert shares == sorted(set(shares))
    dropped.close()
    expected = {"done": True, "progress": 1, "result": report(finish(Meter(game, 0).measure()))}
    assert finish(other) == finish(one) == expected
    assert list(work.measure(game)) == []


def test_searches_come_in_slices_and_end_as_in_the_terminal(short_slices, monkeypatch):
    monkeypatch.setitem(new_maze._BUDGETS, 4, 20_000)
    work, answers = Tasks(), []
    while not (answer := finish(work.new_maze(4, 1)))["done"]:
        answers.append(answer)
    assert {each["result"] for each in answers} == {None}
    assert answers[0]["progress"] < answers[-1]["progress"]
    assert answer["result"] == finish(new_maze.new_maze(4, 1)).to_data()


def test_a_shared_answer_does_not_carry_the_first_askers_name(long_slices, monkeypatch):
    monkeypatch.setattr(balance, "GAMES", 100)
    game = UBuild(4, maze=GREEN_NEXT_DOOR | {"name": "Ada's secret"})
    assert finish(Tasks().balance(game))["result"]["maze"] == game.maze.to_data() | {"name": ""}


def test_a_job_that_raised_starts_again_for_whoever_shared_it(long_slices, monkeypatch):
    def failing(size, seed):
        yield 0.1
        yield 0.2
        raise ValueError("no maze")

    monkeypatch.setattr(tasks, "new_maze", failing)
    work = Tasks()
    one, other = work.new_maze(4, 1), work.new_maze(4, 1)
    assert (next(one), next(other)) == (0.1, 0.2)
    with pytest.raises(ValueError, match="no maze"):
        next(one)
    assert next(other) == 0.1


def test_the_task_that_was_asked_about_longest_ago_is_forgotten(short_slices, monkeypatch):
    monkeypatch.setattr(tasks, "_REMEMBERED", 2)
    work = Tasks()
    first = {players: games_after(work.measure(UBuild(players))) for players in (2, 3)}
    for players in (2, 4):
        finish(work.measure(UBuild(players)))
    assert games_after(work.measure(UBuild(2))) > first[2]
    assert games_after(work.measure(UBuild(3))) == first[3]
