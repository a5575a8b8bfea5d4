"""A PDF page's words -> its grids, and the text around them.

The places of the letters say where a grid stands. Its rows then pass the text reader's checks, as in any other file.
"""

from collections.abc import Sequence

from solver.grid import Grid
from solver.reading.evidence import Evidence
from solver.reading.pdf.phrases import letter_markers, text_of
from solver.reading.pdf.placed_grids import placed_grids
from solver.reading.pdf.spacing import with_spaced_letters_joined, with_spaced_text_joined
from solver.reading.pdf.text_grid import TextGrid
from solver.reading.pdf.typed_grids import typed_grids
from solver.reading.pdf.words import BULLET, Word

_SAME_BAND = 100  # pixels by which the tops of grids that stand side by side may differ


def find_text_grids(words: Sequence[Word]) -> tuple[list[TextGrid], list[Word]]:
    """Return the grids in reading order, and the other text joined into phrases."""
    words = with_spaced_text_joined(words)
    markers = letter_markers(words)
    placed = _without_lists(placed_grids([word for word in words if word not in markers]), [])
    rest = with_spaced_letters_joined(_without(words, placed))
    typed = _without_lists(typed_grids(rest), placed)
    rest = _without(rest, typed) + [word for one in typed for word in one.beside]
    phrases = text_of(rest, markers)
    return [_with_page_text(one, phrases) for one in _in_reading_order(placed + typed)], phrases


def _without_lists(grids: list[TextGrid], others: list[TextGrid]) -> list[TextGrid]:
    """Return the grids but for those whose rows are words in another of the page's: they are its list."""
    every = grids + others
    return [one for one in grids if not any(_is_list_of(one.grid, other.grid) for other in every)]


def _is_list_of(listed: Grid, grid: Grid) -> bool:
    return listed.codes.shape != grid.codes.shape and Evidence(grid).holds_most(list(listed.lines()))


def _with_page_text(one: TextGrid, phrases: list[Word]) -> TextGrid:
    """Return a damaged grid with the lines in which it can be corrected."""
    if not one.found.error:
        return one
    top = one.centres[0][1]
    texts = [phrase for phrase in phrases if phrase.text != BULLET]
    above = [phrase.text for phrase in texts if phrase.y < top - phrase.size]
    rows = [row.line.text for row in one.found.block]
    below = [phrase.text for phrase in texts if phrase.y >= top - phrase.size]
    return one._replace(page_text="\n\n".join("\n".join(lines) for lines in (above, rows, below) if lines) + "\n")


def _without(words: Sequence[Word], grids: list[TextGrid]) -> list[Word]:
    taken = {word for one in grids for word in one.words}
    return [word for word in words if word not in taken]


def _in_reading_order(grids: list[TextGrid]) -> list[TextGrid]:
    def band_and_place(one: TextGrid) -> tuple[float, float]:
        x, y = one.centres[0]
        return min(top for top in tops if abs(top - y) < _SAME_BAND), x

    tops = [one.centres[0][1] for one in grids]
    return sorted(grids, key=band_and_place)
