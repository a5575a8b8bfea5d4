"""The `wordsearch` command. A small puzzle's time is nearly all imports, so this prepares for them before any."""

import gc
import os
import sys
from collections.abc import Sequence

from solver.libraries import LibraryError, loading_libraries


def main(argv: Sequence[str] | None = None) -> int:
    # The command does no linear algebra, and the threads that NumPy would start for it spin while it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imported modules stay, so no collection need walk them: not now, nor later, nor at exit.
    gc.disable()
    try:
        with loading_libraries("the command"):
            from solver.cli.command import run_command
    except LibraryError as error:
        print(f"wordsearch: {error}", file=sys.stderr)
        return 2
    gc.freeze()
    gc.enable()
    return run_command(argv)


def script() -> int:
    """Run the command as a process of its own. It saves the time that Python takes to unload its modules."""
    status = main()
    if status == 0 and "solver.workers" not in sys.modules:  # a worker's library must clean up at exit
        os._exit(status)  # all output is flushed as it is written
    return status
