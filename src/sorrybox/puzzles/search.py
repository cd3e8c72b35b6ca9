"""Every way to bring pawns Home with known rolls, while the rivals stand still.

Two facts keep a full search small. A wall never helps a pawn, so a lifted wall is left off the board until
`played_out` finds it a place. And a position is given up once even the best luck with walls and bumps would
leave too few pips.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

from sorrybox.coach.what_if import changed, lifted
from sorrybox.games.base import Game, State, after
from sorrybox.games.colors import COLORS
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.ubuild.layout import HOME, LARGE, RED_FACES, SMALL1, SMALL2, SORRY, Board
from sorrybox.games.ubuild.movement import all_slots, bare_slots, open_slots, squares_of
from sorrybox.games.ubuild.route_finder import Slots, flood
from sorrybox.games.ubuild.rules import may_move_wall, pips_left, wall_targets
from sorrybox.games.ubuild.squares import EAST, NORTH, SQUARES, slot_name, slots_in
from sorrybox.support.kernels import kernel

# The goal of getting all three pawns Home. A smaller goal is a number of small pawns.
ALL_HOME = 3
# How a rival stands still. Any roll would do.
PASS = ("roll 1 ignore", "end")
# The ways that the two usual dice can fall.
THROWS = 36

_LIFT = "lift "


class Ways(NamedTuple):
    """The ways to the goal from one position."""

    chance: float  # that a player who picks moves, walls to lift and `end` at random gets there
    onward: tuple[tuple[str, "Ways"], ...]  # each choice that leads there

    def lines(self) -> Iterator[tuple[str, ...]]:
        """For `played_out`."""
        if self.chance and not self.onward:
            yield ()
        for choice, ways in self.onward:
            yield from ((choice, *rest) for rest in ways.lines())


_THERE, _NONE = Ways(1, ()), Ways(0, ())


def color_to_move(state: State) -> int:
    return COLORS.index(state.game.colors[state.player or 0])


def pawns_home(state: State, color: int) -> int:
    """Its small pawns on Home, and the large one too if it came last."""
    large, *small = state.position["pawns"][color].tolist()
    return int(small.count(HOME) + (small == [HOME, HOME] and large == HOME))


def ways_home(state: State, rolls: Sequence[str] = (), goal: int = ALL_HOME) -> Ways:
    """From a state after its roll and before any move, with these `rolls` to come."""
    color, known = color_to_move(state), dict[tuple[State, int], Ways]()
    to_come = [roll.split() for roll in rolls]
    later_pips = [sum(int(pips) for _, pips, _ in to_come[turn:]) for turn in range(len(rolls) + 1)]
    later_faces = [{face for _, _, face in to_come[turn:]} for turn in range(len(rolls) + 1)]

    def ways(state: State, turn: int) -> Ways:
        if pawns_home(state, color) >= goal:
            return _THERE
        if (state, turn) not in known:
            pips = pips_left(state.game.board, state.position, LARGE) + later_pips[turn]
            hopeless = _fewest_pips(state, color, goal, len(rolls) - turn, later_faces[turn]) > pips
            known[state, turn] = _NONE if hopeless else explore(state, turn)
        return known[state, turn]

    def explore(state: State, turn: int) -> Ways:
        lifts, state = _lifts(state)
        moves = [str(action) for action in state.legal_actions() if action.startswith("move")]
        # Each pawn moves once a turn, so in the last turn any move but these leaves one out.
        last_chance = turn == len(rolls) and goal == ALL_HOME
        useful = [move for move in moves if not last_chance or move.endswith((" home", "large sorry"))]
        tried = [(choice, ways(then, turn)) for choice, then in lifts]
        tried += [(move, ways(state.apply(move), turn)) for move in useful]
        if turn < len(rolls):
            tried.append(("end", ways(next_turn(state, rolls[turn]), turn + 1)))
        onward = tuple(entry for entry in tried if entry[1].chance)
        return Ways(sum(found.chance for _, found in onward) / (len(lifts) + len(moves) + 1), onward)

    return ways(state, 0)


def played_out(state: State, rolls: Sequence[str], line: Sequence[str]) -> list[str] | None:
    """One of `Ways.lines` as real actions. None if its walls would be in the way wherever they went."""
    if not line:
        return []
    choice = line[0]
    if choice == "end":
        options, rolls = [_between_turns(state, rolls[0])], rolls[1:]
    elif choice.startswith(_LIFT):
        wall = choice.removeprefix(_LIFT)
        options = [[f"wall {wall} {slot}"] for slot in _far_from_home(state)]
    else:
        options = [[choice]]
    for actions in options:
        try:
            rest = played_out(after(state, actions), rolls, line[1:])
        except IllegalActionError:
            continue
        if rest is not None:
            return actions + rest
    return None


def winning_rolls(state: State) -> dict[str, int]:
    """The rolls with which the player to roll could win that turn, and how many ways each can fall."""
    outcomes, wins = state.chance_outcomes(), {}
    for face in RED_FACES:
        rolls = sorted(roll for roll in outcomes if roll.endswith(face))
        # More pips never hurt, so the first roll that wins settles the larger ones.
        for roll in dropwhile(lambda roll: winning_line(state.apply(roll)) is None, rolls):
            wins[str(roll)] = round(outcomes[roll] * THROWS)
    return wins


def winning_line(state: State) -> list[str] | None:
    """A shortest win within the turn, from a state after its roll."""
    lines = sorted(ways_home(state).lines(), key=len)
    return next(filter(None, (played_out(state, (), line) for line in lines)), None)


def next_turn(state: State, roll: str) -> State:
    return after(state, _between_turns(state, roll))


def _lifts(state: State) -> tuple[list[tuple[str, State]], State]:
    """The states with each wall lifted, and with none. To lift one after the moves gains nothing more."""
    if not may_move_wall(state.position):
        return [], state
    (position := state.draft())["red_played"] = True
    unlifted, walls = changed(state, position), slots_in(position["white"].tolist())
    return [(_LIFT + slot_name(slot), lifted(unlifted, slot)) for slot in walls], unlifted


def _between_turns(state: State, roll: str) -> list[str]:
    return ["end", *PASS * (state.game.players - 1), roll]


def _far_from_home(state: State) -> list[str]:
    """The slots with room for a wall, the least likely to be in the way first."""
    game, color, board = state.game, color_to_move(state), state.game.board
    room = slots_in(wall_targets(board, state.position, way) for way in (EAST, NORTH))
    room.sort(key=lambda slot: -_steps(game, color, all_slots(board), slot % SQUARES, HOME))
    return list(map(slot_name, room))


def _fewest_pips(state: State, color: int, goal: int, later_turns: int, later_faces: set[str]) -> int:
    """Never more than it takes: as if each move ended in a bump, and a WALL roll lifted every wall."""
    game, position = state.game, state.position
    if "ignore" in later_faces or RED_FACES[position["red"]] == "ignore":
        slots = all_slots(game.board)
    elif "wall" in later_faces or may_move_wall(position):
        slots = bare_slots(game.board, color)
    else:
        slots = open_slots(game.board, position, color)
    spaces = position["pawns"][color].tolist()
    moves = [later_turns + (not moved) for moved in position["moved"].tolist()]

    def pips(pawn: int, origin: int, to: int) -> int:
        steps = _steps(game, color, slots, origin, to)
        return SQUARES if steps and not moves[pawn] else max(steps - moves[pawn], (steps + 1) // 2)

    small = sorted(pips(pawn, spaces[pawn], HOME) for pawn in (SMALL1, SMALL2))
    waking = 0 if position["tagged"][color] else pips(LARGE, spaces[LARGE], SORRY)
    thawing = not waking and spaces[LARGE] == HOME
    if goal < ALL_HOME:
        return waking + thawing + sum(small[:goal])
    return waking + 2 * thawing + sum(small) + pips(LARGE, SORRY if waking else spaces[LARGE], HOME)


@lru_cache(1 << 14)
def _steps(game: Game, color: int, slots: Slots, origin: int, to: int) -> int:
    return _count_steps(game.board, color, slots, origin, to)


@kernel
def _count_steps(board: Board, color: int, slots: Slots, origin: int, to: int) -> int:
    goal = squares_of(board, color, to)
    reached, steps = flood(board, color, slots, squares_of(board, color, origin), goal, SQUARES, 0, None)
    return steps if reached & goal else SQUARES
