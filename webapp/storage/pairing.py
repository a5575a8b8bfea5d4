"""What the data folder remembers of phones. Every server on it reads the same file."""

import json
import tempfile
from ipaddress import IPv4Address
from pathlib import Path
from typing import NamedTuple

from webapp.storage.store import StoreError


class Pairing(NamedTuple):
    secret: str = ""  # with none, no phone is paired
    home: IPv4Address | None = None  # if there is one, every start lets phones in on its network


class PairingFile:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "phones.json"

    @property
    def was_ever_written(self) -> bool:
        return self._path.exists()

    def read(self) -> Pairing:
        """A file that is missing or damaged lets nobody in."""
        try:
            stored = json.loads(self._path.read_bytes())
            return Pairing(stored["secret"].strip(), IPv4Address(stored["home"]) if stored["home"] else None)
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return Pairing()

    def write(self, pairing: Pairing) -> None:
        if pairing == self.read():
            return
        try:
            if not pairing.secret:
                self._path.write_bytes(b"")  # this works on a full disk too
            else:
                # Such a file is private to its owner from the start.
                with tempfile.NamedTemporaryFile("w", dir=self._path.parent, delete=False) as new:
                    json.dump(pairing._asdict(), new, default=str)
                Path(new.name).replace(self._path)
        except OSError as error:
            raise StoreError(f"The data folder cannot be used: {error.strerror}.") from None
