"""What the command says and asks on standard error."""

import sys
import time
from collections.abc import Iterator

from solver import limits
from solver.reading import Source, file_source

QUIET_SECONDS = 1.0


class Quit(Exception):
    """The user chose to stop."""


def say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def say_note(note: str, number: int, takes_all: bool) -> None:
    """Say a note on a puzzle. Its number matters only when all of a file's puzzles are taken."""
    say(f"Note on puzzle {number}: {note}" if takes_all else f"Note: {note}")


def ask(prompt: str) -> str:
    """Return the next answer that is not blank."""
    while True:
        say(prompt, end="")
        line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace") if sys.stdin else ""
        if not line:
            say("")
        if not line or line.strip().lower() in ("quit", "exit"):
            raise Quit
        if line.strip():
            return line.strip()


def more_words() -> Iterator[str]:
    while True:
        yield ask("Enter another word to search for (or quit): ")


def open_file(name: str, ask_again: bool) -> Source | None:
    """Return the file's content. If it will not open, ask for another name, or else return None."""
    if name == "-":
        return Source("standard input", sys.stdin.buffer.read(limits.FILE_BYTES.most + 1) if sys.stdin else b"")
    while True:
        try:
            return file_source(name.replace("\0", ""))
        except OSError as error:
            say(f"Oops, can't open the specified input file: {error.strerror}")
            say(f"The file name used was: {name}")
        if not ask_again:
            return None
        name = ask("Enter another file name to use (or quit): ")
        say(f"--- The new file name is: {name}")


class StatusLine:
    """One line of progress on a terminal, shown once a run proves long."""

    def __init__(self) -> None:
        self._due = time.monotonic() + QUIET_SECONDS if sys.stderr.isatty() else float("inf")
        self._width = 0

    def show(self, text: str, at_once: bool = False) -> None:
        if time.monotonic() >= self._due or (at_once and sys.stderr.isatty()):
            say(f"\r{text:<{self._width}}", end="")
            self._due, self._width = time.monotonic() + 0.1, len(text)

    def close(self) -> None:
        if self._width:
            say(f"\r{'':<{self._width}}\r", end="")
            self._width = 0
