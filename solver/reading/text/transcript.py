"""A document's Lines as text that the user can correct, and that reads back as the same Lines.

Each line keeps its number. A style is a tag after its text, as in `Mammals {bold}`, so it moves when its line does.
"""

import re
from collections.abc import Iterator, Sequence
from typing import get_args

from solver.cells import is_cell
from solver.reading.lines import Line, Style
from solver.reading.text.table.columns import FEWEST_LETTERS

_TAGS: dict[str, Style] = {f"{{{style}}}": style for style in get_args(Style) if style != "plain"}
_TAG = re.compile(f" ?({'|'.join(map(re.escape, _TAGS))})")
_FOOTER = "# Keep this line. It says that tags in braces are a document's styles."


def transcript(lines: Sequence[Line]) -> str:
    """Return the text. A footer explains its tags, and keeps a size line from making it the reference layout."""
    text = "".join("\n" * line.gap + _written(line) + "\n" for line in lines)
    first = next((line.text.lstrip() for line in lines if not line.is_comment), "")
    return f"{text}\n{_FOOTER}\n" if _TAG.search(text) or first[:1].isdigit() else text


def is_transcript(text: str) -> bool:
    """Only the footer says so, since any text may hold `{bold}`."""
    return _FOOTER in text


def with_tags_read(lines: Sequence[Line]) -> Iterator[Line]:
    """Yield a transcript's lines with styles in place of their tags. They are not split into fields yet."""
    for line in lines:
        text = _TAG.sub("", line.text)
        if text.strip() and not text.startswith(_FOOTER):
            yield line._replace(text=text, styles=tuple(map(_style_of, line.text.split("\t"))))


def _style_of(cell: str) -> Style:
    tag = _TAG.search(cell)
    return _TAGS[tag[1]] if tag else "plain"


def _written(line: Line) -> str:
    cells = line.text.split("\t")
    if len(cells) > 1 and line.delimiter in (",", ";") and cells == list(line.fields):  # it was typed as CSV
        cells = [line.delimiter.join(_as_csv(cell, line.delimiter) for cell in cells)]
    styles = line.styles if len(line.styles) == len(cells) else (line.styles or ("plain",))[:1] * len(cells)
    is_row = sum(map(is_cell, cells)) >= FEWEST_LETTERS  # tags on its letters would only be in the way
    return "\t".join(
        cell if style == "plain" or not cell.strip() or (is_row and is_cell(cell)) else f"{cell} {{{style}}}"
        for cell, style in zip(cells, styles, strict=True)
    )


def _as_csv(field: str, delimiter: str) -> str:
    return '"{}"'.format(field.replace('"', '""')) if delimiter in field or '"' in field else field
