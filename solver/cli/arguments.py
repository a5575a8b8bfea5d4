"""The command's flags, and the kinds of number that the server's flags share."""

import argparse
from contextlib import suppress
from functools import partial

from solver.dictionary.languages import LANGUAGES
from solver.formats import DEFAULT_NOUN, FORMATS
from solver.levels import LEVELS
from solver.paper.choices import CHOICES
from solver.recipe import SHAPES


def option_texts(args: argparse.Namespace) -> dict[str, str]:
    """Return the flags that were given, as a form's fields would be."""
    return {name: str(value) for name, value in vars(args).items() if value is not None and value is not False}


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
    add(
        "files",
        nargs="*",
        metavar="[WORDS] PUZZLE",
        help="a word list, if it is separate; then the puzzle; - is standard input",
    )
    add("--format", choices=FORMATS, help="default: listing for two files, report for one")
    add("--output", metavar="FILE", help="write the result there; .pdf, .svg, .csv or .json sets the format")
    add("--title", metavar="TEXT", help="the title, in place of the file's")
    add("--first", action="store_true", help="keep only each word's first hit")
    add("--exact", action="store_true", help="compare case, accents and punctuation as they stand")
    add("--bends", action="store_true", help="let a word with no straight hit turn at any cell")
    add("--apart", action="store_true", help="with bends, let no two words share a cell")
    add("--language", metavar="CODE", help=f"of the dictionary and a pdf's labels: {', '.join(LANGUAGES)}")
    add("--check", action="store_true", help="look for rude, repeated, hidden and missing words")
    add("--mend", action="store_true", help="solve a copy in which the check's faults are cured")
    add("--directions", metavar="E,S,SE", help="search only these; with --make, lay the words so")
    add("--min-length", type=positive, metavar="N", help="skip shorter words (default with no word list: 4)")
    add("--noun", default=DEFAULT_NOUN, help="the noun in the report's last heading (default: %(default)s)")
    add("--page", type=positive, metavar="N", help="the page of a PDF (default: the first with a grid)")
    add("--puzzle", metavar="N|all", help="which puzzle of a file that holds several (default: the first)")
    add("--encoding", metavar="NAME", help="the text files' encoding, when it is not Unicode or Windows-1252")
    add("--scale-caps", type=factor, default=1, metavar="X", help="allow X times the time and memory to read or print")
    add("--ask", action="store_true", help="after the result, ask for more words until quit")
    add("--version", action="store_true", help="show the version and exit")
    add = parser.add_argument_group("a new grid").add_argument
    add("--make", choices=LEVELS, type=str.lower, help="solve a new grid of these words; the file may be a bare list")
    add("--seed", metavar="N", help="which new grid to make (default: 1)")
    add("--size", metavar="N|RxC", help="its rows and columns (default: near the smallest)")
    add("--lower", action="store_true", help="in lower case")
    add("--no-accents", action="store_true", help="in plain letters")
    add("--shape", metavar="NAME", help=", ".join(SHAPES))
    add("--message", metavar="TEXT", help="what its leftover letters begin with")
    add("--versions", metavar="N", help="so many different grids of each list; a pdf has them all")
    add = parser.add_argument_group("a pdf").add_argument
    add("--pages", choices=CHOICES["pages"], help="sheets, answer keys or both (default: both)")
    add("--per-page", choices=CHOICES["per_page"], help="how many keys to a page (default: 1)")
    add("--paper", choices=CHOICES["paper"], type=str.lower, help="default: a4")
    add("--instruction", metavar="TEXT", help="a line under the title (default: its own, or the ways the words run)")
    add("--list", choices=CHOICES["list"], help="what stands under the grid (default: words)")
    add("--large-print", action="store_true", help="sans-serif type of at least 18 points")
    add("--no-name", action="store_true", help="no line for name and date")
    return parser
