"""Why a turn is good, in one line. The search gives only numbers, so the line names what the turn changes."""

from collections.abc import Iterator, Sequence

from sorrybox.bots.expert.player import win_chances
from sorrybox.bots.expert.ubuild_judge import after
from sorrybox.coach.progress import Outlook, outlooks
from sorrybox.games.base import Action, State
from sorrybox.games.phases import Phase
from sorrybox.support.text import counted


def reason_for(
    state: State, line: Sequence[Action], names: Sequence[str], instead_of: Sequence[Action] = ()
) -> str:
    """What `line` gains over leaving things as they are, or over the line played `instead_of` it."""
    if state.phase == Phase.TAKE:
        return _take_reason(state, line[0], names, instead_of)
    seat, end = state.position.player, after(state, line)
    if end.is_over:
        return "That wins the game!" if end.winner == seat else "Nothing can save this game."
    before, now = outlooks(_if_held(after(state, instead_of))), outlooks(_if_held(end))
    more = "more " if instead_of else ""
    gain = next(_gains(before[seat], now[seat], names[seat], more), None)
    rivals = [rival for rival in range(state.game.players) if rival != seat]
    harms = [harm for rival in rivals for harm in _harms(before[rival], now[rival], names[rival], more)]
    harm = max(harms)[1] if harms else None
    if harm and end.phase == Phase.GRIP:
        return f"That {gain}, and if the Claw holds, it {harm}." if gain else f"If the Claw holds, it {harm}."
    if gain or harm:
        return f"That {' and '.join(filter(None, [gain, harm]))}."
    if list(line) == ["end"]:
        return "Waiting is best." if instead_of else "Nothing else helps."
    return f"That leaves {names[seat]} {'better' if instead_of else 'best'} placed for the next rolls."


def _if_held(state: State) -> State:
    return state.apply("held") if state.phase == Phase.GRIP and "held" in state.chance_outcomes() else state


def _gains(before: Outlook, now: Outlook, name: str, more: str) -> Iterator[str]:
    """What a turn does for its player, the most telling first."""
    if now.tagged > before.tagged:
        yield "tags the small pawns"
    if now.frozen < before.frozen:
        yield "keeps the small pawns from freezing" if more else "unfreezes the small pawns"
    if (safe := now.safe - before.safe) > 0:
        yield f"brings {'a small pawn' if safe == 1 else 'both small pawns'} safely Home"
    if before.barriers and not now.barriers:
        yield f"opens a way for {name}"
    if (saved := before.steps - now.steps) > 0:
        yield f"takes {counted(saved, f'{more}step')} off {name}'s way"
    if now.exposure < before.exposure:
        yield f"makes {name} harder to block"


def _harms(before: Outlook, now: Outlook, name: str, more: str) -> Iterator[tuple[int, str]]:
    """What a turn does to a rival, each behind roughly the steps that it is worth."""
    if now.barriers > before.barriers:
        yield (3, f"walls {name} in deeper") if before.barriers else (100, f"walls {name} in")
    if (added := now.steps - before.steps) > 0:
        yield added, f"adds {counted(added, f'{more}step')} to {name}'s way"
    if now.frozen > before.frozen:
        yield 2, f"freezes {name}'s small pawns"
    if now.exposure > before.exposure:
        yield 0, f"makes {name} easier to block"


def _take_reason(state: State, take: Action, names: Sequence[str], instead_of: Sequence[Action]) -> str:
    view, name_of = state.view(), dict(zip(state.game.colors, names, strict=False))

    def chance(action: Action) -> float:
        return win_chances(state.apply(action))[state.player or 0]

    victim = state.details(take)["color"]
    others = instead_of or [action for action in state.legal_actions() if action != take]
    if not others:
        return f"Only {name_of[victim]} has a die in HOME."
    other = max(others, key=chance)
    edge, spared = chance(take) - chance(other), state.details(other)["color"]
    if edge < 0.001:
        return f"It is a toss-up: taking from {name_of[spared]} is just as good."
    margin = f"{100 * edge:.1f} points better than taking from {name_of[spared]}"
    if view["home"][victim] > view["home"][spared]:
        return f"{name_of[victim]} has more dice in HOME, so this is {margin}."
    if view["start"][victim] > view["start"][spared]:
        return f"{name_of[victim]} has more dice to roll, so this is {margin}."
    return f"Counting every way that the dice can fall, this is {margin}."
