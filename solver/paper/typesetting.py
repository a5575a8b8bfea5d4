"""Contents -> the PDF's bytes, by Typst. The user's text reaches it only as JSON, so it is never read as markup."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from solver import limits
from solver.errors import PuzzleError, quoted
from solver.formats.naming import naming_puzzle
from solver.paper.choices import Printing
from solver.paper.content import Content
from solver.paper.cost import within_limit

if TYPE_CHECKING:
    from typst import Fonts

# The template gives up with one of these causes, and the index of the puzzle.
_UNFIT = re.compile(r"unfit (grid|list|key) (\d+)")
_ADVICE = {
    "grid": "the grid is too large for one page: its cells would be under {least} mm. The svg format draws any size.",
    "list": "the words do not fit on one page with the grid. Shorten the list, or skip short words with --min-length.",
    "key": "the key is too large for {per_page} to a page: its cells would be under {least} mm. Put fewer on a page.",
}
_NO_GLYPH = re.compile(r'the text `?"(.+?)"`? could not be displayed')


def typeset(contents: Iterable[Content], printing: Printing) -> bytes:
    """Return the PDF. The same contents and fonts give the same bytes."""
    import typst  # slow to import

    puzzles = within_limit(contents, printing)
    fonts = _fonts()
    data = {
        "puzzles": [_as_data(content) for content in puzzles],
        "symbols": sorted({symbol for content in puzzles for symbol in content.symbols}),
        **printing._asdict(),
        "least_cell": limits.LEAST_CELL_MM,
        "least_key_cell": limits.LEAST_KEY_CELL_MM,
    }
    text = json.dumps(data, ensure_ascii=False)
    _check_letters(text, fonts)
    files = {"main.typ": Path(__file__).with_name("pages.typ").read_bytes(), "data.json": text.encode()}
    files |= {f"{index}.svg": content.photo().encode() for index, content in enumerate(puzzles) if content.photo}
    try:
        return _compiled(files, fonts)
    except typst.TypstError as error:
        if unfit := _UNFIT.search(error.message):
            least = limits.LEAST_KEY_CELL_MM if unfit[1] == "key" else limits.LEAST_CELL_MM
            with naming_puzzle(puzzles[int(unfit[2])].number):
                raise PuzzleError(_ADVICE[unfit[1]].format(least=least, per_page=printing.per_page)) from None
        raise PuzzleError(f"the PDF could not be made: {error.message}") from None


def _as_data(content: Content) -> dict[str, object]:
    return content._asdict() | {"key": content.key._asdict() if content.key else None, "photo": bool(content.photo)}


def _fonts() -> "Fonts":
    """Return Typst's own fonts and the system's. They are looked for each time, so a new one needs no restart."""
    import typst

    return typst.Fonts()


def _check_letters(text: str, fonts: "Fonts") -> None:
    """Refuse a character that would come out as an empty box.

    Typst objects to those only in an archival PDF, so a small one is made of the text's characters.
    """
    import typst

    characters = sorted(character for character in set(text) if not character.isascii())
    if not characters:
        return
    files = {"main.typ": b'#json("data.json").join(" ")', "data.json": json.dumps(characters).encode()}
    try:
        _compiled(files, fonts, standards=["a-2b"])
    except typst.TypstError as error:
        if lacking := _NO_GLYPH.search(error.diagnostic):
            raise PuzzleError(
                f"no font has {quoted(lacking[1])}, so it would print as an empty box. Install a font for its script, "
                "such as one of the Noto fonts, on the computer that runs Wordsearch; or take it out of the puzzle."
            ) from None


def _compiled(files: dict[str, bytes], fonts: "Fonts", standards: Sequence[str] = ()) -> bytes:
    import typst

    pdf: bytes = typst.compile(files, font_paths=fonts, pdf_standards=list(standards), pdf_tags=False, timestamp=0)  # type: ignore[call-overload]
    return pdf
