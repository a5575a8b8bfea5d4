"""The grids in a document's pictures. Each takes its picture's place as a table, so the text around it is its list."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from solver import limits
from solver.errors import PuzzleError
from solver.libraries import LibraryError
from solver.model import Picture, Puzzle, first_pieces
from solver.reading.documents.passages import Passage, Text
from solver.reading.evidence import Evidence
from solver.reading.results import ListSample, Outcomes, Reading

if TYPE_CHECKING:
    from solver.reading.pictures import PictureReader

PictureOpener = Callable[[bytes], "PictureReader"]


class Pictured(NamedTuple):
    """A picture that shows grids."""

    part: str
    reader: "PictureReader"
    puzzles: list[Puzzle]

    @property
    def passages(self) -> list[Passage]:
        return [Passage("table", [Text("\t".join(row)) for row in puzzle.grid.lines()]) for puzzle in self.puzzles]


def grids_in(pictures: Mapping[str, bytes], open_picture: PictureOpener, list_sample: ListSample) -> list[Pictured]:
    """Return the pictures that show grids. Their puzzles count them as pages."""
    readers = {part: open_picture(data) for part, data in pictures.items()}
    from solver.reading.documents.office.clip_art import worth_reading  # opening has shown that `scan` is installed

    found: list[Pictured] = []
    for part in worth_reading(pictures):
        try:
            puzzles = readers[part].puzzles(list_sample)
        except LibraryError:
            raise
        except PuzzleError:  # a picture that cannot be read is passed over, like a logo
            continue
        if puzzles:
            found.append(Pictured(part, readers[part], [_on_page(puzzle, len(found) + 1) for puzzle in puzzles]))
        limits.PICTURE_GRIDS.check(len(found), "the document's pictures show at least", "Export it as PDF.")
    return found


def with_pictures(readings: Outcomes, pictured: list[Pictured]) -> Outcomes:
    """Return the document's puzzles, each with the picture and the doubts of its grid."""
    seen = {tuple(puzzle.grid.lines()): puzzle for each in reversed(pictured) for puzzle in each.puzzles}
    outcomes = []
    for outcome in readings:
        if isinstance(outcome, Reading) and (source := seen.get(tuple(outcome.puzzle.grid.lines()))):
            outcome = Reading(_joined(source, outcome.puzzle))
        outcomes.append(outcome)
    return outcomes


def _on_page(puzzle: Puzzle, page: int) -> Puzzle:
    return puzzle.read_with(picture=(puzzle.as_read.picture or Picture())._replace(page=page))


def _joined(seen: Puzzle, typed: Puzzle) -> Puzzle:
    """Return the picture's puzzle with the document's list, unless only the picture shows one."""
    evidence = Evidence(seen.grid)
    title = typed.title or seen.title
    if not evidence.holds_list(typed.words) and (evidence.holds_list(seen.words) or not typed.words):
        return replace(seen, title=title).read_with(
            left_out=first_pieces([*seen.as_read.left_out, *typed.as_read.left_out])
        )
    places = seen.places._replace(words=()) if seen.places else None
    doubts = seen.as_read.doubts.with_list(typed.as_read.doubts)
    notes = (*seen.noted, *typed.noted)
    return (
        replace(typed, title=title, noted=notes)
        .read_with(doubts=doubts, picture=seen.as_read.picture)
        .with_places(places)
    )
