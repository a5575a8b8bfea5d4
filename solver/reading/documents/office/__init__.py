"""The reader of a Word file or a spreadsheet. Its pictures are looked at only if its text has no grid."""

from solver.errors import PuzzleError
from solver.model import Puzzle
from solver.notes import Note
from solver.reading.assemble import read_list
from solver.reading.bare import lists_in
from solver.reading.documents.attempt import Attempt, attempt
from solver.reading.documents.office.kinds import read_office, unpacked
from solver.reading.documents.office.pictured import Pictured, PictureOpener, grids_in, with_pictures
from solver.reading.evidence import Evidence
from solver.reading.results import ListSample, Outcomes, WordList
from solver.reading.results import Reading as Reading
from solver.reading.source import Kind, kind_of
from solver.reading.text import sample_in

_BARE_FORMULAS = (
    "The sheet has formulas with no stored value, which were read as empty cells. "
    "Open it in Excel or LibreOffice and save it, so that their results are stored."
)
_NO_TEXT = "the document holds no text. If the puzzle is a drawing in it, export it as PDF, and choose that file."
_NO_PICTURED_GRID = "No grid of letters was found in the document's pictures either."


class OfficeReader:
    def __init__(self, data: bytes, open_picture: PictureOpener) -> None:
        self._data, self._open_picture = data, open_picture
        self._file = read_office(data)
        self._notes = (Note(_BARE_FORMULAS),) if self._file.has_bare_formulas else ()
        self._pictured: list[Pictured] = []

    def readings(self, list_sample: ListSample) -> Outcomes:
        as_text = attempt(self._file.lines, list_sample) if self._file.lines else Attempt(PuzzleError(_NO_TEXT), False)
        remarks = [note.text for note in self._notes]
        if not as_text.has_grid and (pictures := self._pictures()):
            self._pictured = grids_in(pictures, self._open_picture, list_sample)
            if self._pictured:
                lines = read_office(self._data, {each.part: each.passages for each in self._pictured}).lines
                return with_pictures(attempt(lines, list_sample).readings(*self._notes), self._pictured)
            remarks.append(_NO_PICTURED_GRID)
        if isinstance(as_text.result, PuzzleError):
            as_text.result.cause = " ".join([as_text.result.cause, *remarks])
        return as_text.readings(*self._notes)

    def word_list(self, puzzle: Puzzle) -> WordList:
        if not self._file.lines:
            raise PuzzleError(" ".join(["the word list holds no text.", *(note.text for note in self._notes)]))
        listed = read_list(self._file.lines, Evidence(puzzle.grid))
        return listed._replace(notes=listed.notes + self._notes)

    def bare_lists(self) -> list[WordList]:
        return lists_in(self._file.lines)

    def word_sample(self) -> list[str]:
        return sample_in(self._file.lines)

    def picture(self, page: int) -> bytes | None:
        return self._pictured[page - 1].reader.picture(1)

    def _pictures(self) -> dict[str, bytes]:
        """Return the pictures that are pixels, and not drawings such as EMF, by their parts."""
        parts = unpacked(self._data, self._file.pictures) if self._file.pictures else {}
        return {part: data for part, data in parts.items() if kind_of(data) is Kind.PICTURE}
