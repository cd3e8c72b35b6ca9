"""A household's key: its id, then a secret. The device that founds it makes both up."""

import re
import secrets
from datetime import UTC, datetime, timedelta

from typing_extensions import TypedDict

from sorrybox.support.messages import message
from sorrybox.tables import tokens
from sorrybox.tables.errors import ForbiddenError, InvalidError
from sorrybox.tables.household.pages import Pages

ABOUT = "about"


class About(TypedDict):
    """Hashes of the key and of its token, and the household's clock."""

    key: str
    token: str
    minutes_east: int


def require_id(text: str, digits: int = 32) -> str:
    if not re.fullmatch(f"[0-9a-f]{{{digits}}}", text):
        raise InvalidError(message("household.bad_id"))
    return text


def household_of(key: str) -> str:
    return require_id(key, 64)[:32]


def token_of(key: str) -> str:
    """What opens the household's tables. It gives the key away to nobody, and is replaced with it."""
    return tokens.digest(f"household {key}").hex()


def about(key: str, minutes_east: int) -> About:
    key_hash, token_hash = (tokens.digest(secret).hex() for secret in (key, token_of(key)))
    return {"key": key_hash, "token": token_hash, "minutes_east": minutes_east}


async def opens(pages: Pages, key: str) -> bool:
    kept = await pages.get(ABOUT)
    return kept is not None and secrets.compare_digest(kept["key"], tokens.digest(key).hex())


async def require_key(pages: Pages, key: str) -> None:
    """The one answer for a key that was replaced and for a household that never was."""
    if not await opens(pages, key):
        raise ForbiddenError(message("household.wrong_key"))


async def month_at(pages: Pages, seconds: float) -> str:
    """By the family's own clock, which a server's need not share."""
    east = timedelta(minutes=(await pages.get(ABOUT))["minutes_east"])
    return f"{datetime.fromtimestamp(seconds, UTC) + east:%Y-%m}"
