"""Which fonts a PDF's text is set in.

Typst's own fallback goes by the shortest name. It may take a font that cannot shape the script, or a Mac's font of
placeholders. So every font that may be used is named, in order.
"""

import re
from collections.abc import Collection

import regex

# Typst brings Libertinus and DejaVu Sans Mono, so most puzzles look the same on every computer. Arabic words look
# better in one of the fonts between them.
_FIRST = {
    "text": ["Libertinus Serif", "Noto Naskh Arabic", "Geeza Pro", "Segoe UI", "DejaVu Sans Mono"],
    "grid": ["DejaVu Sans Mono", "Libertinus Serif"],
    "large": ["Verdana", "Arial", "DejaVu Sans", "DejaVu Sans Mono"],
}
# Those of Windows, macOS and Linux. The first three scripts share characters, but draw them differently.
_BY_SCRIPT = {
    r"[\p{Hiragana}\p{Katakana}]": "Yu Gothic, Meiryo, MS Gothic, Hiragino Sans, Noto Sans CJK JP, Noto Sans JP",
    r"\p{Hangul}": "Malgun Gothic, Apple SD Gothic Neo, Noto Sans CJK KR, Noto Sans KR",
    r"\p{Han}": "Microsoft YaHei, Microsoft JhengHei, Hiragino Sans GB, Heiti SC, Noto Sans CJK SC, Noto Sans SC",
    r"\p{Devanagari}": "Nirmala UI, Kohinoor Devanagari, Devanagari Sangam MN, Noto Sans Devanagari",
    r"\p{Bengali}": "Nirmala UI, Kohinoor Bangla, Bangla Sangam MN, Noto Sans Bengali",
    r"\p{Gurmukhi}": "Nirmala UI, Mukta Mahee, Gurmukhi Sangam MN, Noto Sans Gurmukhi",
    r"\p{Gujarati}": "Nirmala UI, Kohinoor Gujarati, Gujarati Sangam MN, Noto Sans Gujarati",
    r"\p{Oriya}": "Nirmala UI, Oriya Sangam MN, Noto Sans Oriya",
    r"\p{Tamil}": "Nirmala UI, Tamil Sangam MN, Noto Sans Tamil",
    r"\p{Telugu}": "Nirmala UI, Kohinoor Telugu, Telugu Sangam MN, Noto Sans Telugu",
    r"\p{Kannada}": "Nirmala UI, Kannada Sangam MN, Noto Sans Kannada",
    r"\p{Malayalam}": "Nirmala UI, Malayalam Sangam MN, Noto Sans Malayalam",
    r"\p{Sinhala}": "Nirmala UI, Sinhala Sangam MN, Noto Sans Sinhala",
    r"\p{Thai}": "Leelawadee UI, Thonburi, Noto Sans Thai",
}
# These draw a placeholder for every character, or have loose letters for formulas.
_UNFIT = re.compile(r"last ?resort|fallback|adobe ?(blank|notdef)|\bmath\b", re.IGNORECASE)


def families_for(letters: str, installed: Collection[str]) -> dict[str, list[str]]:
    """Return the families to try for each use. `letters` are the text's characters beyond ASCII."""
    usual = [
        name for script, names in _BY_SCRIPT.items() if regex.search(script, letters) for name in names.split(", ")
    ]
    others = sorted(name for name in installed if not _UNFIT.search(name)) if letters else []
    return {
        use: [name for name in dict.fromkeys([*first, *usual, *_FIRST["text"], *others]) if name in installed]
        for use, first in _FIRST.items()
    }
