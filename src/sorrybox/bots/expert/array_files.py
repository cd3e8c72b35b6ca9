"""The files that ship with the expert: NumPy archives with a format number."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FORMAT = 1


def write_arrays(path: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
    """Replace `path` in one step, so that a running bot never reads half a file."""
    draft = path.with_name(f"{path.name}.part")
    contents: dict[str, Any] = {"format": FORMAT, **arrays}
    with draft.open("wb") as file:
        np.savez_compressed(file, **contents)
    draft.replace(path)


def read_arrays(path: Path) -> dict[str, NDArray[Any]]:
    with np.load(path) as archive:
        arrays = dict(archive)
    if (found := arrays.pop("format", None)) != FORMAT:
        raise ValueError(f"{path}: format {found}, but this version of Sorrybox reads format {FORMAT}")
    return arrays
