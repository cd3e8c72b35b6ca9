import threading
from importlib import import_module

import numpy as np
import pytest

from app_build import BuildError, steps
from app_build.kernels.entries import called_from_python, entries_of, recording_calls
from app_build.site import build

KERNELS = """
import numpy as np
from numpy.typing import NDArray

from sorrybox.games.shakin import rules
from sorrybox.support.kernels import kernel

@kernel
def inner(number: int) -> int:
    return number + 1

@kernel
def outer(board: rules.Board, pair: tuple[int, bool]) -> int:
    return inner(board.players)

@kernel
def total(numbers: NDArray[np.int32]) -> int:
    return numbers[0]

def seldom(board):
    from sorrybox.support.streams import uniform

    module = rules
    return outer(board, (1, True)), total, module.left_of, uniform
"""


@pytest.fixture
def kernels(tmp_path, monkeypatch):
    (tmp_path / "made_up_kernels.py").write_text(KERNELS)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("SORRYBOX_CACHE", str(tmp_path))
    return {kernel.__name__: kernel for kernel in called_from_python([import_module("made_up_kernels")])}


def test_kernels_are_found_in_code_that_never_ran_and_one_of_unknown_types_fails_the_build(kernels):
    assert set(kernels) == {"outer", "total", "left_of", "uniform"}
    with pytest.raises(BuildError, match=r"unknown: made_up_kernels\.total\.\nMake \S+rehearsal.py reach"):
        entries_of(kernels.values(), {})

    with recording_calls() as calls:
        kernels["total"](np.zeros(3, np.int32))
    arguments = {entry.kernel.__name__: entry.arguments for entry in entries_of(kernels.values(), calls)}
    assert arguments["total"] == [["array", "int32", 1, "C", True]]
    assert arguments["outer"][1] == ["tuple", [["int"], ["bool"]]]


def test_a_step_is_done_once_for_its_inputs_and_a_failed_one_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(steps, "CACHE", tmp_path / "cache")
    source, made = tmp_path / "source", []

    def make(out):
        made.append(source.read_text())
        (out / "number").write_text(str(int(source.read_text())))

    source.write_text("1")
    builds = [threading.Thread(target=steps.cached, args=["step", [source], make]) for _ in range(4)]
    for each in builds:
        each.start()
    for each in builds:
        each.join()
    source.write_text("two")
    for _ in range(2):
        with pytest.raises(ValueError, match="two"):
            steps.cached("step", [source], make)
    source.write_text("3")
    assert (steps.cached("step", [source], make) / "number").read_text() == "3"
    assert made == ["1", "two", "two", "3"]


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "diary.txt").write_text("mine")
    with pytest.raises(BuildError, match="has other files in it"):
        build(tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == ["diary.txt"]


def test_a_second_build_replaces_the_first_with_the_same_bytes(built_app, tmp_path):
    def contents(folder):
        return {file.relative_to(folder): file.read_bytes() for file in steps.files_in(folder)}

    build(tmp_path / "app")
    (tmp_path / "app" / "static" / "outdated.js").touch()
    build(tmp_path / "app")
    assert contents(tmp_path / "app") == contents(built_app)


def test_the_app_has_the_licences_of_what_it_bundles(built_app):
    text = (built_app / "licences.txt").read_text("utf-8")
    terms = [
        "NumPy Developers",
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "SIL OPEN FONT",
        "Anaconda",
    ]
    assert [words for words in [*terms, "tomli_w", "typing_extensions"] if words not in text] == []
