import random
from dataclasses import replace

import pytest

from sorrybox import IllegalActionError, Record, Shakin, UBuild, bot
from sorrybox.records.dice import Dice, RepeatingDice, commitment
from sorrybox.tables.live_game import ROLL, LiveGame

SEED = "5e" * 32
CLAW = "claw yellow sorry"
# Red wins with its next move, in a maze that Yellow has changed.
NEARLY_WON = [
    *("roll 12 ignore", "move red large sorry", "move red small1 home", "end"),
    *("roll 12 wall", "wall a2-a3 e5-f5", "move yellow large e6", "end"),
    *("roll 12 ignore", "move red small2 home"),
]
WINNING_MOVE = "move red large home"

both_games = pytest.mark.parametrize("game", [Shakin(3), UBuild()], ids=lambda game: game.name)


def rolled(face, **options):
    return LiveGame(UBuild(blue_die=[3], red_die=[face], **options), Dice(SEED)).play(ROLL)


def played_out(live):
    """The game at every moment from here to its end."""
    player, moments = bot("normal", 1), [live]
    while not (state := live.state).is_over:
        moments.append(live := live.play(ROLL if state.is_chance else player.choose(state)))
    return moments


def actions(live):
    return [step.action for step in live.steps]


def broken_rule(attempt, *arguments, **options):
    with pytest.raises(IllegalActionError) as refusal:
        attempt(*arguments, **options)
    return refusal.value.rule


def test_playing_gives_a_new_game_and_leaves_the_old_one():
    before = rolled("wall")
    after = before.play("MOVE  red large B1")
    assert (actions(before), actions(after)) == (["roll 3 wall"], ["roll 3 wall", "move red large b1"])
    assert after.state == before.state.apply("move red large b1")


@both_games
def test_the_seed_is_kept_until_the_end_and_then_verifies_every_roll(game):
    *unfinished, end = played_out(LiveGame(game, Dice(SEED)))
    assert {(live.revealed_seed, live.record().dice_seed) for live in unfinished} == {(None, None)}
    assert SEED not in repr(unfinished[-1])
    record = Record.parse(end.record().dumps())
    assert commitment(record.dice_seed) == unfinished[0].dice.commitment
    assert record.states()[-1] == end.state


@both_games
def test_each_roll_begins_a_turn_and_the_last_turn_stays(game):
    for live in played_out(LiveGame(game, Dice(SEED))):
        rolls = sum(action.startswith(ROLL) for action in actions(live))
        assert live.turn == rolls + live.state.is_chance


def test_the_dice_are_thrown_once_a_turn_and_never_chosen():
    start = LiveGame(UBuild())
    assert broken_rule(start.play, "roll 6 ignore") == "own_dice"
    assert broken_rule(start.play, "end") == "roll_first"
    assert broken_rule(start.play(ROLL).play, ROLL) == "already_rolled"
    assert (start.throws_offered(), start.play(ROLL).throws_offered()) == ([ROLL], [])


def test_nothing_is_played_or_taken_back_after_the_end():
    end = LiveGame(UBuild(blue_die=[12])).extended(NEARLY_WON).play(WINNING_MOVE)
    assert (broken_rule(end.play, ROLL), broken_rule(end.undo)) == ("game_over", "undo")


def test_the_claws_grip_is_left_to_chance_unless_it_is_played_by_skill():
    live = rolled("claw")
    assert actions(live.play(CLAW))[1:] in ([CLAW, "held"], [CLAW, "dropped"])
    waiting = live.play(CLAW, by_skill=True)
    assert set(waiting.throws_offered(by_skill=True)) == {"held", "dropped", ROLL}
    assert actions(waiting.play("held", by_skill=True))[-1] == "held"
    assert waiting.play(ROLL, by_skill=True) == live.play(CLAW)
    assert (
        broken_rule(waiting.play, "held") == broken_rule(waiting.play, "end", by_skill=True) == "grip_first"
    )


def test_a_claw_that_never_holds_needs_no_skill():
    assert actions(rolled("claw", claw_chance=0).play(CLAW, by_skill=True))[-1] == "dropped"


def test_undo_takes_back_one_action_at_a_time_as_far_as_the_roll():
    start = rolled("wall")
    walled = start.play("wall a2-a3 e5-f5")
    assert walled.play("move red large b1").undo() == walled
    assert walled.undo() == start
    assert (start.can_undo, broken_rule(start.undo)) == (False, "undo")


def test_the_end_of_a_turn_and_a_claw_attempt_stand():
    moved = rolled("claw").play("move red large b1")
    standing = [LiveGame(UBuild()), moved.play("end"), moved.play(CLAW), moved.play(CLAW, by_skill=True)]
    assert moved.can_undo
    assert not any(live.can_undo for live in standing)


def test_no_undo_or_other_choice_changes_the_next_roll():
    start = LiveGame(UBuild(red_die=["ignore"]), Dice(SEED)).play(ROLL)
    moves = [action for action in start.state.legal_actions() if action.startswith("move")]
    ways = [start.play(moves[0]), start.play(moves[0]).undo().play(moves[-1])]
    assert actions(ways[0]) != actions(ways[1])
    assert len({actions(live.play("end").play(ROLL))[-1] for live in ways}) == 1


def test_a_resumed_game_never_goes_on_from_a_seed_that_is_known():
    end = played_out(LiveGame(Shakin(), Dice(SEED)))[-1]
    assert LiveGame.resumed(end.record()) == end
    live = LiveGame.resumed(Record(end.game, actions(end)[:2], dice_seed=SEED))
    assert live.steps == end.steps[:2]
    assert live.dice.seed != SEED
    assert (live.dice.commitment, played_out(live)[-1].record().dice_seed) == (None, None)


def test_a_record_with_no_roll_yet_gets_dice_that_can_be_checked():
    dice = LiveGame.resumed(Record(Shakin(), dice_seed=SEED)).dice
    assert dice.commitment not in (None, commitment(SEED))


def test_repeating_dice_follow_from_their_number_and_claim_no_proof():
    end = played_out(LiveGame(Shakin(), RepeatingDice("7")))[-1]
    assert actions(end)[0] == Shakin().start().sample(random.Random("7 dice 0"))
    assert (end.dice.commitment, end.record().dice_seed) == (None, None)
    assert end.rematch() == LiveGame(Shakin(), RepeatingDice("8"))


def test_a_rematch_has_new_dice_and_the_leftover_maze_or_the_first_one():
    game = UBuild(blue_die=[12])
    end = replace(LiveGame.resumed(Record(game, NEARLY_WON)), dice=Dice(SEED, False)).play(WINNING_MOVE)
    again, leftover = end.rematch(), end.rematch(leftover=True)
    assert (again.game, again.steps, leftover.steps) == (game, (), ())
    assert leftover.game.maze == end.state.maze != game.maze
    assert leftover.rematch(leftover=True).rematch().game == game
    assert len({None, commitment(SEED), again.dice.commitment, leftover.dice.commitment}) == 4
