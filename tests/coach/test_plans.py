"""One cached search for the expert's turn, the hint and the bar."""

from collections import deque
from concurrent.futures import ThreadPoolExecutor

import pytest

from sorrybox import Shakin, UBuild, bot, win_chances
from sorrybox.bots.expert import ubuild_judge
from sorrybox.bots.expert.player import best_line, judge_of
from sorrybox.bots.expert.search import WIDE, Searcher
from sorrybox.coach import plans
from sorrybox.coach.hints import hint
from sorrybox.coach.review_report import reviewing
from sorrybox.games.phases import Phase
from sorrybox.support.jobs import finish
from tests.bots.games import decisions, played
from tests.games.scenes import play


@pytest.fixture(autouse=True)
def forget():
    plans._known.cache_clear()
    return plans._known.cache_clear


@pytest.fixture
def searches(monkeypatch):
    """The breadth of every search."""
    made, search = [], Searcher._search

    def counted(searcher, starts, blues, breadth):
        made.append(breadth)
        return search(searcher, starts, blues, breadth)

    monkeypatch.setattr(Searcher, "_search", counted)
    return made


def test_one_search_serves_the_bar_the_hint_and_every_action_of_the_experts_turn(searches):
    state = play(UBuild(), "roll 4 wall")
    bar = plans.chances(state)
    assert searches == [WIDE]
    line = [details["action"] for details in hint(state)["actions"]]
    assert len(line) > 2
    assert searches.count(WIDE) == 1
    searches.clear()
    for done, action in enumerate(line):
        assert plans.chances(state) == bar
        assert [details["action"] for details in hint(state)["actions"]] == line[done:]
        assert plans.choose("expert", state, seed=done) == action
        state = state.apply(action)
    assert state.is_chance
    assert searches == []


@pytest.mark.parametrize("game", [Shakin(3), UBuild(maze="pocket", red_die=["claw", "wall"])], ids=repr)
def test_a_first_answer_is_the_experts_own_in_any_state(game, forget):
    states = played(game, "normal").states()
    assert {Phase.TAKE, Phase.GRIP} & {state.phase for state in states}
    for state in states[-40:]:
        forget()
        assert plans.chances(state) == list(win_chances(state))
        if state.legal_actions():
            assert list(plans.plan_for(state).line) == best_line(state)


def test_what_must_be_repeatable_reads_no_plan():
    record = played(UBuild(maze="pocket"), "easy", max_turns=6)

    def answers():
        states = decisions(record)
        return finish(reviewing(record)), [(win_chances(each), bot("expert").choose(each)) for each in states]

    fresh = answers()
    for state in decisions(record):
        plans._known(state).plan = plans.Plan(("no action",), None)
    assert answers() == fresh


@pytest.mark.parametrize(("name", "game"), [("easy", UBuild()), ("random", UBuild()), ("expert", Shakin(4))])
def test_other_choices_are_the_seeded_bots(name, game):
    for seed, state in enumerate(decisions(played(game, "normal", max_turns=20))):
        assert plans.choose(name, state, seed) == bot(name, seed).choose(state)


def test_threads_that_ask_at_once_get_the_answers_of_one():
    steps = played(UBuild(), "normal", max_turns=6).steps()
    states = [step.after for step in steps if step.before.phase == Phase.ROLL] * 2
    with ThreadPoolExecutor(3) as threads:
        lines = [list(plan.line) for plan in threads.map(plans.plan_for, states)]
    assert lines == list(map(best_line, states))


def test_a_judge_is_lent_to_one_caller_at_a_time_and_then_used_again(monkeypatch):
    monkeypatch.setattr(ubuild_judge, "_idle", deque())
    with judge_of(UBuild()) as one, judge_of(UBuild()) as other:
        assert one is not other
    with judge_of(UBuild(3)) as third, judge_of(UBuild()) as again:
        assert third.game == UBuild(3)
        assert again is one
