"""The user's own folders, the only places that Sorrybox writes to unasked."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path


def cache_folder() -> Path:
    return Path(os.environ.get("SORRYBOX_CACHE") or user_cache_path("sorrybox", appauthor=False))


def data_folder() -> Path:
    return Path(os.environ.get("SORRYBOX_DATA") or user_data_path("sorrybox", appauthor=False))
