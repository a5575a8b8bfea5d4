"""The command's flags, and the kinds of number that the server's flags share."""

import argparse
from contextlib import suppress
from functools import partial

from solver.dictionary.languages import LANGUAGES
from solver.formats import DEFAULT_NOUN, FORMATS
from solver.levels import LEVELS
from solver.model import Options
from solver.options import NAMES, parse_options
from solver.paper.choices import CHOICES


def search_options(args: argparse.Namespace) -> Options:
    given = {name: getattr(args, name) for name in NAMES}
    return parse_options({name: str(value) for name, value in given.items() if value is not None})


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def factor(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= 1000:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0 and up to 1000, such as 2 or 0.5")


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wordsearch",
        usage="%(prog)s [[WORDS] PUZZLE] [options]",
        description="Find every word of a word-search puzzle. With no file named, ask for one.",
        epilog="Results go to standard output, and notes to standard error. Bad input ends with status 2.",
        allow_abbrev=False,
        formatter_class=partial(argparse.HelpFormatter, width=79),  # to ask the terminal, it would import shutil
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="[WORDS] PUZZLE", help="a word list, if it is separate; then the puzzle")
    add("--format", choices=FORMATS, help="default: listing for two files, report for one")
    add("--first", action="store_true", help="keep only each word's first hit")
    add("--exact", action="store_true", help="compare case, accents and punctuation as they stand")
    add("--bends", action="store_true", help="let a word with no straight hit turn at any cell")
    add("--apart", action="store_true", help="with bends, let no two words share a cell")
    add("--language", metavar="CODE", help=f"the dictionary, with no word list: {', '.join(LANGUAGES)}")
    add("--check", action="store_true", help="look for rude, repeated, hidden and missing words")
    add("--mend", action="store_true", help="solve a copy in which the check's faults are cured")
    add("--make", choices=LEVELS, type=str.lower, help="solve a new grid of these words; the file may be a bare list")
    add("--seed", metavar="N", help="which new grid to make (default: 1)")
    add("--directions", metavar="E,S,SE", help="search only these")
    add("--min-length", type=positive, metavar="N", help="skip shorter words (default with no word list: 4)")
    add("--noun", default=DEFAULT_NOUN, help="the noun in the report's last heading (default: %(default)s)")
    add("--page", type=positive, metavar="N", help="the page of a PDF (default: the first with a grid)")
    add("--puzzle", metavar="N|all", help="which puzzle of a file that holds several (default: the first)")
    add("--pages", choices=CHOICES["pages"], help="what a pdf holds: sheets, answer keys or both (default: both)")
    add("--per-page", choices=CHOICES["per_page"], help="how many keys a pdf has to a page (default: 1)")
    add("--paper", choices=CHOICES["paper"], type=str.lower, help="the paper of a pdf (default: a4)")
    add("--encoding", metavar="NAME", help="the text files' encoding, when it is not Unicode or Windows-1252")
    add("--scale-caps", type=factor, default=1, metavar="X", help="allow X times the time and memory to read or print")
    add("--ask", action="store_true", help="after the result, ask for more words until quit")
    add("--version", action="store_true", help="show the version and exit")
    return parser
