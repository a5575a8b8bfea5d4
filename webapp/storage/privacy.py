"""Keeps the store's files from the computer's other accounts, whatever the mode of their folder.

On Windows these modes mean nothing, and a file has the permissions of its folder.
"""

import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

PRIVATE = 0o600


def create_private(path: Path) -> None:
    """Make the file, empty, unless it is there. If that fails, whatever opens it next says why."""
    with suppress(OSError):
        path.resolve().touch(PRIVATE, exist_ok=False)  # to open and close a database would drop this process's locks


def make_private(paths: Iterable[Path]) -> None:
    """Take away others' rights to these files, but for those of another owner or on a read-only disk."""
    for path in paths:
        with suppress(OSError):
            mode = path.lstat().st_mode
            if stat.S_ISREG(mode) and mode & (stat.S_IRWXG | stat.S_IRWXO):
                path.chmod(mode & stat.S_IRWXU)
