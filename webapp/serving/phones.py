"""Opens and closes the gate for phones, as the computer's own page asks and as its networks come and go."""

import secrets
import time
from contextlib import suppress
from ipaddress import IPv4Address
from threading import Lock, Thread

from flask import Flask, current_app

from webapp.serving import listening, networks
from webapp.serving.gate import Gate, is_admitted
from webapp.serving.guards import is_relayed
from webapp.storage.pairing import Pairing, PairingFile

WATCH_SECONDS = 5


class NoNetworkError(listening.ListenError):
    """No address of this computer looks as if a phone could reach it."""


class Phones:
    """Only a server that is for one computer has this. A hosted one lets others in without any secret."""

    def __init__(self, app: Flask, port: int, given: IPv4Address | None = None) -> None:
        """`given` is an address to use although it may not look like a local network's."""
        self.port, self._given = port, given
        self.address: IPv4Address | None = None  # while the gate is open
        self._file = PairingFile(app.extensions["puzzles"].store.path.parent)
        self.gate = Gate(app, lambda: self._file.read().secret)
        self._listener: listening.Listener | None = None
        self._invited_at: IPv4Address | None = None  # during this start
        self._changing = Lock()
        app.extensions["phones"] = self

    @property
    def is_paired(self) -> bool:
        return bool(self._file.read().secret)

    @property
    def was_ever_paired(self) -> bool:
        return self._file.was_ever_written

    @property
    def home(self) -> IPv4Address | None:
        """Return the address at which the paired phones expect the gate, if it is to be open."""
        pairing = self._file.read()
        return (self._invited_at or pairing.home) if pairing.secret else None

    def url_of(self, path: str) -> str | None:
        """Return the address that lets a phone in, while the gate is open."""
        address, secret = self.address, self._file.read().secret
        return f"http://{address}:{self.port}{path}?key={secret}" if address and secret else None

    def alternatives(self) -> dict[IPv4Address, str]:
        return {address: name for address, name in self._addresses().items() if address != self.address}

    def invite(self, wanted: str = "", *, lasting: bool) -> None:
        """Open the gate, at the wanted address if the computer has it. If `lasting`, later starts open it too."""
        with self._changing:
            if not (addresses := self._addresses()):
                raise NoNetworkError("this computer is on no local network. Join the Wi-Fi that the phone is on.")
            pairing = self._file.read()
            wanted = wanted or str(self._given or pairing.home)
            address = next((one for one in addresses if str(one) == wanted), None) or networks.likeliest(addresses)
            self._move_to(address)
            self._file.write(Pairing(pairing.secret or secrets.token_urlsafe(16), address if lasting else pairing.home))
            self._invited_at = address

    def forget(self) -> None:
        with self._changing:
            self._file.write(Pairing())
            self._invited_at = None
            self._move_to(None)

    def keep_up(self) -> None:
        """Have the gate open while the computer is on the phones' network, and on no other."""
        with self._changing, suppress(listening.ListenError, OSError):  # the page says that the gate is shut
            home = self.home
            near = [one for one in self._addresses() if one.packed[:3] == home.packed[:3]] if home else []
            self._move_to(home if home in near else next(iter(near), None))

    def watch(self) -> None:
        while True:
            time.sleep(WATCH_SECONDS)
            self.keep_up()

    def _addresses(self) -> dict[IPv4Address, str]:
        return ({self._given: "given"} if self._given else {}) | networks.local_addresses()

    def _move_to(self, address: IPv4Address | None) -> None:
        """If that address cannot be had, the gate stays where it is."""
        if address == self.address:
            return
        new = listening.Listener(self.gate, listening.bound(str(address), self.port)) if address else None
        old, self._listener, self.address = self._listener, new, address
        if old:
            old.close()
        if new:
            Thread(target=new.run, daemon=True).start()


def own_phones() -> Phones | None:
    """Return them only to a browser on the computer itself, with nothing between the two."""
    phones: Phones | None = current_app.extensions.get("phones")
    return None if not phones or is_admitted() or is_relayed(phones.port) else phones
