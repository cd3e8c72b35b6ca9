"""Why a turn is good, in one line. The search gives only numbers, so the line names what the turn changes."""

from collections.abc import Iterator, Sequence

from sorrybox.bots.expert.player import win_chances
from sorrybox.bots.expert.ubuild_judge import after
from sorrybox.coach.progress import Progress, progress_by_seat
from sorrybox.games.base import Action, State
from sorrybox.games.phases import Phase
from sorrybox.support.messages import Message, message


def reason_for(
    state: State, line: Sequence[Action], instead_of: Sequence[Action], ties: Sequence[str]
) -> Message:
    """What `line` gains over leaving things as they are, or over the line played `instead_of` it.

    Of rivals who are harmed alike, it names the one whose entry in `ties` sorts last.
    """
    if state.phase == Phase.TAKE:
        return _take_reason(state, line[0], instead_of)
    seat, end, compared = int(state.position.player), after(state, line), bool(instead_of)
    if end.is_over:
        return message("why.wins" if end.winner == seat else "why.lost")
    before, now = progress_by_seat(_if_held(after(state, instead_of))), progress_by_seat(_if_held(end))
    gain = next(_gains(before[seat], now[seat], seat, compared), None)
    harms = {
        (weight, ties[rival]): harm
        for rival in range(state.game.players)
        if rival != seat
        for weight, harm in _harms(before[rival], now[rival], rival, compared)
    }
    harm, if_held = harms[max(harms)] if harms else None, end.phase == Phase.GRIP
    if gain and harm:
        return message("why.gain_and_harm_if_held" if if_held else "why.gain_and_harm", gain=gain, harm=harm)
    if harm:
        return message("why.harm_if_held" if if_held else "why.harm", harm=harm)
    if gain:
        return message("why.gain", gain=gain)
    if list(line) == ["end"]:
        return message("why.wait" if compared else "why.nothing_helps")
    return message("why.better_placed" if compared else "why.best_placed", seat=seat)


def _if_held(state: State) -> State:
    return state.apply("held") if state.phase == Phase.GRIP and "held" in state.chance_outcomes() else state


def _gains(before: Progress, now: Progress, seat: int, compared: bool) -> Iterator[Message]:
    """What a turn does for its player, the most telling first."""
    if now.tagged > before.tagged:
        yield message("gain.tags")
    if now.frozen < before.frozen:
        yield message("gain.avoids_freezing" if compared else "gain.unfreezes")
    if (safe := now.safe - before.safe) > 0:
        yield message("gain.pawn_home" if safe == 1 else "gain.both_pawns_home")
    if before.barriers and not now.barriers:
        yield message("gain.opens_way", seat=seat)
    if (saved := before.steps - now.steps) > 0:
        yield message("gain.more_steps" if compared else "gain.steps", seat=seat, count=saved)
    if now.exposure < before.exposure:
        yield message("gain.harder_to_block", seat=seat)


def _harms(before: Progress, now: Progress, seat: int, compared: bool) -> Iterator[tuple[float, Message]]:
    """What a turn does to a rival, each behind roughly the steps that it is worth."""
    if now.barriers > before.barriers > 0:
        yield 3.5, message("harm.walls_in_deeper", seat=seat)
    elif now.barriers > before.barriers:
        yield 100.5, message("harm.walls_in", seat=seat)
    if (added := now.steps - before.steps) > 0:
        yield added, message("harm.more_steps" if compared else "harm.steps", seat=seat, count=added)
    if now.frozen > before.frozen:
        yield 2.5, message("harm.freezes", seat=seat)
    if now.exposure > before.exposure:
        yield 0, message("harm.easier_to_block", seat=seat)


def _take_reason(state: State, take: Action, instead_of: Sequence[Action]) -> Message:
    def chance(action: Action) -> float:
        return win_chances(state.apply(action))[state.player or 0]

    def robbed(action: Action) -> int:
        return state.game.colors.index(state.details(action)["color"])

    others = instead_of or [action for action in state.legal_actions() if action != take]
    if not others:
        return message("why.only_victim", victim=robbed(take))
    other = max(others, key=chance)
    edge, victim, spared = chance(take) - chance(other), robbed(take), robbed(other)
    if edge < 0.001:
        return message("why.toss_up", spared=spared)
    facts = {"victim": victim, "spared": spared, "points": round(100 * edge, 1)}
    if state.position.home[victim] > state.position.home[spared]:
        return message("why.more_at_home", **facts)
    if state.position.start[victim] > state.position.start[spared]:
        return message("why.more_to_roll", **facts)
    return message("why.better_odds", **facts)
