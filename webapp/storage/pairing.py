"""What the data folder remembers of phones. Every server on it reads the same file."""

import json
import tempfile
from pathlib import Path
from typing import NamedTuple

from webapp.storage.store import StoreError


class Pairing(NamedTuple):
    secret: str = ""  # with none, no phone is paired
    address: str = ""  # where the page last let phones in; every start then does so too


class PairingFile:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "phones.json"

    def read(self) -> Pairing:
        """A file that is missing or damaged lets nobody in."""
        try:
            stored = json.loads(self._path.read_bytes())
            return Pairing(stored["secret"].strip(), stored["address"].strip())
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return Pairing()

    def write(self, pairing: Pairing) -> None:
        try:
            if not pairing.secret:
                self._path.unlink(missing_ok=True)
            elif pairing != self.read():
                # Such a file is private to its owner from the start.
                with tempfile.NamedTemporaryFile("w", dir=self._path.parent, delete=False) as new:
                    json.dump(pairing._asdict(), new)
                Path(new.name).replace(self._path)
        except OSError as error:
            raise StoreError(f"The data folder cannot be used: {error.strerror}.") from None
