"""Reads JSON: a grid, a list of words, or an object with both."""

import json
import re
from typing import Any

from solver import limits
from solver.cells import EMPTY, FORBIDDEN_PATTERN, Cells, may_be_cell, packed, split_cells, starts_with_mark
from solver.errors import PuzzleError, counted, quoted
from solver.grid import Grid
from solver.model import Puzzle
from solver.reading.assemble import list_of, read_list
from solver.reading.assemble.title import given_title
from solver.reading.evidence import Evidence
from solver.reading.lines import Line
from solver.reading.results import Reading, WordList
from solver.reading.text.grid.damage import NoGrid
from solver.reading.text.grid.rows import SOLID, as_row
from solver.reading.text.plain import split_lines

_START = re.compile(r"""\s*+(?:\{\s*+["}]|\[\s*+(?:\[\s*+[^'\s]|["{]|\d++\s*+,|\]\s*+$))""")
_FENCE = re.compile(r"^```\w*+ *+\n(.*?)^```", re.MULTILINE | re.DOTALL)
_GRID_KEYS = ("grid", "puzzle", "board", "matrix", "letters", "rows")
_WORD_KEYS = ("words", "wordlist", "wordbank", "wordstofind", "dictionary")
_ANSWER_KEYS = ("key", "answerkey")
_BOOK_KEYS = ("puzzles", "wordsearches")


def json_in(text: str) -> Any:
    """Return the JSON that the text is, or has in a Markdown fence; or None."""
    if "```" in text[:9999] and (fence := _FENCE.search(text)) and _START.match(fence[1]):
        return _parse("\n" * text.count("\n", 0, fence.start(1)) + fence[1])  # errors keep their line numbers
    return _parse(text) if _START.match(text) else None


def read_json(document: Any) -> list[Reading | PuzzleError]:
    """Return the one puzzle, or those of an array of objects. Of several, a damaged one gives its error."""
    if isinstance(document, dict) and _member(document, _GRID_KEYS) is None:
        document = _member(document, _BOOK_KEYS) or document
    is_book = isinstance(document, list) and document and all(isinstance(one, dict) for one in document)
    outcomes: list[Reading | PuzzleError] = []
    for one in document if is_book else [document]:
        try:
            outcomes.append(_reading(one))
        except PuzzleError as error:
            outcomes.append(error)
    errors = [outcome for outcome in outcomes if isinstance(outcome, PuzzleError)]
    if len(errors) == len(outcomes):
        raise errors[0]
    return outcomes


def _reading(document: Any) -> Reading:
    if not isinstance(document, dict):
        return Reading(Puzzle(_grid(document)), could_be_list=all(isinstance(row, str) for row in document))
    rows = _member(document, _GRID_KEYS)
    if rows is None:
        raise NoGrid('the JSON has no grid. Put its rows under "grid".')
    grid = _grid(_unflattened(rows, document.get("cols", document.get("width"))))
    for key, actual in (("rows", grid.rows), ("cols", grid.cols)):
        if isinstance(document.get(key), int) and document[key] != actual:
            raise PuzzleError(f'"{key}" is {document[key]:,}, but the grid has {actual:,}.')
    words, title = read_json_words(document, Evidence(grid)), document.get("title")
    title = given_title(_printable(title)) if isinstance(title, str) else ""
    return Reading(words.given_to(Puzzle(grid, title=title)))


def read_json_words(document: Any, evidence: Evidence) -> WordList:
    """Return the entries of an array as they stand. A string is read like any list."""
    words = document
    if isinstance(document, dict):
        words = _member(document, _WORD_KEYS) or _answered_words(document)
    if isinstance(words, str):
        return read_list([line._replace(text=_printable(line.text)) for line in split_lines(words)], evidence)
    limits.WORDS.check(len(words), "the list has")
    return list_of(filter(None, map(_word, words)))


def read_json_lists(document: Any) -> list[WordList]:
    """Return the lists for new grids: an array of entries, an object with its words, or an array of such objects."""
    is_book = isinstance(document, list) and all(isinstance(one, dict) and _member(one, _WORD_KEYS) for one in document)
    return [listed for one in (document if is_book else [document]) if (listed := _bare_list(one)).words]


