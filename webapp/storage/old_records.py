"""Turns a record of format 1 or 2 into one of format 3.

This is a step of the store's migration, so it never changes once it is released. It goes from plain data to plain data,
and imports nothing of the program, whose types may change.
"""

import json
import re
import zlib
from typing import Any

import regex

Document = dict[str, Any]

# The keys that format 2 gained one by one, with what a record means that lacks them.
_LATER_KEYS: Document = {
    "flipped": False,
    "listed_twice": [],
    "mended": [],
    "ignored": [],
    "reference": False,
    "left_out": [],
    "doubtful_words": [],
    "doubtful_list": False,
    "doubtful_grid": [],
    "places": None,
    "list_picture": None,
    "only_list_pictured": False,
    "printing": ["both", 1, "a4"],
    "language": "en",
}
_UNCHANGED_KEYS = (
    *("flipped", "words", "added_words", "listed_twice", "mended", "ignored", "reference", "left_out", "title"),
    *("format", "page", "places", "list_picture", "name", "hints", "picture", "pages", "only_list_pictured"),
    "printing",
)
_SWITCHES = ("first", "exact", "bends", "check", "apart")

_TIE = "\uffff"  # stood between the letters of one cell
_TIED_CELL = regex.compile(rf".(?:{_TIE}.|[\p{{M}}\u1160-\u11ff])*")
_CELL_EDIT = re.compile(r"(Row (\d+), column (\d+)( \(counted from 0\))?) was (corrected to|confirmed as) ")
# The sentences on doubts, perhaps after a file's name. Each was stored beside its data, from which it is now worded.
_DOUBT = re.compile(
    r"(.*: )?([\d,]+ cells? may be misread|[\d,]+ words? of the list may be misread|Part of the word list may be unread"
    r"|Part of the grid may be missing|Glare or something else may cover|Some text was left out that may belong)"
)


def as_format_3(data: bytes) -> bytes | None:
    """Return the record converted, or None if it stays as it is: it is damaged, or says only why a puzzle is unread."""
    try:
        old = json.loads(zlib.decompress(data))
        if "problem" in old:
            return None
        return zlib.compress(json.dumps(_converted(_LATER_KEYS | old), ensure_ascii=False).encode(), 1)
    except (zlib.error, ValueError, LookupError, TypeError, AttributeError):
        return None


def _converted(old: Document) -> Document:
    notes = _notes(old)
    return {key: old[key] for key in _UNCHANGED_KEYS} | {
        "rows": [_untied(row) for row in old["grid"].split("\n")],
        "notes": [note for note in notes if note[1] != "doubt"],
        "doubts": {
            "cells": old["doubts"],
            "words": old["doubtful_words"],
            "list": old["doubtful_list"],
            "grid": old["doubtful_grid"],
        },
        "corrected": old["corrected"] if "corrected" in old else _corrected_cells(notes),
        "origin": old.get("origin", 0 if old["format"] == "listing" else 1),
        "options": _options(old),
        "noun": old.get("chosen_noun", old["noun"]),
    }


def _untied(row: str) -> str | list[str]:
    if _TIE not in row:
        return row
    return [cell.replace(_TIE, "") for cell in _TIED_CELL.findall(row)]


def _options(old: Document) -> dict[str, str]:
    return {
        "directions": ",".join(old["directions"]),
        "min_length": str(old["min_length"] or ""),
        "language": old["language"],
        **{name: "on" for name in _SWITCHES if old.get(name)},
    }


def _notes(old: Document) -> list[tuple[str, str, str]]:
    """Return each note's text, kind and subject."""
    if "note_subjects" in old:
        pairs = zip(old["notes"], old["note_subjects"], strict=True)
        notes = [(text, kind, subject) for (kind, text), subject in pairs]
    else:
        notes = list(map(_by_wording, old["notes"]))
    # A mending's warnings were filed as doubts, but no data stands behind them.
    return [
        (text, "temporary" if kind == "doubt" and not _DOUBT.match(text) else kind, subject)
        for text, kind, subject in notes
    ]


def _by_wording(note: str | list[str]) -> tuple[str, str, str]:
    """Complete a note that was stored without its subject or, in format 1, its kind."""
    if isinstance(note, str):
        kind, text = "doubt" if _DOUBT.match(note) else "warning", note
    else:
        kind, text = note
    if edit := _CELL_EDIT.match(text):
        return text, "edit", edit[1]
    return text, kind, text.partition(" was ")[0] if kind == "edit" else ""


def _corrected_cells(notes: list[tuple[str, str, str]]) -> list[tuple[int, int]]:
    cells = set()
    for text, _, _ in notes:
        if (edit := _CELL_EDIT.match(text)) and edit[5] == "corrected to":
            origin = 0 if edit[4] else 1
            cells.add((int(edit[2]) - origin, int(edit[3]) - origin))
    return sorted(cells)
