"""Lists that have no grid, from which new puzzles are to be made. Only their layout can say what is what."""

import re
from collections.abc import Iterable, Iterator, Sequence

from solver import limits
from solver.model import Piece, Puzzle, first_pieces
from solver.notes import LONG_CELLS, Note
from solver.reading.assemble import list_of, typed_word
from solver.reading.bare.entries import Entry, as_typed, entries_in
from solver.reading.bare.headings import Headed, headed, is_heading
from solver.reading.bare.tables import table_in
from solver.reading.lines import Line, has_letters
from solver.reading.results import WordList

_UNNAMED_SHEET = re.compile(r"(?:sheet|hoja|feuil(?:le)?|tabelle|blad|foglio|planilha|folha|лист) ?\d*", re.IGNORECASE)
_CLUES = Note("What stands beside each word was taken for its clue.", "routine")


def lists_in(lines: Sequence[Line], may_guess: bool = True) -> list[WordList]:
    """Return a list for each `#` block, sheet and headed column. Titles and instructions may be guessed from looks."""
    limits.MADE_LINES.check(len(lines), "the file for new puzzles has", "Split it.")
    lists = [listed for block in _blocks(lines) for listed in _lists(headed(block, may_guess), block[0].sheet)]
    return [listed for listed in lists if listed.words]


def lists_text(lists: Sequence[WordList]) -> str:
    """Return the entries with their clues, and the titles if there are several lists."""
    parts = []
    for listed in lists:
        clues = dict(listed.clues)
        heading = [f"# {listed.title}".strip()] if len(lists) > 1 else []
        parts.append("\n".join([*heading, *(as_typed(Entry(word, clues.get(word, ""))) for word in listed.words)]))
    return "\n\n".join(parts)


def list_in(puzzle: Puzzle) -> WordList:
    """Return a puzzle's list, with the notes on how it was read. Those on its cells and changes are left behind."""
    return WordList(
        tuple(dict.fromkeys(puzzle.words + puzzle.added_words)) if puzzle.words else (),
        puzzle.title,
        tuple(note for note in puzzle.noted if note.kind in ("warning", "routine") and note.subject != LONG_CELLS),
        puzzle.as_read.doubts,
        left_out=puzzle.as_read.left_out,
        clues=puzzle.as_made.clues,
        instruction=puzzle.as_made.instruction,
    )


def typed_list(words: Iterable[str]) -> WordList:
    """Return these entries as they stand."""
    return list_of(map(typed_word, words))


def as_one(lists: Sequence[WordList]) -> WordList:
    return _listed([Entry(word, dict(listed.clues).get(word, "")) for listed in lists for word in listed.words])


def _blocks(lines: Sequence[Line]) -> Iterator[list[Line]]:
    block = list[Line]()
    for line in lines:
        if block and (line.sheet is not None or (is_heading(line) and not is_heading(block[-1]))):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def _lists(block: Headed, sheet: str | None) -> Iterator[WordList]:
    title = block.title or (sheet if sheet and not _UNNAMED_SHEET.fullmatch(sheet) else "")
    lines = [line for line in block.lines if has_letters(line.text)]
    for heading, entries in table_in(lines) or [("", entries_in(lines))]:
        listed = _listed(entries)
        yield listed._replace(
            title=heading or title,
            instruction=block.instruction,
            notes=(*block.notes, *[_CLUES] * bool(listed.clues)),
            left_out=first_pieces([Piece(line.text.strip()) for line in block.skipped]),
        )


def _listed(entries: Sequence[Entry]) -> WordList:
    clues = {word: clue for word, clue in reversed(entries) if clue}
    listed = list_of(entry.word for entry in entries if has_letters(entry.word))
    return listed._replace(clues=tuple((word, clues[word]) for word in listed.words if word in clues))
