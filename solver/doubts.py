"""What may be misread. It is kept as data, and worded here whenever it is shown."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from solver.errors import counted, quoted
from solver.notes import CUT_OFF, LEFT_OUT, Note, some_of

if TYPE_CHECKING:
    from solver.model import Puzzle

Part = Literal["top", "bottom", "left", "right", "middle"]  # of an upright grid; glare can hide its middle
PARTS: tuple[Part, ...] = get_args(Part)


class Doubts(NamedTuple):
    """What may be misread. The grid and the list can come from different files, so each has its own."""

    cells: tuple[tuple[int, int], ...] = ()
    words: tuple[str, ...] = ()
    list: bool = False  # part of the list may be unread
    grid: tuple[Part, ...] = ()  # where part of the grid may be missing

    def with_list(self, listed: "Doubts") -> "Doubts":
        """Return these doubts on the grid, with those of another list."""
        return self._replace(words=listed.words, list=listed.list)


NO_DOUBTS = Doubts()


class WordedDoubt(NamedTuple):
    brief: str  # for a line of a book's overview
    printed: str  # for paper, where nothing can be corrected
    note: Note


def worded_doubts(puzzle: "Puzzle") -> Iterator[WordedDoubt]:
    """Yield each way in which the puzzle may differ from the one in its file."""
    doubts, misread = puzzle.as_read.doubts, ("may be misread", "Some letters may be misread.")
    if doubts.grid:
        text = missing_parts(doubts.grid)
        advice = "A word that was not found may be there. Take the photo again with the whole grid in view."
        yield WordedDoubt("part of the grid may be missing", text, Note(f"{text} {advice}", subject=CUT_OFF))
    if cells := [f"{puzzle.place(*cell)} ({puzzle.grid[cell].strip() or 'empty'})" for cell in doubts.cells]:
        text = f"{counted(len(cells), 'cell')} may be misread{puzzle.origin_remark}: {some_of(cells)}."
        yield WordedDoubt(*misread, Note(text))
    if words := list(map(quoted, doubts.words)):
        text = f"{counted(len(words), 'word')} of the list may be misread: {some_of(words)}."
        yield WordedDoubt(*misread, Note(text))
    if doubts.list:
        text = "Part of the word list may be unread."
        yield WordedDoubt("part of the list may be unread", text, Note(f"{text} Compare it with the picture."))
    if pieces := list(map(quoted, puzzle.possible_words)):
        text = f"Some text was left out that may belong in the list: {some_of(pieces)}."
        yield WordedDoubt("some text was left out", text, Note(text, subject=LEFT_OUT))


def missing_parts(parts: Sequence[Part]) -> str:
    """Return a warning that says where the grid may lack letters."""
    sides = " and ".join(f"at the {part}" for part in parts if part != "middle")
    sentences = [f"Part of the grid may be missing {sides}."] if sides else []
    if "middle" in parts:
        sentences.append("Glare or something else may cover part of the grid.")
    return " ".join(sentences)
