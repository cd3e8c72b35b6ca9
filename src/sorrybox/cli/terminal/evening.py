"""Games at the terminal, one after another, until someone leaves."""

import time
from dataclasses import replace

from sorrybox.cli.coach import review_of, show_review
from sorrybox.cli.console import console, draw, say, worded
from sorrybox.cli.maze_report import quick_verdict
from sorrybox.cli.terminal.person import Person
from sorrybox.cli.terminal.prompts import Leave, pick
from sorrybox.cli.terminal.saving import SaveFile, unused
from sorrybox.cli.terminal.setup import HUMAN
from sorrybox.cli.terminal.sitting import Sitting
from sorrybox.games.base import Game
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.drawing import MAZE_LEGEND, PAWN_LEGEND
from sorrybox.games.ubuild.state import UBuildState
from sorrybox.records.record import Record

# Long enough to notice each bot's turn arrive.
_BOT_PAUSE = 0.5


def play_games(record: Record, seed: int, file: SaveFile, win_bar: bool) -> None:
    say(f"{record.game.title} Type help at any prompt.", "bold")
    if isinstance(record.game.start(), UBuildState):
        say(PAWN_LEGEND, "dim")
        say(MAZE_LEGEND[0], "dim")
    while True:
        sitting = Sitting(record, seed, file)
        person = Person(sitting, win_bar)
        try:
            _play(sitting, person)
        except (Leave, KeyboardInterrupt):
            say()
            file.keep(sitting.record)
            return
        if HUMAN not in sitting.seats or (game := _rematch(sitting)) is None:
            return
        record, seed = replace(record, game=game, actions=(), dice_seed=None), seed + 1
        win_bar = person.win_bar
        if file.path:
            file = SaveFile(unused(file.path))
            say(f"This game is saved in {file.path}.")


def _play(sitting: Sitting, person: Person) -> None:
    while (seat := sitting.state.player) is not None:
        state = sitting.state
        if not sitting.is_human(seat):
            _bot_turn(sitting, seat)
        elif state.is_chance and isinstance(state, UBuildState):
            # In Shakin', rolling is most of the game, so there the person presses the key.
            say(sitting.play(sitting.throw()))
        else:
            say(person.act())
    draw([[], *sitting.state.drawing(sitting.names)])


def _bot_turn(sitting: Sitting, seat: int) -> None:
    """Told as one paragraph, so that three bots' turns and the board fit one screen."""
    subject, told = f"{sitting.names[seat]} ", ""
    if console().is_terminal and HUMAN in sitting.seats:
        time.sleep(_BOT_PAUSE)
    while not told or sitting.state.phase not in (Phase.ROLL, Phase.OVER):
        action = sitting.throw() if sitting.state.is_chance else sitting.bot_choice(seat)
        sentence = sitting.play(action)
        if action == "end" and told:
            break
        if told.endswith(".") and sentence.startswith(subject) and "Claw" not in told:
            told = f"{told[:-1]}; {sentence.removeprefix(subject)}"
        else:
            told = f"{told} {sentence}".lstrip()
    say(told)


def _rematch(sitting: Sitting) -> Game | None:
    end = sitting.state
    offers: dict[str, Game | None] = {"no": None, "yes": end.game}
    try:
        if isinstance(end, UBuildState) and end.maze != end.game.maze:
            leftover = offers["leftover maze: yes, with the walls as they stand"] = end.game.in_maze(end.maze)
            say(f"The leftover maze. {worded(quick_verdict(leftover))}")
        chosen = pick("Play again?", [*offers, "review this game first: luck or skill?"])
        if chosen == len(offers):
            show_review(review_of(sitting.record), turn_by_turn=False)
            say()
            chosen = pick("Play again?", list(offers))
        return list(offers.values())[chosen]
    except (Leave, KeyboardInterrupt):
        return None
