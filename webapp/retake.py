"""A new photo of a stored puzzle: what it takes over from the old one."""

import cmath
import math
from dataclasses import replace
from functools import partial

from solver import Puzzle, edit
from solver.formats.photo import PhotoView
from solver.model import ListPicture
from solver.reading import LIST_PAGE, Batch
from webapp.puzzles import puzzles
from webapp.result.sizes import size_of
from webapp.serving.workload import workload


def retaken(opening: Batch, key: str) -> Batch:
    """Return what was read, with the old title if it has none, and with all that is known of a list that was kept."""
    old, new = puzzles().record(key).puzzle, opening.outcomes[0]
    if not isinstance(new, Puzzle):
        return opening
    new, pictures = replace(new, title=new.title or old.title), opening.pictures
    if new.has_separate_list and not new.as_read.list_picture:
        new = workload().run(partial(_with_list_of, old, new), size_of(old) + size_of(new))
        page = LIST_PAGE if old.has_separate_list else old.page
        if new.as_read.list_picture and (jpeg := puzzles().picture(key, page)):
            pictures = pictures | {LIST_PAGE: jpeg}
    return opening._replace(outcomes=[new, *opening.outcomes[1:]], pictures=pictures)


def _with_list_of(old: Puzzle, new: Puzzle) -> Puzzle:
    """Return the new puzzle with the doubts and the photo of the old list, of which its own may be an edit."""
    if set(new.words).isdisjoint(old.words):
        return new
    kept = edit.with_words(old, edit.words_text(new))
    possible = [piece for piece in kept.as_read.left_out if piece.may_be_word]
    return new.read_with(
        doubts=new.as_read.doubts.with_list(kept.as_read.doubts),
        left_out=tuple(dict.fromkeys([*possible, *new.as_read.left_out])),
        list_picture=kept.as_read.list_picture if old.has_separate_list else _page_as_list_picture(kept),
    )


def _page_as_list_picture(puzzle: Puzzle) -> ListPicture | None:
    if not (places := puzzle.places):
        return None
    tilt = -math.degrees(cmath.phase(PhotoView(places, puzzle.grid.cols).turn))
    return ListPicture(places.width, places.height, round(tilt, 2), places.words)
