"""Proves a puzzle again, on the naive oracle. The engine only reads the position's code.

Every line is tried, with two savings. A wall is lifted off the board, and placed only once a line has won.
And a pawn moves once a turn, so in the last turn of a race Home only the moves that go Home or tag are tried.
"""

import copy
from collections import Counter
from itertools import product

from sorrybox import State
from tests.games import oracle

ALL = 3


class Board(oracle.UBuild):
    """With `without`, the rules are changed so that one trick doesn't work."""

    without = None
    homeward = False
    walked = frozenset()  # the pawns that have moved since the puzzle began

    @classmethod
    def at(cls, code):
        state = State.from_code(code)
        view, board = state.view(), cls(**state.game.options())
        board.pawns, board.white, board.tagged = view["pawns"], Counter(view["white"]), set(view["tagged"])
        board.had_first_turn = set(view["pawns"]) - set(view["first_turn"])
        board.player, board.roll, board.known = state.player, tuple(view["roll"].values()), {}
        turn = zip(("large", *oracle.SMALL), state.position["spent"], state.position["moved"], strict=True)
        board.turn = [(board.color, pawn, int(pips), not moved) for pawn, pips, moved in turn if pips]
        return board

    @property
    def color(self):
        return self.owned[self.player][0]

    def copy(self, **changes):
        board = copy.copy(self)
        board.pawns = {color: dict(pawns) for color, pawns in self.pawns.items()}
        board.turn, board.tagged = list(self.turn), set(self.tagged)
        board.had_first_turn = set(self.had_first_turn)
        vars(board).update(changes)
        return board

    def after(self, *actions):
        """None if one of them is not allowed."""
        board = self.copy(white=self.white.copy())
        for action in actions:
            due = {"roll": board.roll is None, "held": board.attempt}.get(action.split()[0])
            if board.winner is not None or not (due or action in board.legal()):
                return None
            board.play(action)
        return board

    def ends(self, color, pawn):
        places = tuple(space for pawns in self.pawns.values() for space in pawns.values())
        walls = self.roll[1] == "ignore" or frozenset(+self.white)
        key = (color, pawn, places, walls, color in self.tagged, self.without, self.walked)
        if key not in self.known:
            self.known[key] = self._ends(color, pawn)
        return {
            end: cost
            for end, cost in self.known[key].items()
            if cost <= self.roll[0] and (end in ("home", "sorry") or not self.homeward)
        }

    def _ends(self, color, pawn):
        """With the largest roll. A pawn that gives no bump is walked through as if it weren't there."""
        board = self.copy(roll=(6, self.roll[1]))
        if self.without == "thaw" and self.pawns[color][pawn] == "home":
            return {}
        hidden = {
            "bump": product(self.pawns, self.pawns[color]),
            "leapfrog": product([color], self.pawns[color]),
            "stepping_stone": product([color], self.walked),
        }.get(self.without, ())
        taken = set()
        for owner, other in set(hidden) - {(color, pawn)}:
            taken.add(self.pawns[owner][other])
            board.pawns[owner][other] = "sorry"
        ends = oracle.UBuild.ends(board, color, pawn)
        return {end: cost for end, cost in ends.items() if end not in taken - {"home", "sorry"}}

    def at_home(self, color):
        small = sum(self.pawns[color][pawn] == "home" for pawn in oracle.SMALL)
        return small + (small == 2 and self.pawns[color]["large"] == "home")


def lines(start, rolls=(), goal=ALL):
    """Ways for the player to get `goal` pawns Home. Of those that meet in a position, only one goes on."""
    color, seen = start.color, set()
    pending = [(start, tuple(rolls), ())]
    for board, rolls, line in pending:  # Breadth first, so the first is a shortest.
        if board.at_home(color) >= goal:
            yield line
            continue
        board.homeward = goal == ALL and not rolls
        for action, then in _choices(board, rolls):
            left = rolls[action == "end" :]
            spent = frozenset(entry if entry == "red" else (entry[1], entry[3]) for entry in then.turn)
            pips = sum(entry[2] for entry in then.turn if entry != "red")
            key = (*then.pawns[color].values(), color in then.tagged, frozenset(then.white), then.walked)
            if (key := (*key, spent, pips, len(left))) not in seen:
                seen.add(key)
                pending.append((then, left, (*line, action)))


