"""Table ids and seat tokens, neither of which can be guessed."""

import hashlib
import secrets


def new_table_id() -> str:
    """128 random bits, in letters that survive any link or file name."""
    return secrets.token_hex(16)


def table_id_for(token: str) -> str:
    """The table that a token creates. So asking twice can't make two, and the id gives no token away."""
    return digest(f"table {token}").hex()[:32]


def new_token() -> str:
    """192 random bits."""
    return secrets.token_urlsafe(24)


def digest(token: str) -> bytes:
    """All that is kept of a token. Tokens are random, so a slow or salted hash would add nothing."""
    return hashlib.sha256(token.encode()).digest()
