import random
from itertools import pairwise

import pytest

import sorrybox
from sorrybox import Shakin, UBuild
from sorrybox.bots.levels import LADDER
from sorrybox.bots.route_lengths import pawn_distance
from sorrybox.games.ubuild.layout import HOME, MOVE, decode
from sorrybox.support.catalogue import english
from sorrybox.tables.seating import HOST, Seat, Seating
from sorrybox.tournaments.match import Match
from sorrybox.tournaments.simulation import simulate
from tests.bots.test_simple_bots import choices
from tests.games.mazes import open_maze, random_game
from tests.games.scenes import play

COMPILED = LADDER[:-1]


def decisions(game, bot, seed):
    """Each decision of a game between copies of a bot, and what it chose."""
    state = game.start()
    for action in Match(game, (bot,) * game.players, seed, max_turns=80).play_in_python(0)[2]:
        if not state.is_chance:
            yield state, action
        state = state.apply(action)


def can_win_on_foot(state):
    arrivals = [a for a in state.legal_actions() if a.startswith("move") and a.endswith(("home", "sorry"))]
    return state.is_over or any(can_win_on_foot(state.apply(action)) for action in arrivals)


@pytest.mark.parametrize(("lower", "higher"), [*pairwise(COMPILED), ("level1", "easy")])
def test_each_level_beats_the_one_below_but_not_always(lower, higher):
    tally = simulate(Match(UBuild(), (higher, lower), seed=1, rotate=True), 2000)
    assert 0.56 <= tally.wins[0] / 2000 <= 0.75


@pytest.mark.parametrize("level", COMPILED)
def test_levels_finish_in_any_maze_and_behind_any_walls(level):
    around = open_maze(
        "a1-a2", "a1-a2", "a1-b1", "b1-b2", "b1-c1", "f5-f6", "f5-f6", "e6-f6", "e5-e6", "d6-e6"
    )
    walled = [UBuild(maze=around, red_die=[face], blue_die=[1]) for face in ("wall", "ignore")]
    for seed, game in enumerate([*walled, *(random_game(random.Random(seed)) for seed in range(60))]):
        assert simulate(Match(game, (level,) * game.players, seed), 5).capped == 0, game


@pytest.mark.parametrize("level", ["level1", "level2", "level4", "level7"])
def test_no_level_walks_backwards_wastes_a_roll_or_passes_up_a_win_or_a_tag(level):
    wins = tags = 0
    for seed in range(40):
        game = random_game(random.Random(seed)) if seed % 2 else UBuild(2 + seed % 3)
        for state, action in decisions(game, level, seed):
            after, position = state.apply(action), state.position
            if can_win_on_foot(state):
                wins += 1
                assert can_win_on_foot(after), (state.code, action)
            elif tagging := [
                each
                for each in state.legal_actions()
                if each.startswith("move") and sum(state.apply(each).position.tagged) > sum(position.tagged)
            ]:
                tags += 1
                assert action in tagging, (state.code, action)
            kind, color, pawn, _ = decode(action.code)
            if kind == MOVE and position.pawns[color, pawn] != HOME:
                way = [pawn_distance(game.board, each.position, color, pawn) for each in (state, after)]
                assert way[1] <= way[0] or action.endswith("sorry"), (state.code, action)
            if action == "end" and not any(position.spent):
                assert choices("easy", state, 1) == {"end"}, state.code
    assert min(wins, tags) > 30


def test_weak_levels_overlook_the_shortcut_the_bump_and_the_claw():
    shortcut = play(UBuild(), "roll 3 ignore")
    assert choices("level7", shortcut) <= choices("normal", shortcut)
    assert choices("level1", shortcut) == choices("normal", play(UBuild(), "roll 3 claw"))
    assert choices("level1", shortcut) != choices("level7", shortcut)

    game, wait = UBuild(blue_die=[1, 12]), "roll 1 claw; move yellow large e6"
    claw = play(game, "roll 12 ignore; move red large d5; end", wait)
    assert [choices(level, claw) for level in ("level1", "level4", "level7")] == [
        {"end"},
        {"end", "claw red home"},
        {"claw red home"},
    ]

    bumps = {
        level: sum(
            pawn_distance(state.game.board, state.position, color, pawn)
            - pawn_distance(state.game.board, state.apply(action).position, color, pawn)
            > state.details(action)["cost"]
            for seed in range(20)
            for state, action in decisions(UBuild(4, red_die=["wall", "claw", "claw"]), level, seed)
            for kind, color, pawn, space in [decode(action.code)]
            if kind == MOVE and space < HOME and state.position.pawns[color, pawn] != HOME
        )
        for level in ("level1", "level7")
    }
    assert bumps["level1"] < bumps["level7"] / 2


def test_level8_is_the_expert_and_in_shakin_higher_levels_rob_the_leader_more():
    games = [Match(UBuild(), (name, "level1"), seed=3).play_in_python(0)[2] for name in ("level8", "expert")]
    assert games[0] == games[1]
    state = play(Shakin(3), "roll R... blank", "roll BBB. blank", "roll .... sorry")
    robbed = [
        sum(sorrybox.bot(level, seed).choose(state) == "take blue" for seed in range(300))
        for level in ("level1", "level4", "level7")
    ]
    assert 120 < robbed[0] < 180 < robbed[1] < robbed[2] == 300


def test_a_game_is_the_same_compiled_or_not():
    match = Match(UBuild(3), ("level1", "level4", "level6"), seed=5)
    played = [match.play_in_python(number) for number in range(5)]
    assert match.play(0, 5).tolist() == [(end.winner, turns, len(actions)) for end, turns, actions in played]


def test_opponents_have_names_and_twins_are_told_apart():
    seats = Seat("red", holder=HOST, bot="level2"), Seat("blue", bot="level2"), Seat("green", bot="easy")
    seating = Seating((*seats, Seat("yellow", bot="level2")), {})
    assert [english(seat.name) for seat in seating.seats] == [
        "Red",
        "Blue Biscuit",
        "Green bot",
        "Yellow Biscuit",
    ]
    assert english(seating.with_seat(3, Seat("yellow")).seats[1].name) == "Biscuit"
