"""Why a turn is good, in one line. The search gives only numbers, so the line names what the turn changes."""

from collections.abc import Iterator, Sequence
from typing import Any

from sorrybox.bots.expert.outlook import Outlook, outlooks
from sorrybox.bots.expert.player import win_chances
from sorrybox.bots.expert.ubuild_judge import after
from sorrybox.games.base import Phase, State
from sorrybox.games.text import counted

Details = dict[str, Any]


def reason_for(state: State, actions: Sequence[Details], names: Sequence[str]) -> str:
    if state.phase == Phase.TAKE:
        return _take_reason(state, actions[0], names)
    seat = state.position.player
    end = after(state, [details["action"] for details in actions])
    if end.is_over:
        return "That wins the game!" if end.winner == seat else "Nothing can save this game."
    # The Claw is judged as though it held, unless it never does.
    held = end.apply("held") if "held" in end.chance_outcomes() else end
    before, now = outlooks(state), outlooks(held)
    gain = next(_gains(state, end, actions, before[seat], now[seat], names[seat]), None)
    harms = [
        harm
        for rival in range(state.game.players)
        if rival != seat and (harm := _harm(before[rival], now[rival], names[rival]))
    ]
    harm = max(harms)[1] if harms else None
    if harm and held is not end:
        if not gain:
            return f"If the Claw holds, it {harm}."
        return f"That {gain}, and if the Claw holds, it {harm}."
    if gain or harm:
        return f"That {' and '.join(filter(None, [gain, harm]))}."
    if all(details["kind"] == "end" for details in actions):
        return "Nothing else helps."
    return f"That leaves {names[seat]} best placed for the next rolls."


def _gains(
    state: State, end: State, actions: Sequence[Details], before: Outlook, now: Outlook, name: str
) -> Iterator[str]:
    """What a turn does for its player, the most telling first."""
    moves = [details for details in actions if details["kind"] == "move"]
    if any(move["tags"] for move in moves):
        yield "tags the small pawns"
    if set(state.view()["frozen"]) - set(end.view()["frozen"]):
        yield "unfreezes the small pawns"
    if safe := sum(move["to"] == "home" and move["pawn"] != "large" for move in moves):
        yield f"brings {'a small pawn' if safe == 1 else 'both small pawns'} safely Home"
    if before.walled_in and not now.walled_in:
        yield f"opens a way out for {name}"
    if (saved := before.steps - now.steps) > 0:
        free = (
            ", one of them free by a bump" if saved > 1 and sum(move["bump"] for move in moves) == 1 else ""
        )
        yield f"takes {counted(saved, 'step')} off {name}'s way{free}"
    if now.exposure < before.exposure:
        yield f"makes {name} harder to block"


def _harm(before: Outlook, now: Outlook, name: str) -> tuple[int, str] | None:
    """What a turn does to a rival, behind a rank by which to pick the worst."""
    if now.walled_in and not before.walled_in:
        return 100, f"walls {name} in"
    if (added := now.steps - before.steps) > 0:
        return added, f"adds {counted(added, 'step')} to {name}'s way"
    if now.frozen and not before.frozen:
        return 2, f"freezes {name}'s small pawns"
    if now.barriers > before.barriers:
        return 1, f"walls {name} in deeper"
    if now.exposure > before.exposure:
        return 0, f"makes {name} easier to block"
    return None


def _take_reason(state: State, take: Details, names: Sequence[str]) -> str:
    seat, view, colors = state.position.player, state.view(), state.game.colors
    others = [action for action in state.legal_actions() if action != take["action"]]
    victim = colors.index(take["color"])
    if not others:
        return f"Only {names[victim]} has a die in HOME."
    rival = max(others, key=lambda action: win_chances(state.apply(action))[seat])
    edge = win_chances(state.apply(take["action"]))[seat] - win_chances(state.apply(rival))[seat]
    spared = state.details(rival)["color"]
    if edge < 0.001:
        return f"It is a toss-up: taking from {names[colors.index(spared)]} is just as good."
    margin = f"{100 * edge:.1f} points better than taking from {names[colors.index(spared)]}"
    if view["home"][take["color"]] > view["home"][spared]:
        return f"{names[victim]} has more dice in HOME, so this is {margin}."
    if view["start"][take["color"]] > view["start"][spared]:
        return f"{names[victim]} has more dice to roll, so this is {margin}."
    return f"Counting every way that the dice can fall, this is {margin}."
