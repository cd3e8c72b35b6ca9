"""Reads the coach's finished English, and holds every sentence to the naive oracle and the expert's judge.

It imports nothing from `sorrybox.coach`. A sentence that it can't read is a failure.
"""

import re
from collections import Counter
from functools import reduce
from math import inf

import numpy as np

from sorrybox import win_chances
from sorrybox.bots.expert.player import judge_of
from sorrybox.support.catalogue import read_phrases
from tests.bots.games import NAMES
from tests.coach import naive_ways as naive
from tests.coach.naive_ways import after, held, steps

PHRASES = read_phrases("en")
TRICKS = {text: key.split(".")[1] for key, text in PHRASES.items() if re.fullmatch(r"trick\.\w+\.name", key)}
# As docs/coach.md states it.
MISTAKE = {"shakin": 0.002, "ubuild": 0.02}

OWNER = r"(?P<owner>\w+)'s"
OWN = "the large pawn|a small pawn|each small pawn"
PAWN = rf"(?P<pawn>{OWN}|(?:one of |each of )?{OWNER} (?:large pawn|small pawns))"
VICTIM, SPARED, COUNT, OTHER = (rf"(?P<{name}>\w+)" for name in ("victim", "spared", "count", "other"))
SMALL_PAWNS = rf"(?:the|{OWNER}) small pawns"
TO = r"(?P<to>Home|to the SORRY! space|to [a-h]\d|\d+ steps?)"
CLAUSE, RISK = r"(?P<clause>.+?)(?P<held>, if the Claw holds)?\.", "one more wall"
MEASURES = {"steps": steps, "direct steps": naive.direct_steps, "walls": naive.walls_in_the_way}

# How often each kind of claim has been found true.
checked = Counter()


def holds(truth, kind, text):
    assert truth, f"{kind}: {text}"
    checked[kind] += 1


def sentences(text):
    return re.split(r"(?<=[.?!])(?<!SORRY!) (?=[A-Z])", text)


def read(text, patterns):
    """The name of the one pattern that a text fits, and its groups."""
    for name, pattern in patterns.items():
        if found := re.fullmatch(pattern, text):
            return name, found.groupdict()
    raise AssertionError(f"unreadable: {text}")


def notation(line):
    return [action["action"] for action in line["actions"]]


