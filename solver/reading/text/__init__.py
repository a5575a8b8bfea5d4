"""The reader of plain text."""

from collections.abc import Sequence
from dataclasses import replace

from solver.errors import PuzzleError as PuzzleError
from solver.grid import Grid
from solver.model import Puzzle
from solver.notes import routine
from solver.reading.assemble import list_of, read_list
from solver.reading.bare import lists_in
from solver.reading.evidence import SAMPLE, Evidence, tokens
from solver.reading.lines import Line
from solver.reading.results import ListSample, Outcomes, Reading, WordList
from solver.reading.source import decode
from solver.reading.strict.json import json_in, read_json, read_json_lists, read_json_words
from solver.reading.strict.reference import read_reference, read_reference_list
from solver.reading.text.layout import read_layout
from solver.reading.text.plain import is_one_word_a_line, split_lines, tall_rectangle
from solver.reading.text.transcript import is_transcript

_SAMPLED_WORDS = 10 * SAMPLE
_SAMPLED_CHARACTERS = 2**16  # at the start of a text, from which they are taken
_DICTIONARY_LINES = 2_000  # a longer list of plain words has no title or footer to look for


class TextReader:
    def __init__(self, data: bytes, encoding: str | None) -> None:
        self._text, self._notes = decode(data, encoding)

    def readings(self, list_sample: ListSample) -> Outcomes:
        outcomes = self._by_layout(list_sample or ())
        return [self._noted(outcome) if isinstance(outcome, Reading) else outcome for outcome in outcomes]

    def word_list(self, puzzle: Puzzle) -> WordList:
        listed = self._words(puzzle)
        return listed._replace(notes=self._notes + listed.notes)

    def bare_lists(self) -> list[WordList]:
        document = json_in(self._text)
        lists = lists_in(split_lines(self._text)) if document is None else read_json_lists(document)
        return [listed._replace(notes=self._notes + listed.notes) for listed in lists]

    def word_sample(self) -> list[str]:
        return sample_in(split_lines(self._text[:_SAMPLED_CHARACTERS]))

    def picture(self, page: int) -> None:
        return None

    def _by_layout(self, list_sample: Sequence[str]) -> Outcomes:
        """Return the puzzles by the first layout that fits. The strict ones come first, because they guess nothing."""
        text = self._text
        if (document := json_in(text)) is not None:
            return read_json(document)
        if not is_transcript(text) and (outcomes := read_reference(text)):  # no document is read strictly
            return outcomes
        if rows := tall_rectangle(text):
            note = routine("There is no size line, so every line was read as a row.")
            return [Reading(Puzzle(Grid(rows), noted=(note,)))]
        return read_layout(split_lines(text), list_sample)

    def _words(self, puzzle: Puzzle) -> WordList:
        text, evidence = self._text, Evidence(puzzle.grid)
        if (document := json_in(text)) is not None:
            return read_json_words(document, evidence)
        if puzzle.as_read.is_reference:
            return read_reference_list(text, evidence)
        if is_one_word_a_line(text) and text.count("\n") > _DICTIONARY_LINES:
            return list_of(text.split())
        return read_list(split_lines(text), evidence)

    def _noted(self, reading: Reading) -> Reading:
        return replace(reading, puzzle=replace(reading.puzzle, noted=self._notes + reading.puzzle.noted))


def sample_in(lines: list[Line]) -> list[str]:
    """Return a sample of what may be words in these lines."""
    return tokens([line.text for line in lines])[:_SAMPLED_WORDS]
