"""Sorrybox's Python in a browser: the same results, and no value bent on its way to a kernel."""

import pytest

from tests import golden
from tests.app import parity
from tests.app.engine import PythonError, running

SETUP = """
import numpy as np
from sorrybox import Shakin, UBuild
from sorrybox.bots.expert.candidates import keep_best
from sorrybox.games.ubuild import bits, layout, rules

order, scores = np.arange(4, dtype=np.int64), np.array([1.0, 3, 2, 4])
groups, frozen = np.zeros(4, np.int64), order.copy()
frozen.flags.writeable = False
"""
UNFIT = {
    "NumPy's default integers": "keep_best(np.arange(4), groups, scores, 1)",
    "narrower floats": "keep_best(order, groups, scores.astype(np.float32), 1)",
    "an array with gaps": "keep_best(order, groups, np.zeros(8)[::2], 1)",
    "another shape": "keep_best(order.reshape(2, 2), groups, scores, 1)",
    "an array that must not change": "keep_best(frozen, groups, scores, 1)",
    "a list": "keep_best([0, 1, 2, 3], groups, scores, 1)",
    "a fraction": "keep_best(order, groups, scores, 1.5)",
    "too few arguments": "keep_best(order, groups, scores)",
    "the other game's position": "rules.may_move_wall(Shakin().start().position)",
    "a kernel that only kernels call": "bits.without_lowest(6)",
}


@pytest.fixture(scope="module")
def engine(built_app):
    with running(built_app) as engine:
        engine.run(SETUP)
        yield engine


def test_games_reviews_and_the_workshop_are_the_same_as_native(engine):
    engine.install(golden, parity)
    assert engine.call(parity.results) == parity.results()


def test_a_kernel_writes_to_numpys_own_memory_and_keeps_all_64_bits(engine):
    assert engine.run("str(order[: keep_best(order, groups, scores, 2)].tolist())") == "[3, 1]"
    assert engine.run("str(layout.decode(-(2**63) + 258))") == str((2, 1, 0, -(2**39)))


def test_a_value_of_the_wrong_type_is_refused_and_never_converted(engine):
    for code in UNFIT.values():
        with pytest.raises(PythonError, match=r"TypeError: sorrybox\S+ was not built for \("):
            engine.run(code)
