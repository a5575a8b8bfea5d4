"""Which texts get a ' in `csv` and `faults`."""

import csv

import pytest

from solver.formats.spreadsheet import csv_text

CHANGED = {
    "formulas": ["=A1", "+cat", "-ing", "@x", "  =1+1", "\t=cmd", "\u00a0@x", "\u200b=A1", "＝A1", "＋a", "－a", "＠a"],
    "numbers": ["007", "1984", " 12 ", "3.14", ".5", "1,000", "1 000", "1'000", "1e5", "2E-3", "(5)", "１２", "٣"],
    "shares and money": ["50%", "50 %", "$5", "5 €", "£1.50", "₹20", "R$ 5", "CHF 5", "1 1/2"],
    "dates": ["March 5", "5 March 2024", "MAR-24", "Sept1", "1/2", "9-11", "2024-03-05", "Friday, May 3, 2024"],
    "foreign dates": ["5. März", "14 juillet", "5 de mayo", "3月5日"],
    "times": ["10:30", "5 pm", "5:30 A.M.", "5 p", "2024-03-05T10:30"],
    "truth values": ["TRUE", "false", " True ", "WAHR", "faux"],
    "errors": ["#N/A", "#DIV/0!", "#NAME?", "#REF!", "#WERT!", "#¡VALOR!"],
    "apostrophes": ["'tis", "''"],
}
UNCHANGED = [
    *("Puzzle 12", "R2D2", "¿Qué?", "Set 1", "Week 3", "7 Dwarfs", "Class 3A", "3A", "E5", "4x4", "#1", "#cats"),
    *("March", "Marching 5", "May Day 2", "Friday 13", "1st", "true love", "a=b", "(cat)", "$", "…", "’tis", "猫"),
    *('"Quoted", too', "two\nlines", ""),
]


def opened(text):
    ((field, _),) = csv.reader(f"{csv_text(text)},\n".splitlines(keepends=True))
    return field


@pytest.mark.parametrize("kind", CHANGED)
def test_what_a_spreadsheet_would_change_is_guarded(kind):
    assert list(map(opened, CHANGED[kind])) == [f"'{text}" for text in CHANGED[kind]]


def test_other_text_stays_as_it_is():
    assert list(map(opened, UNCHANGED)) == UNCHANGED
