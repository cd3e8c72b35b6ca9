"""The live game, with who plays it and the file that follows it."""

import random
from dataclasses import dataclass, field, replace

from sorrybox.bots import Bot, bot
from sorrybox.cli.play.saving import SaveFile
from sorrybox.cli.play.setup import HUMAN
from sorrybox.games.base import State
from sorrybox.records.dice import RepeatingDice
from sorrybox.records.record import Record
from sorrybox.records.steps import Step
from sorrybox.tables.live_game import LiveGame
from sorrybox.tournaments.own_bots import OwnBot


@dataclass
class TerminalGame:
    live: LiveGame
    names: tuple[str, ...]
    seats: tuple[str, ...]
    file: SaveFile
    _own_bots: dict[int, Bot] = field(default_factory=dict, init=False)

    @property
    def state(self) -> State:
        return self.live.state

    @property
    def record(self) -> Record:
        return replace(self.live.record(self.names, self.seats), claw="chance")

    @property
    def has_people(self) -> bool:
        return HUMAN in self.seats

    def play(self, action: str) -> tuple[Step, ...]:
        """Play and save an action, and give the steps that it led to."""
        played = len(self.live.steps)
        self._go_to(self.live.play(action))
        return self.live.steps[played:]

    def undo(self) -> None:
        self._go_to(self.live.undo())

    def bot_choice(self, seat: int) -> str:
        """Bots repeat along with the dice of `--seed`. They are told nothing of a secret seed."""
        dice, seed = self.live.dice, None
        if isinstance(dice, RepeatingDice):
            seed = random.Random(f"{dice.seed} bot {len(self.live.steps)}").getrandbits(64)
        if not isinstance(name := self.seats[seat], OwnBot):
            return bot(name, seed).choose(self.state)
        seed = random.SystemRandom().getrandbits(32) if seed is None else seed % 2**32
        return name.ask(self._own_bots, self.state, seed)

    def _go_to(self, live: LiveGame) -> None:
        self.live = live
        self.file.update(self.record)