def _bare_list(document: Any) -> WordList:
    fields = document if isinstance(document, dict) else {"words": document}
    entries, title = _member(fields, _WORD_KEYS) or [], fields.get("title")
    if isinstance(entries, str):
        entries = entries.replace(",", "\n").split("\n")
    elif isinstance(entries, dict):
        entries = [{"word": word, "clue": clue} for word, clue in entries.items()]
    clues = ((_word(one), _text(one["clue"])) for one in entries if isinstance(one, dict) and one.get("clue"))
    listed = list_of(filter(None, map(_word, entries)))
    return listed._replace(title=given_title(title) if isinstance(title, str) else "", clues=tuple(clues))


def _answered_words(document: dict[str, Any]) -> list[Any]:
    """Return the words of an answer key. A "key" may also be an id, or the solved grid."""
    key = _member(document, _ANSWER_KEYS)
    if isinstance(key, dict):
        return list(key)
    return [entry for entry in key if isinstance(entry, dict)] if isinstance(key, list) else []


def _word(entry: Any) -> str:
    if isinstance(entry, dict):
        entry = entry.get("word", entry.get("text"))
    return _text(entry).strip()


def _parse(text: str) -> Any:
    limits.JSON_CONTAINERS.check(text.count("[") + text.count("{"), "the JSON has")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise PuzzleError(f"the JSON is damaged at column {error.colno}: {error.msg}.", error.lineno) from None
    except RecursionError:
        raise PuzzleError("the JSON is nested too deeply to be a puzzle.") from None
    except ValueError:
        raise PuzzleError("the JSON holds a number that is too long to read.") from None


def _member(document: dict[str, Any], names: tuple[str, ...]) -> Any:
    """Return the first of these members, however its name is cased or hyphenated. A string is the last choice."""
    members = {re.sub(r"[\W_]", "", key).lower(): value for key, value in document.items()}
    values = [members.get(name) for name in names]
    return next((value for kind in (list | dict, str) for value in values if isinstance(value, kind)), None)


def _unflattened(rows: Any, width: Any) -> Any:
    """Return the rows of a grid that is given as one run of letters and a width."""
    is_flat = isinstance(rows, list) and len(rows) > 1 and all(isinstance(row, str) and len(row) == 1 for row in rows)
    letters = "".join(rows) if is_flat else rows
    if not isinstance(letters, str) or not letters.isalnum():
        return rows
    if not isinstance(width, int) or width < 1:
        raise PuzzleError('the JSON grid is one run of letters. Split it into rows, or give its "width".')
    limits.FREE_LINES.check(len(letters) // width, "the JSON grid has")
    return [letters[start : start + width] for start in range(0, len(letters), width)]


def _grid(rows: Any) -> Grid:
    rows = rows.strip("\n").split("\n", limits.FREE_LINES.most) if isinstance(rows, str) else rows
    if not isinstance(rows, list) or not rows:
        raise PuzzleError("the JSON grid must be an array of rows.")
    is_text = all(isinstance(row, str) for row in rows)  # so it may be a list of words
    rows = [_row(row, number) for number, row in enumerate(rows, 1)]
    width = len(rows[0])
    for number, row in enumerate(rows, 1):
        if len(row) != width or not row:
            expected = f", but row 1 has {width:,}" if number > 1 else ""
            raise (NoGrid if is_text else PuzzleError)(
                f"row {number} of the JSON grid has {counted(len(row), 'cell')}{expected}."
            )
    limits.CELLS.check(len(rows) * width, "the grid has")
    return Grid(rows)


def _row(row: Any, number: int) -> Cells:
    if isinstance(row, str):
        return _written_row(_printable(row), number)
    if not isinstance(row, list):
        raise PuzzleError(f"row {number} of the JSON grid must be a string or an array of letters.")
    cells = [EMPTY if cell in (None, "") else _text(cell) for cell in row]
    for cell in dict.fromkeys(cells):
        if not may_be_cell(cell):
            raise PuzzleError(f"row {number} of the JSON grid has {quoted(cell)} where one letter belongs.")
    return packed(cells)


def _written_row(text: str, number: int) -> Cells:
    """Return the cells of a string: those that it separates, or else its characters."""
    row = as_row(Line(number, text))
    cells = split_cells(text) if row.style == SOLID or row.beside else row.cells
    if cells and starts_with_mark(cells[0]):
        raise PuzzleError(f"row {number} of the JSON grid starts with an accent that has no letter.")
    return cells


def _text(value: Any) -> str:
    if type(value) not in (str, int):
        raise PuzzleError("the JSON has something other than text where a letter or a word belongs.")
    return _printable(str(value))


def _printable(text: str) -> str:
    return text if text.isprintable() else FORBIDDEN_PATTERN.sub(" ", text)