class Decision:
    """A position in which a player is to choose, on the oracle and in the engine."""

    def __init__(self, record, step):
        self.game, self.state = naive.position(record, step), record.states()[step]
        self.seat, self.options = self.game.player, record.game.options()

    def reached(self, line):
        return reduce(lambda state, action: state.apply(action), line, self.state)

    def glance(self, line):
        return win_chances(self.reached(line))[self.seat]

    def loss(self, line):
        """What a line does to everyone's chance, beside the expert's."""
        with judge_of(self.state.game) as judge:
            best, end = self.reached(judge.best_line(self.state)), self.reached(line)
            return np.zeros(end.game.players) if end == best else judge.worth(end) - judge.worth(best)

    def colors_of(self, owner):
        if owner is None:
            return self.game.owned[self.seat]
        return self.game.owned[NAMES.index(owner)] if owner in NAMES else [owner.lower()]

    # What to do

    def check_instructions(self, text, line):
        holds(
            naive.is_legal(self.game, line) and not after(self.game, line).legal(), "whole legal turn", line
        )
        told = []
        for sentence in sentences(text):
            kind, found = read(
                sentence,
                {
                    "color": r"Play with (?P<color>\w+)\.",
                    "moves": r"(?:Move|(?P<name>\w+) moves) (?P<steps>.+)\.",
                    "claw": rf"(?P<how>Use|Then use|Before you move, use) the Claw "
                    rf"to carry {OWNER} large pawn {TO}\.",
                    "tried": rf"(?P<name>\w+) tries to Claw {OWNER} (?:(?P<color>\w+) )?large pawn {TO}\.",
                    "take": r"(?:Take|(?P<name>\w+) takes) a die from (?P<victim>\w+)(?:'s HOME)?\.",
                    "end": r"(?:End|(?P<name>\w+) ends) the turn\.",
                },
            )
            assert found.get("name") in (None, NAMES[self.seat]), sentence
            if kind == "color":
                holds(f"move {found['color']}" in " ".join(line), "colour", sentence)
            elif kind == "moves":
                for step in found["steps"].split(", then "):
                    told.append(self._step(step, line, len(told)))
            elif kind == "take":
                told.append(f"take {self.game.colors[NAMES.index(found['victim'])]}")
            elif kind != "end":
                (color,) = [found["color"]] if found.get("color") else self.colors_of(found["owner"])
                told.append(f"claw {color} {_space(found['to'])}")
                if found.get("how") == "Before you move, use":
                    grips = [after(self.game, [*line, grip]) for grip in ("held", "dropped")]
                    holds(any(grip.moves() for grip in grips), "moves follow", sentence)
        holds(told == [action for action in line if action != "end"], "instruction", text)

    def _step(self, text, line, number):
        """The action at this place in the line, if the words fit it."""
        action, before = line[number], after(self.game, line[:number])
        if found := re.fullmatch(r"the wall(?: at (\S+) to (\S+))?", text):
            return f"wall {found[1]} {found[2]}" if found[1] else action.startswith("wall") and action
        who = r"the large pawn|the same pawn|the other small pawn|(?:a|the) small pawn"
        found = re.fullmatch(rf"({who})(?: on (\w+)| from the (SORRY)! space)? {TO}", text)
        assert found, f"unreadable: {text}"
        _, color, pawn, end = action.split()
        moved = [each.split()[2] for each in line[:number] if each.startswith("move")]
        is_pawn = {
            "the large pawn": pawn == "large",
            "the same pawn": moved[-1:] == [pawn],
            "the other small pawn": pawn != "large" and bool(set(moved) - {"large", pawn}),
        }.get(found[1], pawn != "large")
        stands = (found[2] or found[3] or before.pawns[color][pawn]).lower() == before.pawns[color][pawn]
        cost = re.match(r"\d+", found["to"])
        arrives = int(cost[0]) == before.moves()[action] if cost else _space(found["to"]) == end
        return is_pawn and stands and arrives and action

    # Why

    def check_advice(self, advice, loss=None, is_best=True):
        """`loss` is what the worse turn cost in a review; a hint's goes by the win-chance bar."""
        line, instead = notation(advice), advice["instead"]
        if is_best:
            holds(self.loss(line)[self.seat] > -MISTAKE["ubuild"], "as good as the expert's", line)
        for each in filter(None, [advice, instead]):
            self.check_instructions(each["what"], notation(each))
            self.check_instructions(each["caption"], notation(each))
        said = sentences(advice["why"]) + (sentences(instead["why"]) if instead else [])
        assert len(set(said)) == len(said), said
        assert not re.search(r"pawn [12](?! step)", " ".join([advice["what"], advice["caption"], *said]))
        assert advice["why"] == " ".join(point["text"] for point in advice["points"])
        if trick := advice["trick"] and TRICKS[advice["trick"]]:
            holds(naive.uses(trick, self.game, line), "trick", f"{trick} in {line}")
        for point in advice["points"]:
            if point["text"] != PHRASES.get(f"trick.{trick}.lesson"):
                self._check_routes(point["routes"], self._reason(point["text"], line, instead))
        if instead:
            loss = loss or self.glance(line) - self.glance(notation(instead))
            holds(loss > 0, "the other turn is worse", instead["what"])
            (point,) = instead["points"]
            assert point["text"] == instead["why"]
            self._check_routes(point["routes"], self._against(point["text"], notation(instead), line, loss))

    def _reason(self, sentence, line, instead):
        """Returns the ways that the sentence speaks of."""
        if line[0].startswith("take"):
            return self._take(sentence, line[0])
        start, end = self.game, after(self.game, line)
        plain = {
            "That wins the game!": end.winner == self.seat,
            "Nothing can save this game.": end.winner not in (None, self.seat),
            "That tags, and wakes the small pawns.": set(self.colors_of(None)) & end.tagged - start.tagged,
            "Once it is Home, a small pawn is safe for good.": re.search(r"small\d home", " ".join(line)),
            "There is nothing else to play.": len(start.legal()) == 1,
            # `check_advice` holds these three to the judge.
            "Nothing else helps.": line == ["end"],
            "That gives the best chances for the next rolls.": True,
            "That gives better chances for the next rolls.": instead,
        }
        if sentence in plain:
            holds(plain[sentence], "outcome", sentence)
            return []
        frames = {
            "lifted": r"With the wall moved, (?P<clause>.+)\.",
            "then": r"That way, (?P<clause>.+)\.",
            "slows": rf"This turn slows a rival down: (?!{RISK}){CLAUSE}",
            "trap": rf"This turn sets a trap: (?={RISK}){CLAUSE}",
        }
        frame, found = read(sentence, frames)
        if frame == "lifted":
            number = [action[:4] for action in line].index("wall")
            start, end = after(start, line[:number]), after(start, line[: number + 1])
        if frame in ("lifted", "then"):
            return self._clause(found["clause"], end, start, is_own=True, is_harm=False)
        assert bool(found["held"]) == bool(end.attempt), sentence
        return self._clause(found["clause"], held(end), start, is_own=False, is_harm=True)

    def _against(self, text, worse, better, loss):
        kinds = {
            "win": r"That misses the win\.",
            "loses": r"That loses the game\.",
            "odds": r"That wins about (?P<count>\d+) games? fewer out of 100\.",
            "little": r"That wins a little less often\.",
            "undoes": r"The Claw can undo the large pawn's steps, but never a small pawn's\.",
            "unused wall": r"That wastes a chance to put a wall in a rival's way\.",
            "unused claw": r"That wastes a chance to set a rival back with the Claw\.",
            "own": rf"That is (?:slower: (?!{RISK})|risky: (?={RISK}))(?P<clause>.+)\.",
            "rival": rf"That is better for a rival: {CLAUSE}",
        }
        kind, found = read(text, kinds)
        poor, good = after(self.game, worse), after(self.game, better)
        match kind:
            case "own":
                return self._clause(found["clause"], poor, good, is_own=True, is_harm=True)
            case "rival":
                assert bool(found["held"]) == bool(poor.attempt), text
                return self._clause(found["clause"], held(poor), held(good), is_own=False, is_harm=False)
            case "win":
                truth = good.winner == self.seat != poor.winner
            case "loses":
                truth = poor.winner not in (None, self.seat)
            case "odds" | "little":
                truth = round(100 * loss) == int(found.get("count", 0))
            case "undoes":
                more = self._spent(worse) - self._spent(better), self._spent(better) - self._spent(worse)
                truth = "claw" in self.options["red_die"] and more[0]["large"] and more[1]["small"]
            case "unused wall" | "unused claw":
                face = kind.split()[1]
                is_unused = face in " ".join(better) and face not in " ".join(worse)
                truth = is_unused and self._sets_a_rival_back(held(good), poor)
        holds(truth, f"why not: {kind}", text)
        return []

    def _sets_a_rival_back(self, now, other):
        def plight(game, color, pawn):
            measures = (steps, naive.walls_in_the_way, naive.direct_steps, naive.can_be_shut)
            return [naive.is_frozen(game, color), *(measure(game, color, pawn) for measure in measures)]

        return any(
            here > there
            for color in set(now.pawns) - set(self.colors_of(None))
            for pawn in now.pawns[color]
            for here, there in zip(plight(now, color, pawn), plight(other, color, pawn), strict=True)
        )

    def _spent(self, line):
        spent = Counter()
        for number, action in enumerate(line):
            if action.startswith("move"):
                spent[action.split()[2][:5]] += after(self.game, line[:number]).moves()[action]
        return spent

    def _take(self, sentence, take):
        kinds = {
            "only": r"Nobody else has a die to take\.",
            "toss-up": r"Taking from (?P<spared>\w+) is just as good\.",
            "home": rf"{VICTIM} has {COUNT} dice in HOME, and {SPARED} only {OTHER}\.",
            "start": rf"{VICTIM} has {COUNT} (?:die|dice) to roll, and {SPARED} has {OTHER}\.",
            "odds": r"Counting every way that the dice can fall, that beats taking from (?P<spared>\w+)\.",
        }
        kind, found = read(sentence, kinds)
        if kind == "only":
            holds(self.game.legal() == [take], "only victim", sentence)
            return []
        victim, spared = take.split()[1], self.game.colors[NAMES.index(found["spared"])]
        edge = self.glance([take]) - self.glance([f"take {spared}"])
        holds(abs(edge) < MISTAKE["shakin"] if kind == "toss-up" else edge > 0, "victim", sentence)
        if dice := self.game.view().get(kind):
            told = self.game.colors[NAMES.index(found["victim"])], int(found["count"]), int(found["other"])
            holds(told == (victim, dice[victim], dice[spared]), "dice", sentence)
        return []

    def _clause(self, text, now, other, *, is_own, is_harm):
        """What is said to hold `now`, and not in the `other` position; and whom that helps or hurts."""
        count, instead = r"(?P<count>\d+)", r"instead of (?P<other>\d+)"
        far = rf"(?:needs|is) {count} steps? (?:(?P<tag>to tag|from the SORRY! space)|from Home)"
        kinds = {
            "direct steps": rf"{PAWN} {far} with IGNORE WALLS, {instead}",
            "steps": rf"{PAWN} {far}(?: {instead})?",
            "walls": rf"{PAWN} is stuck behind {count} walls? {instead}",
            "home": rf"{PAWN} is Home",
            "shut in": rf"{PAWN} is shut in",
            "open": rf"{PAWN} has a way through",
            "exposed": rf"one more wall could shut {PAWN} in",
            "secure": rf"no single wall can shut {PAWN} in",
            "awake": rf"{SMALL_PAWNS} wake up",
            "asleep": rf"{SMALL_PAWNS} stay asleep",
            "frozen": rf"{SMALL_PAWNS} are frozen",
            "thawed": rf"{SMALL_PAWNS} are not frozen",
        }
        kind, found = read(text, kinds)
        (color,) = self.colors_of(found["owner"])
        holds((color in self.colors_of(None)) == is_own, "whose pawn", text)
        assert kind in MEASURES or is_harm == (kind in ("shut in", "exposed", "asleep", "frozen")), text
        if "pawn" not in found:
            test = naive.is_frozen if kind in ("frozen", "thawed") else lambda game, _: color in game.tagged
            holds(test(other, color) != test(now, color) == (kind in ("frozen", "awake")), kind, text)
            return []
        pawns = ["large"] if "large" in found["pawn"] else naive.SMALL
        true_of = [pawn for pawn in pawns if _is_true(kind, found, now, other, color, pawn, is_harm)]
        holds(true_of == pawns if "each" in found["pawn"] else true_of, kind, text)
        return [(now, other, color, pawn) for pawn in true_of]

    def _check_routes(self, routes, ways):
        def fits(route, now, other, color, pawn):
            shut_in = now.pawns[color][pawn] if steps(now, color, pawn) == inf else None
            drawn = [(now, route["after"]), (other, route["before"])]
            return (route["color"], route["pawn"], route["shut_in"]) == (color, pawn, shut_in) and all(
                naive.is_shortest_way(game, color, pawn, squares) for game, squares in drawn if squares
            )

        for route in routes:
            holds(any(fits(route, *way) for way in ways), "drawn route", route)

    def check_nudge(self, tip):
        line, text = notation(tip), tip["nudge"]["text"]
        assert not re.search(r"[a-h]\d|\d", text), f"gives a move away: {text}"
        for route in filter(lambda route: route["before"], tip["nudge"]["routes"]):
            self._check_routes([route], [(self.game, self.game, route["color"], route["pawn"])])
        if tip["trick"] and text == PHRASES[f"trick.{TRICKS[tip['trick']]}.nudge"]:
            return
        kinds = {
            "": r"You can win this turn! .*",
            r"move \w+ large": r"Start with your large pawn\. (?:(?P<tag>How .* SORRY! space)|Where .*)\?",
            r"move \w+ small": r"Start with a small pawn\. .*",
            "wall": r"Start with the red die\. .*",
            "claw": rf"Look at {OWNER} large pawn\. .*",
            "take": r"Look at the others' dice\. .*",
        }
        opening, found = read(text, kinds)
        holds(
            re.match(opening, line[0]) if opening else after(self.game, line).winner == self.seat,
            "nudge",
            text,
        )
        assert "owner" not in found or self.colors_of(found["owner"]) == [line[0].split()[1]], text
        assert not found.get("tag") or line[0].split()[1] not in self.game.tagged, text


def _space(to):
    return {"Home": "home", "to the SORRY! space": "sorry"}.get(to, to.removeprefix("to "))


def _is_true(kind, found, now, other, color, pawn, is_harm):
    here, there = steps(now, color, pawn), steps(other, color, pawn)
    if measure := MEASURES.get(kind):
        counts = measure(now, color, pawn), measure(other, color, pawn)
        told = int(found["count"]), int(found["other"]) if found["other"] else counts[1]
        goals = {naive.goal(game, color, pawn) for game in (now, other)}
        is_goal = kind == "walls" or goals == {"sorry" if found["tag"] else "home"}
        return told == counts and counts[0] != counts[1] and (counts[0] > counts[1]) == is_harm and is_goal
    if kind in ("exposed", "secure"):
        shuts = [naive.can_be_shut(game, color, pawn) for game in (now, other)]
        return here < inf and shuts == [kind == "exposed", kind == "secure"]
    return {"home": here == 0 < there, "shut in": here == inf > there, "open": here < inf == there}[kind]


def check_hint(record, step, tip):
    decision = Decision(record, step)
    decision.check_advice(tip)
    if tip["nudge"]:
        decision.check_nudge(tip)
