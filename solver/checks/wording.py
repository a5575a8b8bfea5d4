"""What a check says. The all-clear claims only what was looked at."""

from solver.checks.fault import Fault
from solver.dictionary.languages import ENGLISH, LANGUAGES
from solver.dictionary.rude import BY_SCRIPT, NAMES
from solver.errors import counted
from solver.model import COMPASS, Puzzle, direction_names
from solver.solution import Solution


def check_notes(solution: Solution) -> list[str]:
    """Return a sentence for each fault, or the all-clear, and then what was not checked."""
    notes = [fault_note(fault, solution.puzzle) for fault in solution.faults]
    return [*(notes or [all_clear(solution.puzzle)]), *unchecked(solution)]


def fault_note(fault: Fault, puzzle: Puzzle) -> str:
    if hit := fault.hit or fault.meant:
        start = puzzle.place(hit.row, hit.col)
        return f"{fault.masked_word} {fault.complaint}: {start}, {hit.way}{puzzle.origin_remark}."
    return f"{fault.word} {fault.complaint}{puzzle.extent_remark if fault.kind == 'missing' else ''}."


def all_clear(puzzle: Puzzle) -> str:
    found = "No fault was found" if puzzle.words else "No rude word was found"
    but = ", but some text was left out that may belong in the list" if puzzle.possible_words else ""
    return f"{found}{puzzle.extent_remark}{but}."


def unchecked(solution: Solution) -> list[str]:
    """Return a sentence for each thing that the check cannot vouch for."""
    puzzle, directions = solution.puzzle, solution.options.directions
    sentences = []
    if puzzle.as_read.doubts.grid:
        sentences.append("Only the part that was read was checked.")
    if puzzle.as_read.doubts.cells or puzzle.as_read.doubts.words or puzzle.as_read.doubts.list:
        sentences.append("The puzzle was checked as it was read, and some of it may be misread.")
    if not puzzle.words:
        sentences.append("There is no word list, so the grid was checked only for rude words.")
    elif skipped := len(set(puzzle.words).difference(solution.words)):
        sentences.append(f"The search skipped {counted(skipped, 'short word')}.")
    if puzzle.words and solution.options.bends:
        sentences.append("Second copies that bend were not looked for.")
    if puzzle.words and len(directions) < len(COMPASS):
        sentences.append(f"Second copies were looked for only in the directions {direction_names(directions)}.")
    return [*sentences, _rude_languages(solution.options.language)]


def _rude_languages(chosen: str) -> str:
    *others, last = (name for language, name in LANGUAGES.items() if language not in (ENGLISH, chosen, *BY_SCRIPT))
    shortest = f"The shortest in {', '.join(others)} or {last} count only if that language is chosen."
    return f"Rude words were looked for in {len(NAMES)} languages. {shortest}"
