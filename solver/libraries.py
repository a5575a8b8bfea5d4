"""Says what to do when a library is missing, or is there and will not load."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from solver.errors import PuzzleError

_MISSING = (
    'Wordsearch installs it when it is started with the 64-bit Python 3.13: see "When something is wrong" in its Help. '
    'With pip, run this in its folder: pip install ".[scan]"'
)
_NO_RUNTIME = (
    "Install Microsoft's Visual C++ runtime from https://aka.ms/vs/17/release/vc_redist.x64.exe, "
    "and start Wordsearch again."
)
_DAMAGED = "To install it anew, stop Wordsearch, delete .venv in its folder, and start it again."


class LibraryError(PuzzleError):
    """The job needs a library that this computer cannot load. Other jobs may not."""


@contextmanager
def loading_libraries(job: str) -> Iterator[None]:
    """Put this round imports. `job` starts the sentence, as in 'making a PDF'."""
    try:
        yield
    except (MemoryError, PuzzleError):
        raise
    except ModuleNotFoundError as error:
        raise LibraryError(f"{job} needs a library that is not installed ({error}). {_MISSING}") from None
    except Exception as error:  # as it loads, a library may raise anything
        cure = _NO_RUNTIME if sys.platform == "win32" and "dll" in str(error).lower() else _DAMAGED
        cause = str(error).strip().rpartition("\n")[2] or type(error).__name__
        raise LibraryError(f"{job} needs a library that will not load ({cause}). {cure}") from None
