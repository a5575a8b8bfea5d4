"""Finds or installs a browser for the tests. As a program, it prints what to install if it cannot."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

ADVICE = "The browser tests did not run: install Chromium, Google Chrome or Microsoft Edge."
PROGRAMS = [
    "chromium-headless-shell",  # has no windows, and so is the quickest
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"),
    *(f"/Applications/{name}.app/Contents/MacOS/{name}" for name in ("Chromium", "Google Chrome", "Microsoft Edge")),
    *(
        f"{os.environ[folder]}/{program}"
        for folder in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
        for program in ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
        if folder in os.environ
    ),
]
FIREFOXES = [
    *("firefox", "firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox"),
    *([f"{os.environ['PROGRAMFILES']}/Mozilla Firefox/firefox.exe"] if "PROGRAMFILES" in os.environ else []),
]


def installed_browser():
    """Return the path of this machine's own browser, or None."""
    return next(filter(None, map(shutil.which, PROGRAMS)), None)


def installed_firefox():
    """Return the path of this machine's Firefox, or None. It is never installed for the tests."""
    return next(filter(None, map(shutil.which, FIREFOXES)), None)


def downloaded_browser():
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def install_with_apt():
    if not shutil.which("apt-get"):
        return False
    print("Installing Chromium with apt-get, for the browser tests ...", file=sys.stderr)
    apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    succeeds(*apt, "update")  # one unreachable source fails this, and need not stop the install
    is_installed = any(succeeds(*apt, "install", "-y", name) for name in ("chromium-headless-shell", "chromium"))
    return is_installed and installed_browser()


def download():
    print("Downloading Playwright's Chromium, for the browser tests ...", file=sys.stderr)
    return succeeds(sys.executable, "-m", "playwright", "install", "chromium")


def succeeds(*command):
    return bool(shutil.which(command[0])) and subprocess.run(command, capture_output=True).returncode == 0


def main():
    if not (installed_browser() or downloaded_browser() or install_with_apt() or download()):
        print(ADVICE)


if __name__ == "__main__":
    main()
