"""Games at the terminal, one after another, until someone leaves."""

import time
from collections.abc import Iterable
from dataclasses import replace

from sorrybox.cli.coach import review_of, show_review
from sorrybox.cli.console import console, draw, fail, say, words
from sorrybox.cli.play.command_lines import replay_command
from sorrybox.cli.play.guides import GUIDES
from sorrybox.cli.play.person import Person
from sorrybox.cli.play.prompts import Leave, pick
from sorrybox.cli.play.setup import HUMAN
from sorrybox.cli.play.terminal_game import TerminalGame
from sorrybox.cli.telling import told
from sorrybox.games.base import Game
from sorrybox.games.log import turn_told
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.dead_ends import walled_in
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.maze_rules import shut_in
from sorrybox.records.steps import Step
from sorrybox.render import display
from sorrybox.support.errors import simply
from sorrybox.support.messages import message
from sorrybox.tables.live_game import ROLL, LiveGame
from sorrybox.tournaments.own_bots import BotFailedError

# Long enough to notice each bot's turn arrive.
_BOT_PAUSE = 0.5


def play_games(game: TerminalGame, win_bar: bool) -> None:
    name = game.live.game.name
    say(message("terminal.welcome", game=name, help="help"), "bold")
    for line in GUIDES[name].legend:
        say(line, "dim")
    while True:
        game.file.begin(game.record)
        person = Person(game, win_bar)
        try:
            _play(game, person)
        except (Leave, KeyboardInterrupt):
            say()
            game.file.keep(game.record)
            return
        except BotFailedError as error:
            game.file.keep(game.record)
            fail(str(error))
        if not game.has_people or (live := _rematch(game)) is None:
            return
        game, win_bar = replace(game, live=live), person.win_bar
        game.file.next_game()


def _play(game: TerminalGame, person: Person) -> None:
    if dice_hash := game.live.dice.commitment:
        say(message("terminal.dice.hash", hash=dice_hash), "dim", wrap=False)
    while (seat := game.state.player) is not None:
        if game.seats[seat] != HUMAN:
            _bot_turn(game, seat)
            continue
        rolls_itself = game.state.is_chance and not GUIDES[game.live.game.name].rolls_by_hand
        for step in game.play(ROLL) if rolls_itself else person.act():
            say(told(step), names=game.names)
    draw([[], *display.drawing(game.state, game.names, words())])
    if dice_hash and game.file.is_current:
        say(message("terminal.dice.check", command=replay_command(game.file.path)), "dim", wrap=False)


def _bot_turn(game: TerminalGame, seat: int) -> None:
    """Told as one paragraph, so that three bots' turns and the board fit one screen."""
    if console().is_terminal and game.has_people:
        time.sleep(_BOT_PAUSE)
    steps: list[Step] = []
    while not steps or game.state.phase not in (Phase.ROLL, Phase.OVER):
        steps += game.play(ROLL if game.state.is_chance else game.bot_choice(seat))
    say(turn_told(list(map(told, steps))), names=game.names)


def _rematch(game: TerminalGame) -> LiveGame | None:
    offers = {"no": None, "yes": game.live.rematch()}
    try:
        leftover = game.live.rematch(leftover=True)
        if leftover.game != game.live.game and _judge_leftover(leftover.game):
            offers["leftover"] = leftover
        if (chosen := _ask_again([*offers, "review"])) == "review":
            show_review(review_of(game.record), turn_by_turn=False)
            say()
            chosen = _ask_again(offers)
        return offers[chosen]
    except (Leave, KeyboardInterrupt):
        return None


def _judge_leftover(game: Game) -> bool:
    """Say what the maze that play has left is like. Returns whether a game in it could be finished."""
    from sorrybox.cli.maze_report import quick_verdict  # The workshop would slow every start.

    assert isinstance(game, UBuild)
    if colors := walled_in(game):
        verdict = simply(shut_in(game.maze.plan, colors, walls_move=True).cause)
    else:
        verdict = quick_verdict(game)
    say(message("terminal.leftover", verdict=verdict))
    return not colors


def _ask_again(offers: Iterable[str]) -> str:
    return pick(message("terminal.play_again"), {each: message(f"terminal.again.{each}") for each in offers})
