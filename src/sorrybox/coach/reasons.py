"""Why a turn is good, and another is not. The search gives only numbers, so these tell what changes."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from sorrybox.bots.expert.player import win_chances
from sorrybox.coach.answers import Route
from sorrybox.coach.differences import Difference, differences
from sorrybox.coach.instructions import line_details, moves_follow
from sorrybox.games.base import Action, State, after
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.layout import Red
from sorrybox.support.messages import Message, message

_TOSS_UP = 0.001


class Reason(NamedTuple):
    """One sentence. Two on the same `topic` would say one thing twice."""

    text: Message
    topic: tuple[str, str] = ("", "")
    routes: Sequence[Route] = ()


def own_reasons(state: State, line: Sequence[Action]) -> Iterator[Reason]:
    """What a U-Build turn does for its player, the most telling first."""
    seat, actions = state.player or 0, line_details(state, line)
    for number, action in enumerate(actions):
        if action["kind"] == "wall":
            before = after(state, line[:number])
            if gain := _most(differences(before.apply(line[number]), before, seat, seat), -1):
                yield _told("why.lifted", gain)
    moves = [action for action in actions if action["kind"] == "move"]
    end = after(state, line)
    for move in moves:
        if move["tags"]:
            yield Reason(message("why.tags"), (move["color"], "tag"))
        elif move["to"] == "home" and move["pawn"] != "large":
            yield Reason(message("why.safe"), (move["color"], "small"))
    # How far a pawn has come, and that it is Home or has tagged, is said already.
    rest = [
        each._replace(clause=each.brief or each.clause)
        for each in differences(end, state, seat, seat)
        if each.clause["key"] != "clause.home" and each.topic[1] != "tag"
    ]
    if gain := _most(rest, -1):
        yield _told("why.then", gain)


def harm_to_rivals(state: State, line: Sequence[Action], ties: Sequence[str]) -> Reason | None:
    """Of rivals who are harmed alike, it names the one whose entry in `ties` sorts last."""
    seat, end = state.player or 0, after(state, line)
    rivals = sorted(set(range(state.game.players)) - {seat}, key=ties.__getitem__, reverse=True)
    found = [each for rival in rivals for each in _on_balance(differences(_held(end), state, rival, seat), 1)]
    harm = _most(found, 1)
    return harm and _told("why.trap" if harm.is_a_risk else "why.slows", _if_held(harm, end))


def why_not(
    state: State, worse: Sequence[Action], better: Sequence[Action], said: Sequence[Reason]
) -> Reason | None:
    """The plainest thing that counts against a U-Build turn, unless it has been `said`."""
    seat, poor, good = state.player or 0, after(state, worse), after(state, better)
    if good.winner == seat:
        return Reason(message("why_not.no_win"), ("", "win"))
    if poor.is_over:
        return Reason(message("why_not.loses"))
    unused = _red_die(state, better) if not _red_die(state, worse) else None
    weighed = list[tuple[float, Reason]]()
    if not (moves_follow(poor) or moves_follow(good)):
        for loss in _on_balance(differences(poor, good, seat, seat), 1):
            weighed.append((loss.harm, _told("why_not.risky" if loss.is_a_risk else "why_not.slower", loss)))
    for rival in sorted(set(range(state.game.players)) - {seat}):
        for gift in _on_balance(differences(_held(poor), _held(good), rival, seat), -1):
            if unused:
                weighed.append((-gift.harm, Reason(message(f"why_not.unused.{unused}"), ("", "red die"))))
            else:
                weighed.append((-gift.harm, _told("why_not.helps_rival", _if_held(gift, poor))))
    topics = {reason.topic for reason in said}
    fresh = [(weight, reason) for weight, reason in weighed if weight > 0 and reason.topic not in topics]
    return max(fresh, key=itemgetter(0))[1] if fresh else _at_the_claws_mercy(state, worse, better)


def _red_die(state: State, line: Sequence[Action]) -> str | None:
    return next(
        (each["kind"] for each in line_details(state, line) if each["kind"] in ("wall", "claw")), None
    )


def _at_the_claws_mercy(state: State, worse: Sequence[Action], better: Sequence[Action]) -> Reason | None:
    """The worse turn spends on the large pawn steps that the better one gives to the small."""

    def spent(line: Sequence[Action], large: bool) -> int:
        moves = [each for each in line_details(state, line) if each["kind"] == "move"]
        return sum(move["cost"] for move in moves if (move["pawn"] == "large") == large)

    has_claw = state.game.board.red_chance[Red.CLAW] and state.game.board.claw_chance
    if has_claw and spent(worse, True) > spent(better, True) and spent(worse, False) < spent(better, False):
        return Reason(message("why_not.claw_undoes"), ("", "claw"))
    return None


def take_reason(state: State, take: Action, instead_of: Sequence[Action]) -> Message:
    """Why to rob one player in Shakin', rather than the next best or the one that was robbed."""

    def chance(action: Action) -> float:
        return win_chances(state.apply(action))[state.player or 0]

    def robbed(action: Action) -> int:
        return state.game.colors.index(state.details(action)["color"])

    others = instead_of or [action for action in state.legal_actions() if action != take]
    if not others:
        return message("why.only_victim")
    other = max(others, key=chance)
    seats = {"victim": (victim := robbed(take)), "spared": (spared := robbed(other))}
    if chance(take) - chance(other) < _TOSS_UP:
        return message("why.toss_up", spared=spared)
    home, start = state.position.home.tolist(), state.position.start.tolist()
    if home[victim] > home[spared]:
        return message("why.more_at_home", **seats, count=home[victim], other=home[spared])
    if start[victim] > start[spared]:
        return message("why.more_to_roll", **seats, count=start[victim], other=start[spared])
    return message("why.better_odds", spared=spared)


def _held(state: State) -> State:
    return state.apply("held") if state.phase == Phase.GRIP and "held" in state.chance_outcomes() else state


def _on_balance(found: list[Difference], sign: int) -> list[Difference]:
    """One pawn's loss is no reason where another's gain makes up for it."""
    return found if sign * sum(each.harm for each in found) > 0 else []


def _most(found: Sequence[Difference], sign: int) -> Difference | None:
    """The greatest harm, or with a `sign` of -1 the greatest gain, if there is any."""
    return max(
        (each for each in found if sign * each.harm > 0), key=lambda each: abs(each.harm), default=None
    )


def _if_held(found: Difference, end: State) -> Difference:
    is_tried = end.phase == Phase.GRIP
    return found._replace(clause=message("clause.if_held", clause=found.clause)) if is_tried else found


def _told(frame: str, found: Difference) -> Reason:
    """The `frame` says whom a difference helps or hurts, which its numbers leave a child to work out."""
    return Reason(message(frame, clause=found.clause), found.topic, found.routes)
