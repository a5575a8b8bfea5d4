"""Tells whether any server on this data folder is still at something: reading a book, or serving an address.

The server holds a lock on an empty file, and the system frees that lock however the server ends.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from webapp.storage.privacy import PRIVATE
from webapp.storage.store import StoreError


class Claims:
    def __init__(self, folder: Path, activity: str = "reading") -> None:
        self._folder, self._activity = folder, activity

    @contextmanager
    def held(self, name: str) -> Iterator[None]:
        """Claim it. Another thread may end the claim."""
        path = self._path(name)
        lock = FileLock(path, mode=PRIVATE, thread_local=False)
        try:
            lock.acquire(blocking=False)
        except OSError as error:
            raise StoreError(f"The data folder cannot be used: {error.strerror}.") from None
        try:
            yield
        finally:
            lock.release()
            with suppress(OSError):
                path.unlink()

    @contextmanager
    def in_turn(self) -> Iterator[None]:
        """Hold this from looking at the claims until making one, so that no other server comes between."""
        with ExitStack() as stack:
            with suppress(OSError):  # the folder is read-only, and so has no claims
                stack.enter_context(FileLock(self._folder / f"{self._activity}.lock", mode=PRIVATE))
            yield

    def is_held(self, name: str) -> bool:
        """Return whether it is claimed. A file that a stopped server left behind is removed."""
        path = self._path(name)
        if not path.exists():
            return False
        try:
            with FileLock(path, mode=PRIVATE, blocking=False):
                pass
            path.unlink()
        except Timeout:
            return True
        except OSError:  # it is gone already, or the folder is read-only and so has no claims
            pass
        return False

    def _path(self, name: str) -> Path:
        return self._folder / f"{self._activity}-{name}.lock"
