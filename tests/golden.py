"""Seeded results that no change to the engine may alter, as short hashes by name.

It uses only the public interface and the commands, so it runs against any version:
`python -m tests.golden` prints the sample that the tests keep, and with `--full` a much larger one.
"""

import hashlib
import json
import random
import sys
import tempfile
from functools import partial
from itertools import product
from pathlib import Path

import sorrybox

SHELF = ("standard", "pocket", "butterfly", "comet", "fortress", "labyrinth", "secret-doors")
SIMPLE = ("random", "easy", "normal")
VARIANTS = {
    "four": {"players": 4},
    "barricades": {"players": 3, "barricades": True},
    "fast": {"players": 2, "fast": True},
    "two-sets": {"two_sets": True, "barricades": True},
    "no-ignore": {"players": 3, "red_die": ["wall", "claw"], "blue_die": [1, 2, 12]},
}


def play(game, bots, seed, most):
    """Each state of a game in which `bots` take the seats in turn, with the action played in it."""
    state, dice = game.start(), random.Random(seed)
    seats = [sorrybox.bot(bots[seat % len(bots)], seed + seat) for seat in range(game.players)]
    for _ in range(most):
        if state.is_over:
            break
        action = state.sample(dice) if state.is_chance else seats[state.player].choose(state)
        yield state, action
        state = state.apply(action)


def actions(make_game, bots, games, most):
    return [[action for _, action in play(make_game(), bots, seed, most)] for seed in range(games)]


def routes(make_game, games):
    """How every legal move is drawn, in games that scatter walls and pawns."""
    return [
        state.details(action)
        for seed in range(games)
        for state, _ in play(make_game(), ("normal", "random", "easy"), seed, 150)
        for action in state.legal_actions()
        if action.startswith("move")
    ]


def answer(command):
    from tests.cli.running import (
        sorrybox as run,  # The app shares the rest of this module, and has no commands.
    )

    result = run(f"{command} --json")
    assert result.exit_code == 0, result.output
    # A maze's verdict is a sentence, which is free to change.
    return {key: value for key, value in json.loads(result.stdout).items() if key != "verdict"}


def review(make_game, most):
    game = make_game()
    record = sorrybox.Record(game, [action for _, action in play(game, ("normal", "easy"), 1, most)])
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "game.toml")
        file.write_text(record.dumps(), encoding="utf-8")
        return released_figures(answer(f"review {file.as_posix()}"))


def released_figures(review):
    """A review's released keys, without the sentences, which are free to change."""
    moments = {
        key: [
            {name: moment[name] for name in ("kind", "turn", "step", "seat", "change")}
            | {"advice": moment["advice"] and moment["advice"]["actions"]}
            for moment in review[key]
        ]
        for key in ("turning_points", "mistakes")
    }
    totals = ("name", "color", "start", "luck", "thrown_away", "gifts", "result")
    players = [{key: player[key] for key in totals} for player in review["players"]]
    return (
        {key: review[key] for key in ("format", "game", "winner", "turns")} | moments | {"players": players}
    )


def cases(full=False):
    """By name, functions whose results are plain data."""
    games, found = 5 if full else 1, {}
    for players in (2, 3, 4):
        shakin = partial(sorrybox.Shakin, players)
        for bot in (*SIMPLE, "expert"):
            found[f"shakin {players} {bot}"] = partial(actions, shakin, [bot], 5 * games, 1000)
    found["review shakin"] = partial(review, shakin, 1000)
    pairs = product(SHELF, VARIANTS) if full else zip(SHELF, [*VARIANTS] * 2, strict=False)
    for maze, variant in pairs:
        ubuild = partial(sorrybox.UBuild, maze=maze, **VARIANTS[variant])
        for bot in SIMPLE:
            found[f"{maze} {variant} {bot}"] = partial(actions, ubuild, [bot], games, 500)
        found[f"{maze} {variant} expert"] = partial(actions, ubuild, ["expert", "normal"], 1, 100)
        found[f"{maze} {variant} routes"] = partial(routes, ubuild, games)
    for maze in SHELF if full else ["pocket"]:
        found[f"review {maze}"] = partial(review, partial(sorrybox.UBuild, 2, maze=maze), 40)
    commands = [f"maze check {maze} --games {40 * games}" for maze in SHELF]
    commands += [f"maze new --size {size}" for size in (range(4, 9) if full else [4])]
    commands += ["maze balance pocket --players 2"] + ["maze balance standard --players 3"] * full
    return found | {command: partial(answer, f"{command} --seed 1") for command in commands}


def digest(result):
    return hashlib.sha256(json.dumps(result, sort_keys=True).encode()).hexdigest()[:16]


if __name__ == "__main__":
    print(json.dumps({name: digest(case()) for name, case in cases("--full" in sys.argv).items()}, indent=2))
