"""Self-play: a batch of games in step, turned into positions and their TD(lambda) targets."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.expert.appraisal import ILLEGAL
from sorrybox.bots.expert.color_routes import new_route_cache
from sorrybox.bots.expert.features import FEATURES, PORTRAIT, Portrait, describe
from sorrybox.bots.expert.hashes import walls_key
from sorrybox.bots.expert.network import Weights
from sorrybox.bots.expert.search import NARROW, Positions, Searcher
from sorrybox.bots.expert.turn_lines import Lines, follow, play_each
from sorrybox.bots.expert.ubuild_judge import positions_of
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.layout import Board
from sorrybox.games.ubuild.turn import draw_outcome, end_turn, play
from sorrybox.support.kernels import blank, kernel
from sorrybox.support.streams import Stream, new_stream

# Now and then a game takes a lesser turn, so that the network also learns what bad turns lead to.
EXPLORATION = 0.2
_CHOICES = 12
_MOST_ROUNDS = 70


@dataclass(frozen=True)
class Lessons:
    """`seen` goes by position, seat, set and feature; `targets` by position and seat."""

    seen: NDArray[np.float16]
    targets: NDArray[np.float32]


@kernel
def describe_all(
    board: Board,
    positions: Positions,
    cache: NDArray[np.void],
    portrait: Portrait,
    seen: NDArray[np.float32],
) -> None:
    for game in range(len(positions)):
        position = positions[game]
        for seat in range(board.players):
            for which in range(board.sets):
                describe(board, position, board.color_of[seat, which], walls_key(position), cache, portrait)
                for feature in range(FEATURES):
                    seen[game, seat, which, feature] = portrait.features[feature]


@kernel
def finish_turns(board: Board, positions: Positions, lines: Lines, dice: Stream) -> None:
    for game in range(len(positions)):
        position = positions[game]
        follow(board, position, lines, game)
        if position.phase == Phase.GRIP:
            play(board, position, draw_outcome(board, position, dice))
        if position.phase == Phase.PLAY:
            end_turn(board, position)


def self_play(game: UBuild, weights: Weights, games: int, fading: float, rng: np.random.Generator) -> Lessons:
    """Play `games` games. `fading` is the lambda of TD(lambda)."""
    board, players = game.board, game.players
    searcher, dice = Searcher(board, weights), new_stream(int(rng.integers(1 << 62)))
    odds, rolls = searcher.odds, len(searcher.rolls)
    scratch = (new_route_cache(), blank(PORTRAIT))
    positions = positions_of([game.start()] * games)
    playing, seen = np.arange(games), []
    turns: list[tuple[NDArray[np.int64], NDArray[np.float64], NDArray[np.float64]]] = []
    # The last few games of a batch aren't worth a search each, and what they have taught so far still counts.
    while len(playing) > games // 8 and len(turns) < _MOST_ROUNDS * players:
        expected = searcher.standing(positions).verdicts[:, :players]
        seen.append(np.empty((len(playing), players, board.sets, FEATURES), np.float32))
        describe_all(board, positions, *scratch, seen[-1])
        # One roll says little, as the dice swing the chances by 15 points. So every roll is searched.
        found = searcher.after_every_roll(positions, NARROW, _CHOICES)
        best = found.origins.searchsorted(np.arange(len(playing) * rolls))
        turns.append((playing, expected, odds @ found.verdicts[best, :players].reshape(-1, rolls, players)))

        rolled = rng.choice(rolls, len(playing), p=odds)
        real = np.arange(len(playing)) * rolls + rolled
        choices = np.bincount(found.origins, found.scores > ILLEGAL).astype(int).clip(1)
        lesser = (rng.random(len(playing)) < EXPLORATION) * rng.integers(choices[real])
        play_each(board, positions, searcher.rolls[rolled])
        finish_turns(board, positions, found.lines[best[real] + lesser], dice)
        going = np.flatnonzero(positions["phase"] != Phase.OVER)
        positions, playing = positions.take(going), playing[going]

    # A target is the mean worth of the best turns, plus the surprises that followed, fading turn by turn.
    # Surprises are measured from the turn really played, so exploring doesn't count against the player.
    surprise, targets = np.zeros((games, players)), []
    for playing, expected, best_worth in reversed(turns):
        targets.append(best_worth + fading * surprise[playing])
        surprise[playing] = targets[-1] - expected
    return Lessons(np.concatenate(seen, dtype=np.float16), np.concatenate(targets[::-1], dtype=np.float32))
