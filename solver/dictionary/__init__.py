"""The built-in English dictionary, used when a puzzle has no word list."""

import re
from functools import cache
from pathlib import Path

from solver.cells import normalized

MIN_LENGTH = 4
FILE = Path(__file__).with_name("words.txt")


@cache
def words() -> tuple[str, ...]:
    return tuple(FILE.read_text("ascii").split())


def excluded_patterns() -> list[str]:
    lines = FILE.with_name("excluded.txt").read_text("ascii").splitlines()
    return [pattern for line in lines if not line.startswith("#") for pattern in line.split()]


@cache
def rude_words() -> tuple[str, ...]:
    """Return what the dictionary leaves out, spelled out: `.*` stands for nothing here."""
    return tuple(dict.fromkeys(word for one in excluded_patterns() for word in _spelled_out(one.replace(".*", ""))))


def _spelled_out(pattern: str) -> list[str]:
    """Return the words that a pattern of groups, `|` and `?` matches."""
    part = re.search(r"\([^()]*\)\??|\w\?", pattern)  # an innermost group, or an optional letter
    if not part:
        return [pattern]
    choices = part[0].strip("()?").split("|")
    if part[0].endswith("?"):
        choices.append("")
    return [
        word for choice in choices for word in _spelled_out(pattern[: part.start()] + choice + pattern[part.end() :])
    ]


def is_wordlike(text: str) -> bool:
    """Return whether the text could be a word in a Latin script: nearly all its runs of three letters are English."""
    apart = text if text.isascii() else "".join(normalized("NFKD", character) for character in text)
    runs = _runs_of_three(apart.encode("ascii", "ignore").decode().lower())
    return bool(runs) and len(runs & _english_runs()) >= 0.85 * len(runs)


def _runs_of_three(text: str) -> set[str]:
    return {text[index : index + 3] for index in range(len(text) - 2)}


@cache
def _english_runs() -> set[str]:
    return _runs_of_three(" ".join(words()))
