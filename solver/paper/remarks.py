"""What a key says beneath its grid, and what the teacher must know before handing out a sheet."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from solver.checks import Fault
from solver.doubts import worded_doubts
from solver.errors import PuzzleError, counted, quoted
from solver.model import COMPASS, Puzzle, direction_names
from solver.paper.labels import Labels
from solver.paper.sheet import hidden_message
from solver.solution import Solution

_NAMED = 5  # where there is room for only a few words
_NAMED_BRIEFLY = 3


class Flaw(NamedTuple):
    """One reason to look at a puzzle before it is handed out."""

    brief: str  # for a book's overview
    sentence: str  # for a warning


class _Wording(NamedTuple):
    one: str  # what follows the count of a kind of fault
    several: str
    sentence: str


_WORDINGS = {
    "rude": _Wording("rude word", "rude words", "The grid spells {count}."),
    "repeated": _Wording("repeated", "repeated", "The grid has {words} more than once: {named}."),
    "inside": _Wording(
        "only inside another word", "only inside other words", "The grid has {words} only inside another: {named}."
    ),
    "listed twice": _Wording("listed twice", "listed twice", "The list has {words} twice: {named}."),
    "one letter": _Wording(
        "entry of one letter", "entries of one letter", "The list has {words} of one letter: {named}."
    ),
    "rude entry": _Wording(
        "rude entry in the list", "rude entries in the list", "The list has {words} that may be taken as rude."
    ),
    "missing": _Wording("not found", "not found", "The sheet asks for {words} that cannot be found{extent}: {named}."),
}


def key_remarks(solution: Solution, labels: Labels, is_small: bool) -> list[str]:
    """Return the sentences without which the key would claim too much, and any hidden message."""
    puzzle, missing = solution.puzzle, solution.not_found
    remarks = []
    if missing:
        label = f"Not found{puzzle.extent_remark}" if puzzle.extent_remark else labels.not_found
        remarks.append(f"{label}: {_some(missing) if is_small else ', '.join(missing)}.")
    doubts = [doubt.sentence for doubt in _reading_doubts(puzzle)]
    return [*remarks, *doubts, *_narrowings(solution), *_message(solution, labels)]


def sheet_warnings(solution: Solution) -> list[str]:
    """Return what makes the sheet unfit to hand out. The sheet itself does not say so."""
    return [flaw.sentence for flaw in flaws_of(solution)]


def flaws_of(solution: Solution) -> list[Flaw]:
    """Return all that makes a puzzle count as faulty, in a book's overview and before printing alike."""
    puzzle, flaws = solution.puzzle, []
    try:
        faults = [fault for fault in solution.faults if not fault.is_mild]
    except PuzzleError:
        faults = [Fault("missing", word) for word in solution.not_found]
        flaws.append(Flaw("too large to check", "The puzzle is too large to be checked for faults."))
    for kind in dict.fromkeys(fault.kind for fault in faults):
        flaws.append(_flaw(kind, [fault.word for fault in faults if fault.kind == kind], puzzle))
    if not puzzle.words:
        flaws.append(Flaw("no word list", "The sheet has no word list."))
    return flaws + _reading_doubts(puzzle)


def counts_by_kind(counts: Mapping[str, int]) -> list[str]:
    """Return a phrase for each kind of fault, such as '2 rude words'."""
    kinds = dict.fromkeys([*_WORDINGS, *counts])
    return [_counted_kind(kind, counts[kind]) for kind in kinds if counts.get(kind)]


def _wording(kind: str) -> _Wording:
    """A kind that has no wording of its own goes by its name, and so is never left out."""
    return _WORDINGS.get(kind) or _Wording(kind, kind, f"The check finds a fault in {{words}}: {kind}.")


def _counted_kind(kind: str, count: int) -> str:
    return f"{count:,} {_wording(kind).one if count == 1 else _wording(kind).several}"


def _flaw(kind: str, words: Sequence[str], puzzle: Puzzle) -> Flaw:
    """Return the flaw of these faults of one kind."""
    count, distinct, extent = _counted_kind(kind, len(words)), list(dict.fromkeys(words)), puzzle.extent_remark
    parts = {"count": count, "words": counted(len(distinct), "word"), "named": _some(distinct), "extent": extent}
    brief = f"not found{extent}: {_some(distinct, _NAMED_BRIEFLY, str)}" if kind == "missing" else count
    return Flaw(brief, _wording(kind).sentence.format(**parts))


def _reading_doubts(puzzle: Puzzle) -> list[Flaw]:
    """Return how the printed puzzle may differ from the user's own."""
    return list(dict.fromkeys(Flaw(doubt.brief, doubt.printed) for doubt in worded_doubts(puzzle)))


def _narrowings(solution: Solution) -> list[str]:
    options, remarks = solution.options, []
    if not solution.puzzle.words:
        remarks.append("There is no word list, so these are words of the dictionary.")
    elif len(solution.words) < len(solution.puzzle.words):
        remarks.append(f"Words shorter than {options.min_length} letters were skipped.")
    if len(options.directions) < len(COMPASS) and "directions" not in dict(solution.puzzle.as_made.recipe):
        remarks.append(f"Only these directions were searched: {direction_names(options.directions)}.")
    if options.first:
        remarks.append("Each word is marked only once.")
    elif solution.ignored:
        remarks.append(f"A second copy is not marked: {_some([hit.word for hit in solution.ignored])}.")
    return remarks


def _message(solution: Solution, labels: Labels) -> list[str]:
    if message := hidden_message(solution):
        return [f"{labels.message}: {message}"]
    return [f"{labels.leftover}: {solution.leftover}"] if solution.may_have_message else []


def _some(words: Sequence[str], most: int = _NAMED, written: Callable[[str], str] = quoted) -> str:
    shown = ", ".join(map(written, words[:most]))
    return f"{shown} and {len(words) - most:,} more" if len(words) > most else shown
