"""Lists that have no grid, from which new puzzles are to be made. Only their layout can say what is what."""

import re
from collections.abc import Iterable, Iterator, Sequence

from solver import limits
from solver.model import Piece, Puzzle, first_pieces
from solver.notes import LONG_CELLS, routine
from solver.reading.assemble import list_of, typed_word
from solver.reading.bare.entries import Entry, entries_in, entry_text
from solver.reading.bare.headings import headed, is_heading
from solver.reading.bare.tables import table_in
from solver.reading.lines import Line, has_letters
from solver.reading.results import WordList

_UNNAMED_SHEET = re.compile(r"(?:sheet|hoja|feuil(?:le)?|tabelle|blad|foglio|planilha|folha|лист) ?\d*", re.IGNORECASE)
_CLUES = routine("What stands beside each word was taken for its clue.")


def lists_in(lines: Sequence[Line], may_guess: bool = True) -> list[WordList]:
    """Return a list for each `#` block, sheet and headed column. Titles and instructions may be guessed from looks."""
    limits.MADE_LINES.check(len(lines), "the file for new puzzles has", "Split it.")
    lists = [listed for block in _blocks(lines) for listed in _lists(block, may_guess)]
    return [listed for listed in lists if listed.words]


def lists_text(lists: Sequence[WordList]) -> str:
    """Return the entries with their clues. Several lists have titles, and instructions that they do not share."""
    parts, shared = [], shared_instruction(lists)
    for listed in lists:
        clues = dict(listed.clues)
        heading = [f"# {listed.title}".strip()] if len(lists) > 1 else []
        heading += [f"# {listed.instruction}"] if listed.instruction and not shared else []
        parts.append("\n".join([*heading, *(entry_text(Entry(word, clues.get(word, ""))) for word in listed.words)]))
    return "\n\n".join(parts)


def shared_instruction(lists: Sequence[WordList]) -> str:
    return lists[0].instruction if len({listed.instruction for listed in lists}) == 1 else ""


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
    if len(lists) == 1:
        return lists[0]
    clues = dict(pair for listed in reversed(lists) for pair in listed.clues)
    return _listed([Entry(word, clues.get(word, "")) for listed in lists for word in listed.words])


def _blocks(lines: Sequence[Line]) -> Iterator[list[Line]]:
    block = list[Line]()
    for line in lines:
        if block and (line.sheet is not None or (is_heading(line) and not is_heading(block[-1]))):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def _lists(whole: Sequence[Line], may_guess: bool) -> Iterator[WordList]:
    block, sheet = headed(whole, may_guess), whole[0].sheet
    title = block.title or (sheet if sheet and not _UNNAMED_SHEET.fullmatch(sheet) else "")
    lines = [line for line in block.lines if has_letters(line.text)]
    may_be_table = may_guess or any("\t" in line.text for line in lines)  # typed commas part words
    for heading, entries in (may_be_table and table_in(lines)) or [("", entries_in(lines))]:
        listed = _listed(entries)
        yield listed._replace(
            title=heading or title,
            instruction=block.instruction,
            notes=(*block.notes, _CLUES) if listed.clues else block.notes,
            left_out=first_pieces([Piece(line.text.strip()) for line in block.skipped]),
        )


def _listed(entries: Sequence[Entry]) -> WordList:
    clues = dict[str, str]()
    for word, clue in dict.fromkeys(entry for entry in entries if entry.clue):
        clues[word] = f"{clues[word]} / {clue}" if word in clues else clue
    listed = list_of(entry.word for entry in entries if has_letters(entry.word))
    return listed._replace(clues=tuple((word, clues[word]) for word in listed.words if word in clues))
