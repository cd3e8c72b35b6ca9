"""tests/data/golden.json holds what the first release gave. benchmarks/same_results.py compares more."""

import json
from pathlib import Path

import pytest

from tests.golden import cases, digest

RELEASED = json.loads((Path(__file__).parent / "data" / "golden.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", RELEASED)
def test_seeded_results_are_those_of_the_release(name):
    assert digest(cases()[name]()) == RELEASED[name]
