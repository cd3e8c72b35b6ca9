"""All of a record's file but its turns: keys put where they belong, and the game that they describe."""

import re
from typing import Any, Literal

from sorrybox.games.base import Game, State
from sorrybox.games.positions.starts import start_in
from sorrybox.games.registry import OPTIONS, game_named, make_game
from sorrybox.games.ubuild import maze_file
from sorrybox.support.checks import key_of, known_format, sequence, table
from sorrybox.support.documents import Document, hoisted, unquoted
from sorrybox.support.errors import mistake
from sorrybox.support.files import blaming
from sorrybox.support.toml_text import comments

_HEAD = ("game", "names", "seats", "dice_seed", "start", "turns")
_KEYS = ("format", *_HEAD, "options", "maze")
_LOOSE = tuple(option for option in OPTIONS if option not in _KEYS)
_NOT_TEXT = ("players", "barricades", "fast", "two_sets", *maze_file.NUMBERS)
_CLAW = re.compile(r"\W*claw\W+(chance|skill)\W*", re.IGNORECASE)


def record_keys(document: Document, newest: int) -> dict[str, Any]:
    """Options may stand without their heading, and the other keys below one."""
    keys = unquoted(document.keys, _NOT_TEXT)
    known_format(keys, newest)
    document.refuse_notes((*_KEYS, *_LOOSE))
    loose = {key: keys.pop(key) for key in list(keys) if key_of(key) in _LOOSE}
    keys = table(hoisted(keys, _HEAD), "", _KEYS, required=("game", "turns"))
    if isinstance(options := keys.get("options", {}), dict):
        if twice := sorted(loose.keys() & options.keys()):
            raise mistake("options", "input.key_twice", name=key_of(twice[0]))
        keys["options"] = unquoted(options, _NOT_TEXT) | loose
    if isinstance(keys.get("maze"), dict):
        keys["maze"] = unquoted(keys["maze"], _NOT_TEXT)
    return keys


def game_and_start(keys: dict[str, Any]) -> tuple[Game, State | None]:
    """A position's code holds the options and the maze, so beside one they may go unsaid."""
    if "start" not in keys:
        return _game_of(keys), None
    with blaming("start"):
        start = State.from_code(keys["start"])
    goes_unsaid = (
        not keys["options"] and "maze" not in keys and isinstance(start.game, game_named(keys["game"]))
    )
    game = start.game if goes_unsaid else _game_of(keys)
    with blaming("start"):
        return game, start_in(game, start)


def _game_of(keys: dict[str, Any]) -> Game:
    options = keys["options"]
    if isinstance(options, dict):
        spelled = set(map(key_of, options))
        if "maze" in spelled:
            raise mistake("options", "record.maze_in_options")
        if "maze" in keys:
            options = options | {"maze": keys["maze"]}
        if not spelled & {"players", "colors"} and (key := next(filter(keys.get, ("names", "seats")), None)):
            options = options | {"players": len(sequence(keys[key], key, 2, 4))}
    return make_game(keys["game"], options)


def claw_of(document: Document) -> Literal["chance", "skill"] | None:
    for comment in comments(document.text):
        if found := _CLAW.fullmatch(comment):
            return "chance" if found[1].lower() == "chance" else "skill"
    return None
