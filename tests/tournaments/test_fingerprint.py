import shutil
from pathlib import Path

import pytest

import sorrybox
from sorrybox.tournaments.fingerprint import package_fingerprint


@pytest.fixture
def copy(tmp_path):
    unneeded = shutil.ignore_patterns("__pycache__", "static")
    return shutil.copytree(Path(sorrybox.__file__).parent, tmp_path / "elsewhere", ignore=unneeded)


def test_a_copy_with_other_line_ends_has_the_same_fingerprint(copy):
    file = copy / "tournaments" / "match.py"
    file.write_text(file.read_text(encoding="utf-8"), encoding="utf-8", newline="\r\n")
    assert package_fingerprint(copy) == package_fingerprint()


@pytest.mark.parametrize("changed", ["games/base.py", "support/text.py", "bots/expert/ubuild-weights.npz"])
def test_any_change_to_the_code_or_the_bots_data_shows(copy, changed):
    (copy / changed).write_bytes((copy / changed).read_bytes() + b" ")
    assert package_fingerprint(copy) != package_fingerprint()
