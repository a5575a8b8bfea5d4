"""Drives an installed Firefox through Marionette, its own WebDriver server.

Playwright needs its own build of Firefox, and its `moz-firefox` channel sends commands that Firefox ESR lacks.
"""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager

from tests.get_browser import installed_firefox

PATIENCE = 60  # seconds. Only a failing test waits this long.
PREFERENCES = {
    "marionette.port": 0,  # any free one
    "browser.download.folderList": 2,  # the folder in browser.download.dir
    "browser.download.alwaysOpenPanel": False,
    # No calls home. With no names looked up and no proxy, whatever the rest of these miss goes nowhere.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
}


def wait_for(look, what):
    """Return the first result of `look` that is not empty."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, f"Firefox did not give {what}."
        time.sleep(0.05)
    return found


class Firefox:
    """One tab. Elements are named by CSS selectors, and waited for."""

    def __init__(self, stream, downloads):
        self._stream, self._downloads, self._sent = stream, downloads, 0
        self._receive()  # its greeting
        self._ask("NewSession")
        self._ask("SetTimeouts", implicit=1000 * PATIENCE)
        self._ask("SetWindowRect", width=1440, height=900)

    def go(self, url):
        self._ask("Navigate", url=url)

    def click(self, selector):
        self._ask("ElementClick", id=self._element(selector))

    def choose_file(self, selector, path):
        self._ask("ElementSendKeys", id=self._element(selector), text=str(path))

    def wait_for_address(self, part):
        wait_for(lambda: part in self._ask("GetCurrentURL")["value"], f"an address with {part}")

    def texts(self, selector):
        """Return the texts of all that match, once one does."""
        self._element(selector)
        script = "return [...document.querySelectorAll(arguments[0])].map((element) => element.textContent.trim())"
        return self._ask("ExecuteScript", script=script, args=[selector])["value"]

    def download(self, selector):
        self.click(selector)
        return wait_for(self._downloaded, "a download")

    def _downloaded(self):
        """The file is there from the start, and is empty until its .part takes its place."""
        whole = [path for path in self._downloads.iterdir() if path.suffix == ".txt"]
        is_done = whole and not any(self._downloads.glob("*.part"))
        return whole[0].read_bytes() if is_done else b""

    def _element(self, selector):
        [reference] = self._ask("FindElement", using="css selector", value=selector)["value"].values()
        return reference

    def _ask(self, command, **parameters):
        self._sent += 1
        message = json.dumps([0, self._sent, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, f"{command}: {error['message']}"
        return result

    def _receive(self):
        """A message is its length, a colon and JSON."""
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        assert length, "Firefox closed the connection."
        return json.loads(self._stream.read(int(length)))


@contextmanager
def firefox(folder):
    """Yield a Firefox that keeps its profile and downloads in this folder, and then stop it."""
    profile, downloads = folder / "profile", folder / "downloads"
    profile.mkdir()
    downloads.mkdir()
    preferences = PREFERENCES | {"browser.download.dir": str(downloads)}
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()]
    (profile / "user.js").write_text("".join(lines))
    command = [installed_firefox(), "--headless", "--marionette", "--no-remote", "--profile", profile]
    port_file = profile / "MarionetteActivePort"
    with subprocess.Popen(command, env=os.environ | {"MOZ_CRASHREPORTER_DISABLE": "1"}) as process:
        try:
            port = int(wait_for(lambda: port_file.exists() and port_file.read_text(), "its port"))
            with socket.create_connection(("127.0.0.1", port), 2 * PATIENCE) as link, link.makefile("rwb") as stream:
                yield Firefox(stream, downloads)
        finally:
            process.kill()
