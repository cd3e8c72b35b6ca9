"""Whether an attempt meets a puzzle's goal. The goal alone decides, so every right answer is accepted."""

from collections.abc import Sequence
from typing import NamedTuple

from sorrybox.games.base import State, after
from sorrybox.games.colors import NOBODY
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.rules import is_frozen
from sorrybox.puzzles.puzzle import Puzzle
from sorrybox.puzzles.search import ALL_HOME, THROWS, color_to_move, pawns_home, winning_line, winning_rolls
from sorrybox.support.messages import Message, message


class Verdict(NamedTuple):
    solved: bool
    words: Message
    punishment: tuple[str, ...] = ()  # a rival's turn that shows what a wrong answer allows


def goal_of(puzzle: Puzzle) -> Message:
    if "winning_rolls" in puzzle.goal:
        facts = {"before": puzzle.goal["before"], "best": puzzle.goal["winning_rolls"], "throws": THROWS}
        return message(f"puzzle.goal.{puzzle.kind}", seat=_rival(puzzle), **facts)
    if puzzle.kind == "rescue" and puzzle.goal["pawns_home"] > 1:
        return message("puzzle.goal.rescue_last")
    return message(f"puzzle.goal.{puzzle.kind}", turns=len(puzzle.rolls) + 1)


def verdict(puzzle: Puzzle, state: State, turns_ended: int) -> Verdict | None:
    """None while the attempt goes on."""
    if "winning_rolls" in puzzle.goal:
        return _on_threat(puzzle, state) if turns_ended or state.is_over else None
    color, goal = color_to_move(puzzle.start), puzzle.goal["pawns_home"]
    if pawns_home(state, color) >= goal:
        return Verdict(True, message("puzzle.right.all_home" if goal == ALL_HOME else "puzzle.right.rescued"))
    if state.is_over:
        return Verdict(False, message("puzzle.wrong.gift", seat=state.winner))
    if turns_ended + _has_moved_all_it_can(state) <= len(puzzle.rolls):
        return None
    if not state.position["tagged"][color]:
        return Verdict(False, message("puzzle.wrong.asleep"))
    if is_frozen(state.position, color):
        return Verdict(False, message("puzzle.wrong.frozen"))
    if goal < ALL_HOME:
        return Verdict(False, message("puzzle.wrong.not_rescued"))
    return Verdict(False, message("puzzle.wrong.left_out", count=ALL_HOME - pawns_home(state, color)))


def _has_moved_all_it_can(state: State) -> bool:
    """What is left of such a turn brings no pawn Home, so a child is not asked to play it."""
    return state.phase == Phase.PLAY and state.position["color"] != NOBODY and not state.view()["pips"]


def _on_threat(puzzle: Puzzle, state: State) -> Verdict:
    if state.is_over:
        return Verdict(False, message("puzzle.wrong.gift", seat=state.winner))
    wins = winning_rolls(state)
    facts = {"seat": _rival(puzzle), "wins": sum(wins.values()), "throws": THROWS}
    if facts["wins"] <= puzzle.goal["winning_rolls"]:
        return Verdict(True, message("puzzle.right.fewest" if wins else "puzzle.right.stopped", **facts))
    words = message("puzzle.wrong.too_many", best=puzzle.goal["winning_rolls"], **facts)
    return Verdict(False, words, _win_that_could_be_stopped(puzzle, state, list(wins)))


def _win_that_could_be_stopped(puzzle: Puzzle, state: State, rolls: Sequence[str]) -> tuple[str, ...]:
    unstoppable = winning_rolls(after(puzzle.start, puzzle.solution))
    turns = [(roll, *(winning_line(state.apply(roll)) or ())) for roll in rolls if roll not in unstoppable]
    return min(turns, key=len)


def _rival(puzzle: Puzzle) -> int:
    start = puzzle.start
    return ((start.player or 0) + 1) % start.game.players
