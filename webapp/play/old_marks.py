"""Takes in the marks that releases before store format 4 kept in the page's address, and in the browser.

They are one text, `found`, with an entry for each word and dots between. An entry starts with a tag made from the
word's spelling, and goes on as it does in the store. An address also had the latest move.
"""

import zlib
from base64 import urlsafe_b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256

from solver import Puzzle
from webapp.play.game import Game
from webapp.play.lines import cells_of
from webapp.play.moves import Move, outcome_of
from webapp.storage.games import HINTED, TICKED, adds_to

_TAG_LENGTH = 5
_PARTS = ("found", "trace", "tick", "untick", "again")
_TAGGED_SIDE = 100  # cells


def has_old_marks(fields: Mapping[str, str]) -> bool:
    return any(part in fields for part in _PARTS)


def old_move(fields: Mapping[str, str], game: Game) -> tuple[str, dict[str, str]]:
    """Return an id and the entries of a move that adds these marks. So a bookmark does that once, and not each time."""
    found = "" if fields.get("again") else fields.get("found", "")
    word = "" if fields.get("answers") else fields.get("word", "")
    move = Move(fields.get("trace", ""), fields.get("tick", ""), hint=word, show=word if fields.get("hit") else "")
    entries = _entries_in(found, game.solved.solution.words)
    for each, entry in outcome_of(move, game).entries.items():
        if each not in entries or adds_to([entries[each]], entry):
            entries[each] = entry
    entries.pop(fields.get("untick", ""), None)
    new = {each: entry for each, entry in entries.items() if adds_to(game.played.marks.get(each, []), entry)}
    return sha256(repr((found, *move)).encode()).hexdigest()[:32], new


def remembered_as(family: str, number: int, puzzle: Puzzle) -> str:
    """Return how the names start under which a browser may have this puzzle's marks.

    They end in a tag of the grid. That tells one made grid from another, but each correction changed it too.
    """
    tag = zlib.crc32(puzzle.grid.codes[:_TAGGED_SIDE, :_TAGGED_SIDE].tobytes()) if puzzle.as_made.recipe else ""
    return f"{family}.{number}.{tag}"


def _tag(word: str) -> str:
    return urlsafe_b64encode(zlib.crc32(word.encode()).to_bytes(4, "big")).decode()[:_TAG_LENGTH]


def _entries_in(found: str, words: Sequence[str]) -> dict[str, str]:
    """Return these words' entries, without those that make no sense."""
    by_tag = {entry[:_TAG_LENGTH]: entry[_TAG_LENGTH:] for entry in found.split(".")}
    entries = ((word, by_tag.get(_tag(word), "")) for word in words)
    return {word: entry for word, entry in entries if entry in (TICKED, HINTED) or cells_of(entry, word)}
