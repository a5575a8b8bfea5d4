from dataclasses import fields

import pytest

from solver import Direction, Options, PuzzleError
from solver.cli import arguments
from solver.options import option_texts, parse_options

UNUSUAL = Options(
    directions=frozenset({Direction.E, Direction.SW}),
    first=True,
    exact=True,
    min_length=3,
    bends=True,
    check=True,
    apart=True,
    language="de",
)


def test_the_example_changes_every_option():
    assert all(getattr(UNUSUAL, option.name) != option.default for option in fields(Options))


@pytest.mark.parametrize("options", [Options(), UNUSUAL])
def test_options_come_back_from_their_texts(options):
    assert parse_options(option_texts(options)) == options


@pytest.mark.parametrize("options", [Options(), UNUSUAL])
def test_the_command_has_a_flag_for_each_text(options):
    texts = {name.replace("_", "-"): text for name, text in option_texts(options).items() if text}
    flags = [f"--{name}" if text == "on" else f"--{name}={text}" for name, text in texts.items()]
    assert parse_options(arguments.option_texts(arguments.argument_parser().parse_args(flags))) == options


def test_what_is_not_named_or_is_off_is_as_usual():
    assert parse_options({"first": "No", "exact": "0", "min_length": " ", "other": "on"}) == Options()
    assert parse_options(arguments.option_texts(arguments.argument_parser().parse_args([]))) == Options()


def test_words_that_are_kept_apart_may_bend():
    assert parse_options({"apart": "1"}) == Options(apart=True, bends=True)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("directions", ",", "at least one direction"),
        ("directions", "e,up", '"UP" is not a direction'),
        ("min_length", "0", r"shortest word must be a whole number"),
        ("language", "xx", "no dictionary"),
    ],
)
def test_a_bad_text_is_refused(name, text, message):
    with pytest.raises(PuzzleError, match=message):
        parse_options({name: text})
