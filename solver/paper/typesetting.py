"""Contents -> a PDF or a preview, by Typst. The user's text reaches it only as JSON, so it is never read as markup."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from solver import limits
from solver.errors import PuzzleError, quoted
from solver.formats.naming import naming_puzzle
from solver.libraries import loading_libraries
from solver.paper.choices import Printing
from solver.paper.content import Content
from solver.paper.cost import within_limit
from solver.paper.fonts import families_for
from solver.paper.labels import LABELS

if TYPE_CHECKING:
    from typst import Fonts

# The template gives up with one of these causes, and the index of the puzzle.
_UNFIT = re.compile(r"unfit (grid|list|key|large) (\d+)(?: (\d+) (\d+))?")
_ADVICE = {
    "grid": "the grid is too large for one page: its cells would be under {least} mm. The svg format draws any size.",
    "list": "the words do not fit on one page with the grid. Shorten the list, or skip short words with --min-length.",
    "key": "the key is too large for {per_page} to a page: its cells would be under {least} mm. Put fewer on a page.",
    "large": "in large print, the page has room for {rows} rows of {cols} columns beside this list. "
    "Use fewer words, a smaller grid, or no list.",
}
_NO_GLYPH = re.compile(r'the text `?"(.+?)"`? could not be displayed')


def typeset(contents: Iterable[Content], printing: Printing) -> bytes:
    """Return the PDF. The same contents and fonts give the same bytes."""
    return _laid_out(contents, printing, "pdf")


def preview(content: Content, printing: Printing) -> str:
    """Return the PDF's first page as an SVG, in which all text is outlines."""
    first = printing._replace(pages="puzzles") if printing.has_sheets else printing
    return _laid_out([content._replace(key=None, photo=None) if first.has_sheets else content], first, "svg").decode()


def _laid_out(contents: Iterable[Content], printing: Printing, format: str) -> bytes:
    with loading_libraries("making a PDF"):
        import typst  # slow to import

    puzzles = within_limit(contents, printing)
    data = {
        "puzzles": [_as_data(content) for content in puzzles],
        "symbols": sorted({symbol for content in puzzles for symbol in content.symbols}),
        **printing._asdict(),
        "language": puzzles[0].language,
        "labels": LABELS[puzzles[0].language]._asdict(),
        "least_cell": limits.LEAST_CELL_MM,
        "least_key_cell": limits.LEAST_KEY_CELL_MM,
    }
    text = json.dumps(data, ensure_ascii=False)
    files = {
        "main.typ": Path(__file__).with_name("pages.typ").read_bytes(),
        "data.json": text.encode(),
        "fonts.json": json.dumps(_families(text)).encode(),
    }
    files |= {f"{index}.svg": content.photo().encode() for index, content in enumerate(puzzles) if content.photo}
    try:
        return _compiled(files, format)
    except typst.TypstError as error:
        if unfit := _UNFIT.search(error.message):
            least = limits.LEAST_KEY_CELL_MM if unfit[1] == "key" else limits.LEAST_CELL_MM
            with naming_puzzle(puzzles[int(unfit[2])].number):
                advice = _ADVICE[unfit[1]].format(least=least, per_page=printing.per_page, rows=unfit[3], cols=unfit[4])
                raise PuzzleError(advice) from None
        raise PuzzleError(f"the PDF could not be made: {error.message}") from None


def _as_data(content: Content) -> dict[str, object]:
    return content._asdict() | {"key": content.key._asdict() if content.key else None, "photo": bool(content.photo)}


@cache
def _fonts() -> "Fonts":
    """Return Typst's own fonts and the system's. Looking for those may take longer than a preview."""
    import typst

    return typst.Fonts()


def _families(text: str) -> dict[str, list[str]]:
    """Return the families for each use. If a letter is lacking, look again, so that a new font needs no restart."""
    letters = "".join(sorted(character for character in set(text) if not character.isascii()))
    with suppress(PuzzleError):
        return _checked_families(letters)
    _fonts.cache_clear()
    return _checked_families(letters)


def _checked_families(letters: str) -> dict[str, list[str]]:
    """Refuse a character that would come out as an empty box.

    Typst objects to those only in an archival PDF, so a small one is made of the letters.
    """
    import typst

    families = families_for(letters, set(_fonts().families()))
    if not letters:
        return families
    page = b'#let (letters, font) = json("data.json")\n#text(font: font, fallback: false, letters)'
    data = {"letters": " ".join(letters), "font": families["text"]}
    files = {"main.typ": page, "data.json": json.dumps(data).encode()}
    try:
        _compiled(files, "pdf", standards=["a-2b"])
    except typst.TypstError as error:
        if lacking := _NO_GLYPH.search(error.diagnostic):
            raise PuzzleError(
                f"no font has {quoted(lacking[1])}, so it would print as an empty box. Install a font for its script, "
                "such as one of the Noto fonts, on the computer that runs Wordsearch; or take it out of the puzzle."
            ) from None
    return families


def _compiled(files: dict[str, bytes], format: str, standards: Sequence[str] = ()) -> bytes:
    import typst

    settings = {"font_paths": _fonts(), "pdf_standards": list(standards), "pdf_tags": False, "timestamp": 0}
    compiled: bytes = typst.compile(files, format=format, **settings)  # type: ignore[call-overload]
    return compiled