def _choices(board, rolls):
    tagged_now = any(entry != "red" and entry[3] for entry in board.turn)
    for move in () if board.without == "tag_and_run" and tagged_now else board.moves():
        walked = board.walked | {move.split()[2]} if board.without == "stepping_stone" else board.walked
        then = board.copy()
        then.play(move)
        then.walked = walked
        yield move, then
    if board.roll[1] == "wall" and not board.turn and board.without not in ("lift", "lift_early"):
        for wall in +board.white:
            yield f"wall {wall}", board.copy(white=board.white - Counter([wall]), turn=["red"])
    if rolls:
        _, pips, face = rolls[0].split()
        yield "end", board.copy(roll=(int(pips), face), turn=[])


def can_win(board):
    """Within the turn. A lifted wall must also find a place."""
    for line in lines(board):
        if not line[0].startswith("wall"):
            return True
        free = (slot for slot in board.slots if not board.white[slot] and slot not in board.painted)
        whole = board.copy(homeward=False)
        if any(_plays(whole, f"{line[0]} {slot}", line[1:]) for slot in free):
            return True
    return False


def _plays(board, wall, moves):
    board = board.copy(white=board.white.copy(), homeward=True)
    board.play(wall)
    for move in moves:
        if move not in board.moves():
            return False
        board.play(move)
    return True


def winning_rolls(board, faces=("ignore", "claw", "wall"), enough=36):
    """Of the 36 that the usual dice have, counted until there are more than `enough`."""
    if board.winner is not None:
        return 36
    count = 0
    for face, pips in product(faces, range(6, 0, -1)):
        if count <= enough and can_win(board.copy(roll=(pips, face))):
            count += {"wall": 3, "claw": 2, "ignore": 1}[face]
    return count


def turns(board):
    """Every way to finish a turn, with a Claw that holds, and the board after it."""
    for action in board.legal():
        actions = (action, "held") if action.startswith("claw") else (action,)
        then = board.copy(white=board.white.copy())
        for each in actions:
            then.play(each)
        if action == "end" or then.winner is not None:
            yield actions, then
        else:
            yield from (((*actions, *rest), end) for rest, end in turns(then))


def faults(puzzle):
    """What is untrue of a puzzle, as `sorrybox puzzles --json` gives it."""
    start = Board.at(puzzle["position"])
    if not (end := start.after(*puzzle["solution"])):
        return ["the solution can't be played"]
    claims = (_of_stopping if "winning_rolls" in puzzle["goal"] else _of_racing)(puzzle, start, end)
    return [f"not so: {claim}" for claim, holds in claims if not holds]


def _of_racing(puzzle, start, end):
    goal, rolls, idea = puzzle["goal"]["pawns_home"], puzzle["goal"].get("rolls", []), puzzle["idea"]
    solution, rivals = puzzle["solution"], len(start.owned) - 1
    yield "the solution gets there", start.at_home(start.color) < goal <= end.at_home(start.color)
    thrown = [action for action in solution if action.startswith("roll") or action == "held"]
    yield (
        "its dice are the goal's",
        thrown[rivals :: rivals + 1] == rolls and len(thrown) == len(rolls) * (rivals + 1),
    )
    if rolls:
        yield "no fewer turns will do", not any(lines(start.copy(), rolls[:-1]))
    else:
        yield "the solution is a shortest", len(next(lines(start.copy(), (), goal), ())) == len(solution)
    if idea == "large_last":
        hasty = start.after(f"move {start.color} large home")
        yield "the large pawn could go first, and lose", hasty and not any(lines(hasty, rolls, goal))
    else:
        yield f"it takes {idea}", not any(lines(start.copy(without=idea), rolls, goal))


def _of_stopping(puzzle, start, end):
    fewest, idea, idle = puzzle["goal"]["winning_rolls"], puzzle["idea"], start.after("end")
    before = winning_rolls(idle)
    yield "the threat is as stated", before == puzzle["goal"]["before"]
    yield "the solution leaves the goal's rolls", winning_rolls(end) == fewest
    enough = fewest if puzzle["kind"] == "block" else 36
    left = [(actions, board, winning_rolls(board, enough=enough)) for actions, board in turns(start)]
    yield "nothing leaves fewer", min(count for _, _, count in left) == fewest
    best = [(actions, board) for actions, board, count in left if count == fewest]
    if idea == "claw_helps":
        yield "some Claw helps the rival", any(count > before for _, _, count in left)
    elif idea == "freeze":
        yield "it takes freeze", all(actions[0] == f"claw {idle.color} home" for actions, _ in best)
    else:
        faces = ["wall" if idea == "double_wall" else "claw"]
        most = 0 if idea == "wall_in" else winning_rolls(idle, faces) - 1
        yield f"it takes {idea}", all(winning_rolls(board, faces) <= most for _, board in best)
