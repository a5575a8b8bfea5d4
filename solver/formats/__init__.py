"""Solution -> chunks of output. One table of formats serves the command and the routes."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from solver.errors import PuzzleError, quoted
from solver.formats.data import as_csv, as_json
from solver.formats.faults import as_faults
from solver.formats.reference import listing, report
from solver.solution import Solution

DEFAULT_NOUN = "movies"


class Format(NamedTuple):
    write: Callable[[Solution, str], Iterator[bytes]]
    media_type: str
    suffix: str
    label: str
    description: str
    has_near_misses: bool = False  # they take a search of their own, which the server leaves to a worker
    is_whole_job: bool = False  # one job under the caps writes it, for one puzzle or for all of a book


# The formats that draw are imported when they are asked for, to keep the command's start quick.


def _as_svg(solution: Solution, noun: str) -> Iterator[bytes]:
    from solver.formats.drawing import as_svg

    return as_svg(solution, noun)


def _as_pdf(solution: Solution, _noun: str, **choices: object) -> Iterator[bytes]:
    from solver.paper.choices import Printing
    from solver.paper.content import content_of
    from solver.paper.typesetting import typeset

    if unknown := choices.keys() - set(Printing._fields):
        raise TypeError(f"export() got an unexpected keyword argument {min(unknown)!r}")
    printing = Printing().changed_by(choices)
    return iter([typeset([content_of(solution, printing)], printing)])


FORMATS = {
    "listing": Format(listing, "text/plain", "listing.txt", "Listing", "where each word is, counted from 0"),
    "report": Format(report, "text/plain", "report.txt", "Report", "grid and answers, counted from 1"),
    "csv": Format(as_csv, "text/csv", "csv", "CSV", "for a spreadsheet, counted from 1"),
    "json": Format(as_json, "application/json", "json", "JSON", "for programs, counted from 0", has_near_misses=True),
    "svg": Format(_as_svg, "image/svg+xml", "svg", "SVG", "the highlighted grid, counted from 1"),
    "pdf": Format(_as_pdf, "application/pdf", "pdf", "PDF", "a sheet and its answer key", is_whole_job=True),
    "faults": Format(as_faults, "text/csv", "faults.csv", "Faults", "what is wrong, as a table", is_whole_job=True),
}
WHOLE_FORMATS = [name for name, format in FORMATS.items() if format.is_whole_job]
_JOINTS = {"listing": (b"", b"\n", b""), "report": (b"", b"\n", b""), "json": (b"[", b",\n", b"]\n")}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise PuzzleError(f"{quoted(name)} is not a format. Choose from {', '.join(FORMATS)}.")
    return FORMATS[name]


def export(
    solution: Solution, format: str | None = None, *, noun: str = DEFAULT_NOUN, **choices: object
) -> Iterator[bytes]:
    """Return the result as chunks of UTF-8, or of a PDF, which takes the command's choices for paper.

    The default is `listing` for two inputs, else `report`.
    """
    if choices and format != "pdf":
        raise TypeError(f"export() takes {min(choices)!r} only for a pdf")
    write = format_named(format or solution.puzzle.as_shown.default_format).write
    return _as_pdf(solution, noun, **choices) if choices else write(solution, noun)


def check_joinable(format: str) -> None:
    names = [*_JOINTS, *WHOLE_FORMATS]
    if format not in names:
        raise PuzzleError(f"{format} holds one puzzle. For all of them, choose from {', '.join(names)}.")


def joined(exports: Iterable[Iterator[bytes]], format: str) -> Iterator[bytes]:
    """Yield the exports of several puzzles, one after another or as a JSON array."""
    start, joint, end = _JOINTS[format]
    for index, chunks in enumerate(exports):
        yield joint if index else start
        yield from chunks
    yield end
