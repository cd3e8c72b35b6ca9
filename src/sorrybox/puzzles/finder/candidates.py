"""Making a puzzle of a position. Each function proves its answer by a full search, or gives nothing."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from sorrybox.coach.tricks import BLOCKS, TRICKS, tricks_in
from sorrybox.coach.what_if import changed
from sorrybox.games.base import State
from sorrybox.games.colors import NOBODY
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.layout import RED_FACES, Red
from sorrybox.games.ubuild.rules import is_frozen
from sorrybox.games.ubuild.squares import read_slot
from sorrybox.games.ubuild.turn import place_wall
from sorrybox.puzzles.search import (
    ALL_HOME,
    THROWS,
    Ways,
    color_to_move,
    pawns_home,
    played_out,
    ways_home,
    winning_rolls,
)

# With more answers than this, a puzzle solves itself.
_MOST_LINES = 200
_MOST_GAPS = 2
# A rival with fewer winning rolls is no threat worth a puzzle.
_THREAT = THROWS // 6
_PIPS = range(1, 7)
# A race has one WALL roll at most, and no more pips than a player can plan for.
_RACE_FACES = ("wall", "claw", "claw", "ignore")
_RACE_PIPS = 10
# A hard win is rare and quick to look for, so every position is tried for one. These kinds take longer.
_SHARE_TRIED = {"rescue": 0.05, "race": 0.016, "block": 0.1, "claw": 0.03}
_STOPPING = (*BLOCKS, "freeze", "claw_helps")
# A wall that a racer lifts may land in a rival's way, but that is no part of the answer.
_RACING = tuple(trick for trick in TRICKS if trick not in _STOPPING)
# The board's lit spaces do these for the player. Only in a race must a bump be planned.
_NO_IDEA_IN_A_TURN = ("through_walls", "own_door", "bump")
_NO_IDEA_IN_A_RACE = ("through_walls", "own_door", "large_last")


class Candidate(NamedTuple):
    kind: str
    start: State
    goal: dict[str, Any]
    solution: list[str]
    ideas: list[str]  # the tricks that every answer leans on, the most telling first
    chance: float  # of solving it by choosing at random


def candidates(state: State, rng: random.Random) -> Iterator[Candidate]:
    position, color = state.position, color_to_move(state)
    home, tagged = pawns_home(state, color), position["tagged"][color]
    # Frozen pawns are rare, and the only way to a thaw.
    frozen = state.phase == Phase.ROLL and tagged and is_frozen(position, color)

    def tried(kind: str) -> bool:
        return rng.random() < _SHARE_TRIED[kind] * (2 if frozen else 1)

    if state.phase == Phase.ROLL:
        # With no pip to spare, every thaw would have to be a stepping stone as well.
        spare = rng.randrange(2) if frozen else 0
        for face in RED_FACES if tagged and not frozen else ():
            yield from _one_turn("win", state, ALL_HOME, face)
        if home < 2 and tried("rescue"):
            yield from _one_turn("rescue", state, home + 1, rng.choice(RED_FACES), spare)
        if tried("race"):
            yield from _race(state, rng, spare)
    elif state.phase == Phase.PLAY and not position["red_played"] and position["red"] != Red.IGNORE:
        kind = "block" if position["red"] == Red.WALL else "claw"
        if not state.view()["pips"] and tried(kind):
            yield from _stop(kind, state)


def _one_turn(kind: str, state: State, goal: int, face: str, spare: int = 0) -> Iterator[Candidate]:
    """With the smallest roll that will do, and `spare` pips more."""
    for pips in _PIPS:
        rolled = state.apply(f"roll {pips} {face}")
        if (ways := ways_home(rolled, (), goal)).chance and (spare := spare - 1) < 0:
            yield from _from_ways(kind, rolled, ways, [], {"pawns_home": goal})
            return


def _race(state: State, rng: random.Random, spare: int) -> Iterator[Candidate]:
    """Over two or three turns, all of them needed."""
    faces = rng.sample(_RACE_FACES, rng.choice((2, 2, 3)))
    pips = [1] * len(faces)
    # A search that fails is far quicker than one with pips to spare, so the rolls grow until they will do.
    for turn in rng.sample(range(len(faces)), _RACE_PIPS - len(faces), counts=[len(_PIPS) - 1] * len(faces)):
        pips[turn] += 1
        first, *rolls = (f"roll {blue} {red}" for blue, red in zip(pips, faces, strict=True))
        start = state.apply(first)
        if (ways := ways_home(start, rolls)).chance and (spare := spare - 1) < 0:
            if not ways_home(start, rolls[:-1]).chance:
                yield from _from_ways("race", start, ways, rolls, {"pawns_home": ALL_HOME, "rolls": rolls})
            return


def _from_ways(
    kind: str, start: State, ways: Ways, rolls: Sequence[str], goal: dict[str, Any]
) -> Iterator[Candidate]:
    lines = sorted(islice(ways.lines(), _MOST_LINES + 1), key=len)
    # The board lights every move, so a puzzle of one move shows its own answer.
    if len(lines) > _MOST_LINES or len(lines[0]) < 2:
        return
    solution = played_out(start, rolls, lines[0])
    needs = _needed(start, (played_out(start, rolls, line) for line in lines), _RACING)
    ideas = [trick for trick in needs if trick not in (_NO_IDEA_IN_A_RACE if rolls else _NO_IDEA_IN_A_TURN)]
    if solution and ideas:
        yield Candidate(kind, start, goal, solution, ideas, ways.chance)


def _stop(kind: str, state: State) -> Iterator[Candidate]:
    """The pawns have moved, and the red die is to leave the next player the fewest winning rolls."""
    threat = _threat(state, ["end"])
    if threat < (_THREAT if kind == "block" else 1) or state.position["color"] == NOBODY:
        return
    options = _best_walls(state, threat) if kind == "block" else _claws(state)
    fewest = min(options.values(), default=threat)
    best = [list(line) for line, left in options.items() if left == fewest]
    if not 0 < len({line[0].split()[-1] for line in best}) <= _MOST_GAPS:
        return

    def makes_the_difference(trick: str) -> bool:
        if trick in BLOCKS:
            # A second wall must stop a roll that lifts one, and any other wall a roll that can't.
            face = "wall" if trick == "double_wall" else "claw"
            return all(_threat(state, line, face) < _threat(state, ["end"], face) for line in best)
        return fewest == 0 if trick == "freeze" else max(options.values()) > threat

    if idea := next(filter(makes_the_difference, _needed(state, best, _STOPPING)), None):
        goal, chance = {"winning_rolls": fewest, "before": threat}, len(best) / len(state.legal_actions())
        yield Candidate(kind, state, goal, best[0], [idea], chance)


def _claws(state: State) -> dict[tuple[str, ...], int]:
    lines = [(str(claw), "held", "end") for claw in state.legal_actions() if claw != "end"]
    return {line: _threat(state, line) for line in [("end",), *lines]}


def _best_walls(state: State, threat: int) -> dict[tuple[str, ...], int]:
    """Wall moves that lessen the threat, among them all the best.

    Lifting a wall can only help the rival, so no wall does better in a gap than a spare one would.
    """
    choices, at_best, found = state.choices(), {}, dict[tuple[str, ...], int]()
    for gap in choices["slots"]:
        place_wall(position := state.draft(), read_slot(gap))
        at_best[gap] = _threat(changed(state, position), ["end"])
    for gap in sorted(at_best, key=at_best.__getitem__):
        if at_best[gap] > min([threat - 1, *found.values()]):
            break
        lines = [(f"wall {wall} {gap}", "end") for wall in choices["walls"]]
        found |= {line: left for line in lines if (left := _threat(state, line)) < threat}
    return found


def _threat(state: State, line: Sequence[str], face: str = "") -> int:
    """The next player's winning rolls after `line`, or those of them with one red face."""
    for action in line:
        if (state := state.apply(action)).is_over:
            return THROWS
    return sum(ways for roll, ways in winning_rolls(state).items() if roll.endswith(face))


def _needed(start: State, answers: Iterable[list[str] | None], among: Sequence[str]) -> list[str]:
    """The tricks that are in all the answers."""
    needs = list(among)
    for answer in filter(None, answers):
        if not (needs := tricks_in(start, answer, needs)):
            break
    return needs
