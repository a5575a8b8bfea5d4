"""Options as named texts, and back. The command's flags, the form and the stored record all give them so."""

from collections.abc import Mapping
from dataclasses import fields

from solver.dictionary.languages import parse_language
from solver.errors import PuzzleError, quoted
from solver.model import COMPASS, Direction, Options, parse_count

NAMES = tuple(option.name for option in fields(Options))
SWITCHES = tuple(option.name for option in fields(Options) if option.type is bool)
_OFF = ("", "0", "false", "no", "off")


def parse_options(texts: Mapping[str, str]) -> Options:
    """Return the options that the texts give. One that they do not name is as usual."""
    switches = {name: is_on(texts.get(name, "")) for name in SWITCHES}
    switches["bends"] |= switches["apart"]
    return Options(
        directions=parse_directions(texts["directions"]) if "directions" in texts else frozenset(Direction),
        min_length=parse_number(texts.get("min_length", ""), "the shortest word"),
        language=parse_language(texts.get("language", "")),
        **switches,
    )


def option_texts(options: Options) -> dict[str, str]:
    """Return the texts from which `parse_options` makes these options again."""
    return {
        "directions": ",".join(direction.name for direction in COMPASS if direction in options.directions),
        "min_length": str(options.min_length or ""),
        "language": options.language,
        **{name: "on" for name in SWITCHES if getattr(options, name)},
    }


def is_on(text: str) -> bool:
    return text.lower() not in _OFF


def parse_number(text: str, what: str) -> int | None:
    """Return the whole number from 1 up, or None for no text. A refusal calls it `what`."""
    text = text.strip()
    if text and not parse_count(text):
        raise PuzzleError(f"{what} must be a whole number from 1 up, not {quoted(text)}.")
    return parse_count(text)


def parse_directions(text: str) -> frozenset[Direction]:
    """Return the directions that a text such as `E,S,se` names."""
    wanted = [name.strip().upper() for name in text.split(",") if name.strip()]
    choices = ", ".join(Direction.__members__)
    if not wanted:
        raise PuzzleError(f"choose at least one direction from {choices}.")
    for name in wanted:
        if name not in Direction.__members__:
            raise PuzzleError(f"{quoted(name)} is not a direction. Choose from {choices}.")
    return frozenset(Direction[name] for name in wanted)
