"""The `wordsearch` command. A small puzzle's time is nearly all imports, so this prepares for them before any."""

import gc
import os
from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    # The command does no linear algebra, and the threads that NumPy would start for it spin while it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imported modules stay, so no collection need walk them: not now, nor later, nor at exit.
    gc.disable()
    from solver.cli.command import run_command

    gc.freeze()
    gc.enable()
    return run_command(argv)
