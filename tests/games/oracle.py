"""A second, naive copy of the rules, in names and sets. It shares no code with the engine."""

from collections import Counter
from functools import cache

COLORS = ["red", "blue", "yellow", "green"]
SMALL = ["small1", "small2"]


@cache
def slot(one, other):
    return "-".join(sorted([one, other]))


@cache
def neighbours(square, size):
    file, rank = ord(square[0]) - ord("a"), int(square[1]) - 1
    around = [(file + 1, rank), (file - 1, rank), (file, rank + 1), (file, rank - 1)]
    return [f"{chr(ord('a') + f)}{r + 1}" for f, r in around if 0 <= f < size and 0 <= r < size]


def all_squares(size):
    return [f"{file}{rank}" for file in "abcdefgh"[:size] for rank in range(1, size + 1)]


def all_slots(size, sorry):
    return sorted({slot(a, b) for a in all_squares(size) if a not in sorry for b in neighbours(a, size)})


class Shakin:
    def __init__(self, colors):
        self.colors, self.player, self.winner, self.taking = colors, 0, None, False
        self.start, self.home = dict.fromkeys(colors, 4), dict.fromkeys(colors, 0)

    def victims(self):
        return [color for color in self.colors if color != self.colors[self.player] and self.home[color]]

    def legal(self):
        return [f"take {color}" for color in self.victims()] if self.taking else []

    def play(self, action):
        words = action.split()
        own, left = self.colors[self.player], self.colors[(self.player + 1) % len(self.colors)]
        if words[0] == "take":
            self.home[words[1]] -= 1
            self.start[own] += 1
        else:
            self.start[own] = 0
            for letter in words[1] if len(words) == 3 else "":
                color = {name[0].upper(): name for name in COLORS}.get(letter)
                if color == own:
                    self.home[own] += 1
                else:
                    self.start[own if color is None else color if color in self.colors else left] += 1
            if words[-1] == "slide" and self.home[own]:
                self.home[own] -= 1
                self.start[left] += 1
            if self.home[own] >= 4:
                self.winner, self.player = self.player, None
                return
        self.taking = words[-1] == "sorry" and bool(self.victims())
        if not self.taking:
            self.player = self.colors.index(left)

    def view(self):
        return {"start": self.start, "home": self.home}


class UBuild:
    def __init__(self, colors, maze, barricades, fast, two_sets, **_):
        self.maze, self.barricades, self.fast, self.two_sets = maze, barricades, fast, two_sets
        self.owned = [[c, COLORS[(COLORS.index(c) + 2) % 4]] if two_sets else [c] for c in colors]
        self.pawns = {
            c: {"large": "home", "small1": "sorry", "small2": "sorry"} for o in self.owned for c in o
        }
        self.white = Counter(maze["white"])
        self.painted = {wall: color for color in COLORS for wall in maze[color]["walls"]}
        self.homes = {maze[color]["home"]: color for color in COLORS}
        self.slots = all_slots(maze["size"], maze["sorry"])
        self.tagged, self.had_first_turn = set(), set()
        self.player, self.winner, self.roll, self.attempt = 0, None, None, None
        self.turn = []  # "red" for the red die, or (colour, pawn, cost, tagging) for a move

    def space(self, color, square):
        if square in self.homes:
            return "home" if self.homes[square] == color else None
        return "sorry" if square in self.maze["sorry"] else square

    def steps(self, color, space, leaving):
        squares = {"sorry": self.maze["sorry"], "home": [self.maze[color]["home"]]}.get(space, [space])
        for square in squares:
            for other in neighbours(square, self.maze["size"]):
                edge = slot(square, other)
                passable = self.roll[1] == "ignore" or not (
                    self.white[edge] or self.painted.get(edge, color) != color
                )
                first_exit = leaving and space == "home" and color not in self.had_first_turn
                allowed = passable and (not first_exit or self.painted.get(edge) == color)
                if allowed and self.space(color, other) not in (None, space):
                    yield self.space(color, other)

    def cost_of_turn(self, moves):
        spent = Counter()
        for _, pawn, cost, _ in moves:
            spent[pawn] += cost
        return spent["large"] + (max if self.fast else sum)([spent["small1"], spent["small2"]])

    def ends(self, color, pawn):
        origin, costs = self.pawns[color][pawn], {}
        taken = {space for spaces in self.pawns.values() for space in spaces.values()} - {"home", "sorry"}
        stop = "home" if pawn != "large" else None if color in self.tagged else "sorry"
        walking = {origin}
        for cost in range(1, self.roll[0] + 1):
            walking = {
                to for at in walking if cost == 1 or at != stop for to in self.steps(color, at, cost == 1)
            }
            walking.discard(origin)
            for at in walking:
                for end in self.steps(color, at, False) if at in taken else [at]:
                    if end not in taken and end != origin:
                        costs.setdefault(end, cost)
        return costs

    def moves(self):
        made = [entry for entry in self.turn if entry != "red"]
        if "red" in self.turn[1:]:
            return {}
        found = {}
        for color in [made[0][0]] if made else self.owned[self.player]:
            for pawn, space in self.pawns[color].items():
                waiting = color not in self.tagged or self.pawns[color]["large"] == "home" or space == "home"
                if (pawn in SMALL and waiting) or any(p == pawn and not tagging for _, p, _, tagging in made):
                    continue
                for end, cost in self.ends(color, pawn).items():
                    if self.cost_of_turn([*made, (color, pawn, cost, False)]) <= self.roll[0]:
                        found[f"move {color} {pawn} {end}"] = cost
        return found

    def legal(self):
        if self.roll is None or self.attempt or self.winner is not None:
            return []
        actions, mine = list(self.moves()), self.owned[self.player]
        if not (
            actions and all(c not in self.had_first_turn and self.pawns[c]["large"] == "home" for c in mine)
        ):
            actions.append("end")
        if "red" not in self.turn and self.roll[1] == "wall":
            room = [s for s in self.slots if self.white[s] + (s in self.painted) <= self.barricades]
            actions += [
                f"wall {source} {target}" for source in +self.white for target in room if source != target
            ]
        if "red" not in self.turn and self.roll[1] == "claw":
            for color in set(self.pawns) - set(mine):
                actions += [
                    f"claw {color} {to}" for to in ("home", "sorry") if to != self.pawns[color]["large"]
                ]
        return actions

    def play(self, action):
        verb, *words = action.split()
        if verb == "roll":
            self.roll = (int(words[0]), words[1])
        elif verb == "move":
            color, pawn, end = words
            tagging = pawn == "large" and end == "sorry" and color not in self.tagged
            self.turn.append((color, pawn, self.moves()[action], tagging))
            self.pawns[color][pawn] = end
        elif verb == "wall":
            self.white.update({words[0]: -1, words[1]: 1})
            self.turn.append("red")
        elif verb == "claw":
            self.attempt = words
            self.turn.append("red")
        elif verb == "end":
            moved = {entry[0] for entry in self.turn if entry != "red"}
            self.had_first_turn |= moved if self.two_sets else set(self.owned[self.player])
            self.player, self.roll, self.turn = (self.player + 1) % len(self.owned), None, []
        else:
            if verb == "held":
                self.pawns[self.attempt[0]]["large"] = self.attempt[1]
            self.attempt = None
        self.tagged |= {color for color, spaces in self.pawns.items() if spaces["large"] == "sorry"}
        for seat, colors in enumerate(self.owned):
            if all(space == "home" for color in colors for space in self.pawns[color].values()):
                self.winner, self.player = seat, None

    def view(self):
        return {"pawns": self.pawns, "white": sorted(self.white.elements()), "tagged": sorted(self.tagged)}
