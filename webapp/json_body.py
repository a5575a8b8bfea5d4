"""Lets a JSON object stand for a post's form."""

import json

from flask import request
from werkzeug.datastructures import ImmutableMultiDict

from solver import PuzzleError, limits
from solver.recipe import value_text


def take_json_as_form() -> None:
    """`grid` and `words` may be texts or arrays. `puzzle` is the grid too, unless it is a number or `all`."""
    limits.FILE_BYTES.check(request.content_length or 0, "the JSON has")
    limits.JSON_CONTAINERS.check(sum(map(request.get_data().count, (b"[", b"{"))), "the JSON has")
    try:
        body = json.loads(request.get_data())
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise PuzzleError('the body must be a JSON object, such as {"grid": ["CAT"], "words": ["cat"]}.')
    is_number = "grid" in body or isinstance(body.get("puzzle"), int) or body.get("puzzle") == "all"
    names = {"grid": "puzzle_text", "words": "words_text"} | ({} if is_number else {"puzzle": "puzzle_text"})
    fields = {str(names.get(name, name)): value for name, value in body.items() if value is not None}
    request.form = ImmutableMultiDict({name: _as_field(name, value) for name, value in fields.items()})
    request.files = ImmutableMultiDict()  # Werkzeug loads both or neither


def _as_field(name: str, value: object) -> str:
    is_array = name.endswith("_text") and not isinstance(value, str)
    text = json.dumps(value, ensure_ascii=False) if is_array else value_text(name, value)
    return text.encode(errors="replace").decode()  # an escape may be half of a character
