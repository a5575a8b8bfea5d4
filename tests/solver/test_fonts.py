"""Which fonts a PDF takes, on made-up computers."""

from functools import cache

import pytest
import typst

from solver import PuzzleError, export, make, solve
from solver.paper import typesetting
from solver.paper.fonts import families_for

TYPSTS = ["DejaVu Sans Mono", "Libertinus Serif", "New Computer Modern", "New Computer Modern Math"]
MAC = [*TYPSTS, "LastResort", "Apple Chancery", "Hiragino Sans", "Hiragino Sans GB", "Kohinoor Devanagari", "Thonburi"]
WINDOWS = [*TYPSTS, "Cambria Math", "Impact", "Yu Gothic", "Microsoft YaHei", "Nirmala UI", "Leelawadee UI"]


@pytest.mark.parametrize(
    ("letters", "on_a_mac", "on_windows"),
    [
        ("猫", "Hiragino Sans GB", "Microsoft YaHei"),
        ("猫の", "Hiragino Sans", "Yu Gothic"),
        ("कम", "Kohinoor Devanagari", "Nirmala UI"),
        ("กข", "Thonburi", "Leelawadee UI"),
    ],
)
def test_a_script_gets_the_systems_own_font_and_never_a_placeholder(letters, on_a_mac, on_windows):
    for installed, expected in ((MAC, on_a_mac), (WINDOWS, on_windows)):
        for families in families_for(letters, installed).values():
            assert next(name for name in families if name not in TYPSTS) == expected
            assert set(installed) - set(families) <= {"LastResort", "Cambria Math", "New Computer Modern Math"}
            assert {"LastResort", "Cambria Math"}.isdisjoint(families)


def test_hindi_is_refused_where_only_a_font_for_formulas_has_its_letters(monkeypatch):
    monkeypatch.setattr(typesetting, "_fonts", cache(lambda: typst.Fonts(include_system_fonts=False)))
    with pytest.raises(PuzzleError, match="no font has"):
        export(solve(make(["cat"], title="कमल")), "pdf")
