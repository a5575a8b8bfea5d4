"""A small puzzle's time is nearly all imports, so these tests watch what is imported, and not the clock."""

import os
import subprocess
import sys

import pytest

import solver

HEAVY = {
    "cssselect2", "difflib", "flask", "html", "importlib.metadata", "jinja2", "loky", "lxml", "multiprocessing",
    "numpy.ma", "numpy.random", "pathlib", "PIL", "psutil", "regex", "shutil", "spellchecker", "statistics",
    "tinycss2", "tomllib", "typst", "zipfile", "solver.formats.drawing", "solver.making", "solver.paper.content",
    "solver.reading.documents.web", "solver.reading.pdf", "solver.reading.pictures", "solver.workers",
}  # fmt: skip
SOLVE = "from solver.cli import main; main()"


def lines_of(script, *args):
    environment = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    command = [sys.executable, "-c", f"import gc, os, sys; {script}", *args]
    return subprocess.run(command, capture_output=True, text=True, check=True, env=environment).stdout.splitlines()


def modules_after(script):
    return set(lines_of(f"{script}; print(*sys.modules)")[-1].split())


@pytest.mark.parametrize(
    ("texts", "answer"),
    [
        (["owl\n", "3 4\nQZXJ\nOWLV\nKPDG\n"], "owl 1 0 E"),
        (["# Size\n3 4\n# Grid\nQZXJ\nOWLV\nKPDG\n# Words\nowl\n"], "owl found at 2, 1: (direction = E)"),
        (["Birds\n\nQ Z X J\nO W L V\nE M U G\n\nWords:\nowl\nemu\n"], "owl found at 2, 1: (direction = E)"),
    ],
    ids=["two files", "one commented file", "plain text"],
)
def test_a_small_puzzle_loads_nothing_heavy(tmp_path, texts, answer):
    paths = [tmp_path / f"{number}.txt" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, "utf-8")
    *output, modules = lines_of(f"{SOLVE}; print(*sys.modules)", *paths)
    assert answer in output
    assert HEAVY.intersection(modules.split()) - modules_after("import numpy") == set()


def test_the_command_runs_before_numpy_is_loaded():
    assert "numpy" not in modules_after("import solver.cli")


def test_the_command_works_with_the_collector_on_and_no_idle_threads(tmp_path):
    (path := tmp_path / "puzzle.txt").write_text("1 3\nOWL\nowl\n")
    assert lines_of(f"{SOLVE}; print(gc.isenabled(), os.environ['OPENBLAS_NUM_THREADS'])", path)[-1] == "True 1"


def test_every_public_name_is_found_and_listed():
    assert [getattr(solver, name).__name__ for name in solver.__all__] == solver.__all__
    assert set(solver.__all__) <= set(dir(solver))
    assert not hasattr(solver, "read_book")
