"""A library that is missing or will not load costs only the jobs that need it."""

import os
import subprocess
import sys

import pytest

from solver import PuzzleError, read_puzzle
from solver.libraries import LibraryError, loading_libraries
from tests import documents
from tests.helpers import ROOT

PHOTO, WORDS = ROOT / "webapp/examples/river-life.jpg", ROOT / "webapp/examples/kitchen-words.txt"
COMMAND = [sys.executable, "-c", "import sys, solver.cli; sys.exit(solver.cli.main())"]


@pytest.mark.parametrize(
    ("library", "error", "args", "job"),
    [
        ("onnxruntime", "ImportError", [PHOTO], "reading a JPEG picture"),
        ("shapely", "OSError", [PHOTO], "reading a picture's text"),  # RapidOCR needs it, and loads late
        ("typst", "ImportError", [WORDS, "--make", "easy", "--format", "pdf"], "making a PDF"),
        ("numpy", "ImportError", [WORDS], "the command"),
    ],
)
def test_the_command_names_the_cure(tmp_path, library, error, args, job):
    (tmp_path / f"{library}.py").write_text(f"raise {error}('it is broken')")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    ended = subprocess.run([*COMMAND, *args], env=environment, cwd=ROOT, capture_output=True, text=True, check=False)
    assert (ended.returncode, ended.stdout, "Traceback" in ended.stderr) == (2, "", False)
    assert f"{job} needs a library that will not load (it is broken). To install it anew" in ended.stderr


def test_a_documents_picture_is_not_said_to_have_no_grid_for_want_of_a_library(monkeypatch):
    def fail(*_):
        raise LibraryError("reading a picture's text needs a library that will not load.")

    monkeypatch.setattr("solver.reading.pictures.recogniser._engine", fail)
    with pytest.raises(PuzzleError, match="will not load"):
        read_puzzle(documents.docx([PHOTO.read_bytes()]))


def test_the_server_names_the_cure(tmp_path):
    (tmp_path / "numpy.py").write_text("raise ImportError('it is broken')")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    ended = subprocess.run([sys.executable, "-m", "webapp"], env=environment, cwd=ROOT, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr.partition(" (")[0]) == (
        2,
        "wordsearch-web: the server needs a library that will not load",
    )


def test_a_missing_recogniser_gets_advice_although_it_loads_late():
    code = "import sys, solver; sys.modules['rapidocr'] = None; solver.read_puzzle(b'%PDF-1.4')"
    ended = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=False)
    assert "needs a library that is not installed" in ended.stderr.splitlines()[-1]


def test_a_lack_of_memory_is_not_blamed_on_the_library():
    with pytest.raises(MemoryError), loading_libraries("reading it"):
        raise MemoryError


def test_windows_is_told_of_the_runtime(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(PuzzleError, match=r"Visual C\+\+ runtime"), loading_libraries("reading it"):
        raise ImportError("DLL load failed while importing onnxruntime_pybind11_state")
