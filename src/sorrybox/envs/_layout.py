"""What the two games' encodings have in common.

Each game gives `sections`, `lenses`, a code's `name`, the `steps` in which an agent plays one of the engine's
codes, the `slot_lifted` by a step, and the kernels that `_kernels` lists.
A lens is one seat's side of the table: where each thing goes in its observation, and what each of its
action ids means, as one of the engine's codes or as one of those below.
"""

from collections.abc import Mapping
from itertools import accumulate
from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np

from sorrybox.bots.levels import LEVELS
from sorrybox.support.kernels import Struct, struct

# In the registered ids. It goes up with any change to the rules, the encoding or the rewards.
VERSION = 0

Lens: TypeAlias = Struct

# An id that names nothing in this maze; and whatever chance decides next.
UNUSED, THROW = -1, -2

NO_WALL = -1

# What a batch knows of a game besides its position. `planned` is each bot's last advice.
RUN = struct(number=np.int64, turns=np.int64, lifted=np.int64, planned=(np.int64, len(LEVELS)))
Run: TypeAlias = Struct


class Section(NamedTuple):
    """A named stretch of the observation, whose values run from 0 to `high`."""

    shape: tuple[int, ...]
    high: int = 1


def spans(sections: Mapping[str, Section]) -> dict[str, slice]:
    sizes = [prod(section.shape) for section in sections.values()]
    ends = accumulate(sizes)
    return {name: slice(end - size, end) for name, size, end in zip(sections, sizes, ends, strict=True)}
