"""A puzzle's line in a book's overview, which a worker makes, and the totals of those lines."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import mode
from typing import NamedTuple

from solver import Options, Puzzle, PuzzleError, solve
from solver.making import can_mend
from webapp.result.solved import score_of
from webapp.storage.record import Record

_MISSING_NAMED = 3
# What follows the count of each kind of fault: for one, and for several.
_WORDING = {
    "rude": ("rude word", "rude words"),
    "repeated": ("repeated", "repeated"),
    "inside": ("only inside another word", "only inside other words"),
    "listed twice": ("listed twice", "listed twice"),
    "one letter": ("entry of one letter", "entries of one letter"),
    "rude entry": ("rude entry in the list", "rude entries in the list"),
    "missing": ("not found", "not found"),
}


@dataclass(frozen=True)
class Summary:
    faults: tuple[str, ...]  # what makes the puzzle worth a look, in a few words each
    title: str = ""
    facts: str = ""
    counts: Counter[str] = field(default_factory=Counter)  # of the check's faults by kind, without the mild ones
    mild: int = 0
    can_mend: bool = False
    mended: int = 0  # cells
    options: Options | None = None  # unknown if it cannot be solved


class Totals:
    """What the overview says of the whole book. Puzzles go by their numbers."""

    def __init__(self, summaries: Mapping[int, Summary]) -> None:
        self.faulty = [number for number, summary in summaries.items() if summary.faults]
        self.mendable = [number for number, summary in summaries.items() if summary.can_mend]
        self.mild = {number: summary.mild for number, summary in summaries.items() if summary.mild}
        self.kinds = _phrases(sum((summary.counts for summary in summaries.values()), Counter[str]()))
        # Such as a puzzle that could not be read, or text that was left out.
        self.otherwise_faulty = [number for number in self.faulty if not summaries[number].counts]


class BookOptions(NamedTuple):
    """The numbers of the puzzles that have the book's commonest options, and of those that have others."""

    usual: list[int]
    own: list[int]


def book_options(summaries: Mapping[int, Summary]) -> BookOptions:
    options = {number: summary.options for number, summary in summaries.items() if summary.options}
    commonest = mode(options.values()) if options else None
    return BookOptions(
        usual=[number for number in options if options[number] == commonest],
        own=[number for number in options if options[number] != commonest],
    )


def summarise(data: bytes) -> Summary:
    """Return the summary of a stored record."""
    record = Record.decode(data)
    solution = solve(record.puzzle, replace(record.options, check=False))
    puzzle = solution.puzzle
    facts = f"{puzzle.grid.rows} × {puzzle.grid.cols} · {score_of(solution)}"
    plain = Summary((), puzzle.title, facts, mended=len(puzzle.mended), options=record.options)
    missing_and_doubts = (*_not_found(solution.not_found, puzzle), *_doubts(puzzle))
    try:
        faults = solution.faults
    except PuzzleError:
        counts = Counter(missing=len(solution.not_found))
        return replace(plain, faults=("too large to check", *missing_and_doubts), counts=+counts)
    serious = [fault for fault in faults if not fault.is_mild]
    return replace(
        plain,
        faults=(*_phrases(Counter(fault.kind for fault in serious if fault.kind != "missing")), *missing_and_doubts),
        counts=Counter(fault.kind for fault in serious),
        mild=len(faults) - len(serious),
        can_mend=can_mend(puzzle, faults),
    )


def _phrases(counts: Mapping[str, int]) -> list[str]:
    return [
        f"{counts[kind]:,} {one if counts[kind] == 1 else several}"
        for kind, (one, several) in _WORDING.items()
        if counts.get(kind)
    ]


def _not_found(words: Sequence[str], puzzle: Puzzle) -> list[str]:
    if not words:
        return []
    more = f" and {len(words) - _MISSING_NAMED:,} more" if len(words) > _MISSING_NAMED else ""
    return [f"not found{puzzle.extent_remark}: {', '.join(words[:_MISSING_NAMED])}{more}"]


def _doubts(puzzle: Puzzle) -> list[str]:
    """Return what is unsure about how the puzzle was read."""
    is_so = {
        "part of the grid may be missing": bool(puzzle.doubts.grid),
        "no word list": not puzzle.words,
        "some text was left out": bool(puzzle.possible_words),
        "may be misread": any(puzzle.doubts._replace(grid=())),
    }
    return [phrase for phrase, applies in is_so.items() if applies]
