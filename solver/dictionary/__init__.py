"""The built-in English dictionary, used when a puzzle has no word list."""

from functools import cache
from pathlib import Path

MIN_LENGTH = 4
FILE = Path(__file__).with_name("words.txt")


@cache
def words() -> tuple[str, ...]:
    return tuple(FILE.read_text("ascii").split())
