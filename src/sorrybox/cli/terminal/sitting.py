"""One game being played at the terminal: its history, dice and bots. It neither asks nor prints."""

import random
from dataclasses import replace

from sorrybox.bots import bot
from sorrybox.cli.terminal.saving import SaveFile
from sorrybox.cli.terminal.setup import HUMAN
from sorrybox.games.base import Action, State
from sorrybox.records import dice
from sorrybox.records.record import Record


class Sitting:
    def __init__(self, record: Record, seed: int, file: SaveFile) -> None:
        self.names, self.seats, self.file = record.names, record.seats, file
        self._record, self._seed = record, seed
        # Each action with the state after it, in one list so that Ctrl-C can't leave the two out of step.
        self._history = [(step.action, step.after) for step in record.steps()]

    @property
    def state(self) -> State:
        return self._history[-1][1] if self._history else self._record.game.start()

    @property
    def record(self) -> Record:
        return replace(self._record, actions=tuple(action for action, _ in self._history))

    def is_human(self, seat: int) -> bool:
        return self.seats[seat] == HUMAN

    def play(self, action: str) -> str:
        """Play and save an action, and tell what it did."""
        before = self.state
        self._history.append((before.read(action), before.apply(action)))
        if self.file.path:
            self.file.update(self.record)
        return before.tell(action, self.names)

    def throw(self) -> Action:
        """The next chance outcome. It depends on how many came before, so no undo can change it."""
        number = 1 + sum(state.is_chance for _, state in self._history[:-1]) if self._history else 0
        if self._record.dice_seed:
            return dice.throw(self._record.dice_seed, number, self.state)
        return self.state.sample(random.Random(f"{self._seed} dice {number}"))

    def bot_choice(self, seat: int) -> str:
        seed = random.Random(f"{self._seed} bot {len(self._history)}").getrandbits(64)
        return bot(self.seats[seat], seed).choose(self.state)

    def undo(self) -> bool:
        """Take back everything since the last roll or Claw attempt. False if there was nothing."""
        kept = len(self._history)
        while kept > 1 and not self.state.is_chance and not self._history[kept - 2][1].is_chance:
            kept -= 1
        if kept == len(self._history):
            return False
        del self._history[kept:]
        self.file.update(self.record)
        return True
