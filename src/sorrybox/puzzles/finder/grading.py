"""How hard a puzzle is: by a measure, and for a bot."""

from bisect import bisect
from math import log2

from sorrybox.bots import bot
from sorrybox.games.phases import Phase
from sorrybox.puzzles.judging import verdict
from sorrybox.puzzles.puzzle import Puzzle
from sorrybox.puzzles.search import next_turn

# How hard each trick is to see.
TRICK_POINTS = {
    "large_last": 0,
    "bump": 1,
    "lift": 1,
    "thaw": 1,
    "tag_and_run": 1,
    "leapfrog": 3,
    "stepping_stone": 2,
    "lift_early": 3,
    "freeze": 4,
    "claw_helps": 5,
    "wall_in": 5,
    "long_way": 7,
    "double_wall": 9,
}
_TURN_POINTS = 2
_BITS_A_POINT = 4
# Where grades 2 to 5 begin.
_GRADES_FROM = (5.2, 7, 9, 11)


def difficulty(choices: int, later_turns: int, ideas: list[str], chance: float) -> float:
    """`choices` are those of a shortest answer, and `chance` is that of finding one at random."""
    tricks = sum(TRICK_POINTS[trick] for trick in ideas)
    return round(choices + _TURN_POINTS * later_turns + tricks - log2(chance) / _BITS_A_POINT, 1)


def grade_of(difficulty: float) -> int:
    return bisect(_GRADES_FROM, difficulty) + 1


def solves(bot_name: str, puzzle: Puzzle, seed: int = 0) -> bool:
    """Whether the bot's own play meets the goal. It is told neither the goal nor the coming rolls."""
    player, state, turns = bot(bot_name, seed), puzzle.start, 0
    while not (found := verdict(puzzle, state, turns)):
        action = "held" if state.phase == Phase.GRIP else player.choose(state)
        goes_on = action == "end" and turns < len(puzzle.rolls)
        state = next_turn(state, puzzle.rolls[turns]) if goes_on else state.apply(action)
        turns += action == "end"
    return found.solved
