"""How a new grid is to be made, as named texts and back. The command, the routes and the store all give it so."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from solver import limits
from solver.cells import as_one_line
from solver.errors import PuzzleError, quoted
from solver.levels import LEVELS, check_level
from solver.model import COMPASS, Direction
from solver.options import is_on, parse_directions, parse_number

DEFAULT_SEED = 1  # fixed, so that a sheet and a key from two runs belong together
SHAPES = ("heart", "star", "circle", "diamond", "tree", "triangle", "house")
_LOOKS = ("size", "lower", "no_accents", "shape", "message")
OF_ONE_GRID = ("seed", "directions", *_LOOKS)
_ONLY_FOR_MAKING = (*_LOOKS, "versions")
_SEED_DIGITS = 18
_SIZE = re.compile(r"(\d{1,9})(?: *[x×*] *(\d{1,9}))?", re.IGNORECASE | re.ASCII)

Size = tuple[int, int]  # rows and columns


class Recipe(NamedTuple):
    level: str
    seed: int = DEFAULT_SEED
    size: Size | None = None  # with none, near the smallest
    own_directions: frozenset[Direction] | None = None  # in place of the level's
    lower: bool = False
    no_accents: bool = False
    shape: str = ""
    message: str = ""
    versions: int = 1

    @property
    def directions(self) -> tuple[Direction, ...]:
        return tuple(way for way in COMPASS if way in (self.own_directions or LEVELS[self.level]))

    @property
    def layout(self) -> str:
        """What decides where the words lie. Stored games know a grid by this text."""
        return f"{self.seed} {self.size} {','.join(way.name for way in self.directions)} {self.shape}"


def parse_recipe(texts: Mapping[str, str]) -> Recipe | None:
    """Return the recipe, if the texts name a level under `make`."""
    if texts.get("make", "").strip():
        return recipe_in(texts)
    _seed(texts.get("seed", "").strip())
    if name := next((name for name in _ONLY_FOR_MAKING if is_on(texts.get(name, ""))), None):
        raise PuzzleError(f"the option {name.replace('_', '-')} is for a new grid, so it needs a level to make.")
    return None


def recipe_in(texts: Mapping[str, str]) -> Recipe:
    given = {name: texts.get(name, "").strip() for name in ("make", *OF_ONE_GRID, "versions")}
    check_level(given["make"].lower())
    limits.MESSAGE.check(len(given["message"]), "the hidden message has", "Shorten it.")
    versions = parse_number(given["versions"], "the number of versions") or 1
    limits.VERSIONS.check(versions, "the request is for")
    return Recipe(
        given["make"].lower(),
        _seed(given["seed"]),
        _size(given["size"]),
        parse_directions(given["directions"]) if given["directions"] else None,
        is_on(given["lower"]),
        is_on(given["no_accents"]),
        _shape(given["shape"].lower()),
        as_one_line(given["message"]),
        versions,
    )


def recipe_texts(recipe: Recipe) -> dict[str, str]:
    """Return the texts from which `parse_recipe` makes this recipe again."""
    texts = {
        "make": recipe.level,
        "seed": str(recipe.seed),
        "size": size_text(recipe.size) if recipe.size else "",
        "directions": ",".join(way.name for way in recipe.directions) if recipe.own_directions else "",
        "lower": "on" * recipe.lower,
        "no_accents": "on" * recipe.no_accents,
        "shape": recipe.shape,
        "message": recipe.message,
        "versions": str(recipe.versions) if recipe.versions > 1 else "",
    }
    return {name: text for name, text in texts.items() if text}


def value_text(name: str, value: object) -> str:
    """Return the text for an option that a program gave as a value, such as (10, 14) or a set of directions."""
    if isinstance(value, list | tuple | set | frozenset):
        return ("x" if name == "size" else ",").join(str(getattr(part, "name", part)) for part in value)
    return "" if value is None else str(value)


def size_text(size: Size) -> str:
    return "{}x{}".format(*size)


def _seed(text: str) -> int:
    if text and not (text.isascii() and text.isdecimal() and len(text) <= _SEED_DIGITS):
        raise PuzzleError(f"the seed must be a whole number from 0 up, not {quoted(text)}.")
    return int(text) if text else DEFAULT_SEED


def _size(text: str) -> Size | None:
    if not text:
        return None
    match = _SIZE.fullmatch(text)
    rows, cols = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not rows or not cols:
        raise PuzzleError(f"the size must be like 15, or 10x14 for rows and columns, not {quoted(text)}.")
    limits.MADE_CELLS.check(rows * cols, "a grid of that size has")
    return rows, cols


def _shape(name: str) -> str:
    if name and name not in SHAPES:
        raise PuzzleError(f"{quoted(name)} is not a shape. Choose from {', '.join(SHAPES)}.")
    return name
