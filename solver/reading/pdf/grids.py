"""A PDF page's words -> its grids, and the text around them.

The places of the letters say where a grid stands. Its rows then pass the text reader's checks, as in any other file.
"""

from collections.abc import Sequence

from solver.reading.pdf.placed_grids import placed_grids
from solver.reading.pdf.text_grid import TextGrid
from solver.reading.pdf.typed_grids import typed_grids
from solver.reading.pdf.words import Word, as_one, phrases_of

_SAME_BAND = 100  # pixels by which the tops of grids that stand side by side may differ


def find_text_grids(words: Sequence[Word]) -> tuple[list[TextGrid], list[Word]]:
    """Return the grids in reading order, and the other text joined into phrases."""
    placed = placed_grids(words)
    rest = _without(words, placed)
    typed = typed_grids(rest, [one.grid for one in placed])
    rest = _without(rest, typed) + [word for one in typed for word in one.beside]
    return _in_reading_order(placed + typed), list(map(as_one, phrases_of(rest)))


def _without(words: Sequence[Word], grids: list[TextGrid]) -> list[Word]:
    taken = {word for one in grids for word in one.words}
    return [word for word in words if word not in taken]


def _in_reading_order(grids: list[TextGrid]) -> list[TextGrid]:
    def band_and_place(one: TextGrid) -> tuple[float, float]:
        x, y = one.centres[0]
        return min(top for top in tops if abs(top - y) < _SAME_BAND), x

    tops = [one.centres[0][1] for one in grids]
    return sorted(grids, key=band_and_place)
