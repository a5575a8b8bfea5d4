"""The formats for programs and spreadsheets."""

import json
from collections.abc import Iterable, Iterator

from solver.cells import EMPTY
from solver.checks import Fault
from solver.formats.lines import batched, hit_lines
from solver.formats.spreadsheet import csv_text
from solver.grid import Grid
from solver.model import Hit, NearMiss, Puzzle
from solver.solution import Solution

_dump = json.JSONEncoder(ensure_ascii=False).encode
_JSON_HIT = ',\n  {"word": $word, "row": $row, "col": $col, "direction": "$direction", "length": $length}'


def as_json(solution: Solution, _noun: str) -> Iterator[bytes]:
    puzzle, grid, (misses, cut_short) = solution.puzzle, solution.puzzle.grid, solution.near_miss_search
    yield f'{{"title": {_dump(puzzle.title)}, "rows": {grid.rows}, "cols": {grid.cols},\n "grid": ['.encode()
    yield from _items(batched(_json_rows(grid)))
    yield f'],\n "words": {_dump(solution.words)},\n "hits": ['.encode()
    yield from _items(hit_lines(solution.hits_by_word, _JSON_HIT, origin=0, spell=_dump, path=_json_path))
    rest: dict[str, object] = {
        "not_found": solution.not_found,
        "notes": [*solution.notes, cut_short] if cut_short else solution.notes,
        "doubts": _doubts(puzzle),
        "left_out": [piece.text for piece in puzzle.as_read.left_out],
        "leftover": solution.leftover,
        "near_misses": list(map(_near_miss, misses)),
    }
    if puzzle.as_made.clues:
        rest["clues"] = dict(puzzle.as_made.clues)
    if puzzle.as_made.version:
        rest["version"] = puzzle.as_made.version
    if solution.options.check:
        rest["checks"] = [_finding(fault, fault.hit) for fault in solution.faults if fault.hit]
    yield ("]" + "".join(f',\n "{key}": {_dump(value)}' for key, value in rest.items()) + "}\n").encode()


def as_csv(solution: Solution, _noun: str) -> Iterator[bytes]:
    yield b"Word,Row,Column,Direction,Length\n"
    yield from hit_lines(solution.hits_by_word, "$word,$row,$col,$direction,$length\n", origin=1, spell=csv_text)
    yield from batched(f"{csv_text(word)},,,not found,\n" for word in solution.not_found)


def _finding(fault: Fault, hit: Hit) -> dict[str, object]:
    finding = {"kind": fault.kind, "word": hit.word, "row": hit.row, "col": hit.col, "direction": hit.way}
    return {**finding, "mild": fault.is_mild} if fault.kind == "rude" else finding


def _near_miss(miss: NearMiss) -> dict[str, object]:
    keys = {"word": miss.word, "row": miss.row, "col": miss.col, "direction": miss.direction.name, "reads": miss.reads}
    return {**keys, "cause": miss.cause} if miss.cause else keys


def _doubts(puzzle: Puzzle) -> dict[str, object]:
    cells, words, is_list_unread, missing_parts = puzzle.as_read.doubts
    may_lack_words = is_list_unread or bool(puzzle.possible_words)
    return {"cells": cells, "words": words, "list": may_lack_words, "grid": bool(missing_parts)}


def _json_path(hit: Hit) -> str:
    return f', "cells": {_dump(hit.cells)}'


def _json_rows(grid: Grid) -> Iterator[str]:
    texts = {symbol: _dump("" if symbol == EMPTY else symbol) for symbol in grid.symbols}
    return (f",\n  [{', '.join(map(texts.__getitem__, row))}]" for row in grid.cells())


def _items(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yield chunks of items that each start with a comma, without the first comma."""
    for index, chunk in enumerate(chunks):
        yield chunk[1:] if index == 0 else chunk
