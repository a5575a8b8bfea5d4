"""What the overview and the print page say of a puzzle, which a worker makes, and the totals for a book."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from statistics import mode
from typing import NamedTuple

from solver import Options, PuzzleError, limits, solve
from solver.checks import Fault
from solver.making import can_mend
from solver.paper.remarks import Flaw, counts_by_kind, flaws_of
from webapp.play.game import grid_name
from webapp.result.solved import score_of
from webapp.storage.record import DamagedRecordError, Record, UnreadPuzzleError


@dataclass(frozen=True)
class Summary:
    flaws: tuple[Flaw, ...]  # a puzzle with any is faulty
    title: str = ""
    facts: str = ""
    words: int = 0  # to find
    grid_name: str = ""  # in a game
    counts: Counter[str] = field(default_factory=Counter)  # of the check's faults by kind, without the mild ones
    mild: int = 0
    can_mend: bool = False
    misspelt: tuple[Fault, ...] = ()  # the entries that mending leaves for the user to decide
    mended: int = 0  # cells
    options: Options | None = None  # unknown if it cannot be solved
    is_read: bool = True
    has_photo: bool = False

    @classmethod
    def of_problem(cls, problem: str) -> "Summary":
        """Return the summary of a puzzle that cannot be solved."""
        return cls((Flaw(problem, problem),))


class Totals:
    """What the overview says of the whole book. Puzzles go by their numbers."""

    def __init__(self, summaries: Mapping[int, Summary]) -> None:
        self.faulty = [number for number, summary in summaries.items() if summary.flaws]
        self.mendable = [number for number, summary in summaries.items() if summary.can_mend]
        self.misspelt = {number: summary.misspelt for number, summary in summaries.items() if summary.misspelt}
        self.mild = {number: summary.mild for number, summary in summaries.items() if summary.mild}
        self.kinds = counts_by_kind(sum((summary.counts for summary in summaries.values()), Counter[str]()))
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
    try:
        record = Record.decode(data)
    except (UnreadPuzzleError, DamagedRecordError) as error:
        return replace(Summary.of_problem(str(error)), is_read=False)
    solution = solve(record.puzzle, replace(record.options, check=False))
    puzzle = solution.puzzle
    summary = Summary(
        tuple(flaws_of(solution)),
        puzzle.title,
        f"{puzzle.grid.rows} × {puzzle.grid.cols} · {score_of(solution)}",
        words=len(solution.words),
        grid_name=grid_name(puzzle),
        counts=+Counter(missing=len(solution.not_found)),
        mended=len(puzzle.as_shown.mended),
        options=record.options,
        has_photo=record.has_photo,
    )
    with suppress(PuzzleError):  # it is too large to check, as its flaws say
        faults = solution.faults
        counts = Counter[str](fault.kind for fault in faults if not fault.is_mild)
        return replace(
            summary,
            counts=counts,
            mild=len(faults) - counts.total(),
            can_mend=can_mend(puzzle, faults),
            misspelt=tuple(fault for fault in faults if fault.meant)[: limits.LISTED_FINDINGS.most],
        )
    return summary
