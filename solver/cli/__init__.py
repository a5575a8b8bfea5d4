"""The `wordsearch` command."""

import argparse
import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace

from solver import Options, Puzzle, PuzzleError, Source, export, solve
from solver.checks import check_notes
from solver.cli.dialogue import Quit, StatusLine, ask, more_words, open_file, say
from solver.formats import DEFAULT_NOUN, FORMATS, check_joinable, joined
from solver.formats.reference import findings
from solver.jobs import has_picture, load_recogniser, reading_caps
from solver.model import parse_directions
from solver.reading import Book, Part, Runner, parse_choice
from solver.reading.text.words import typed_word

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    gc.freeze()  # the imported modules stay, so collections, and the one at exit, need not walk them
    args = _parser().parse_intermixed_args(argv)
    try:
        with closing(StatusLine()) as status:
            return _run(args, status)
    except Quit:
        return 0
    except PuzzleError as error:
        say(f"wordsearch: {error}")
        return BAD_INPUT
    except KeyboardInterrupt:
        say("")
        return INTERRUPTED
    except OSError as error:
        # Python flushes standard output once more as it exits, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        say(f"wordsearch: cannot write the result: {error.strerror}")
        return 1


def _run(args: argparse.Namespace, status: StatusLine) -> int:
    if args.version:
        from importlib.metadata import version  # slow to import

        print(f"wordsearch {version('wordsearch')}")
        return 0
    directions = parse_directions(args.directions.split(","))
    options = Options(
        directions=directions,
        first=args.first,
        exact=args.exact,
        min_length=args.min_length,
        bends=args.bends,
        check=args.check,
    )
    chosen = parse_choice(args.puzzle) if args.puzzle else None
    if (takes_all := args.puzzle and not chosen) and args.format:
        check_joinable(args.format)
    if not (sources := _open_files(args.files)):
        return BAD_INPUT
    book = Book(tuple(reversed(sources)), args.page, args.encoding, chosen)
    with _reader(sources, args.scale_caps, status) as run:
        puzzles = book.all(run) if takes_all else [book.one(run)]
    solutions = [solve(one, options, progress=lambda share: status.show(f"Searching: {share:.0%}")) for one in puzzles]
    status.close()
    for number, solution in enumerate(solutions, 1):
        checked = check_notes(solution.findings, solution.not_found, solution.puzzle.origin) if args.check else ()
        for note in (*solution.notes, *checked):
            say(f"Note on puzzle {number}: {note}" if takes_all else f"Note: {note}")
    format = args.format or puzzles[0].default_format
    exports = (export(solution, format, noun=args.noun) for solution in solutions)
    _write(joined(exports, format) if takes_all else next(exports), status)
    for word in more_words() if args.ask else ():
        for puzzle in puzzles:
            _answer(word, puzzle, options, args, status)
    return 0


@contextmanager
def _reader(sources: list[Source], scale: float, status: StatusLine) -> Iterator[Runner]:
    """Yield how to read a part of these files: here, or in a worker under the caps."""
    if not (caps := reading_caps(sources)):
        yield lambda job: job()
        return
    from solver.workers import Worker  # its libraries are slow to import

    def run(job: Callable[[], Part]) -> Part:
        part = worker.run(job, caps.scaled(scale))
        if mark := part.rest and part.rest.bookmark:
            status.show(f"Read {mark.done} of {mark.total} pages...", at_once=True)
        return part

    if has_picture(sources):
        status.show("Reading the picture...", at_once=True)
    with closing(Worker(load_recogniser) if has_picture(sources) else Worker()) as worker:
        yield run


def _open_files(names: list[str]) -> list[Source]:
    """Return the files' contents, or nothing if one will not open."""
    if len(names) > 2:
        raise PuzzleError(f"give a puzzle, or a word list and a puzzle, not {len(names)} files.")
    ask_again = not names or bool(sys.stdin and sys.stdin.isatty())
    sources = []
    for name in names or [ask("Enter the name of the puzzle file (or quit): ")]:
        if not (source := open_file(name, ask_again)):
            return []
        sources.append(source)
    return sources


def _answer(word: str, puzzle: Puzzle, options: Options, args: argparse.Namespace, status: StatusLine) -> None:
    """Write one more word's hits: as a listing after a listing, and otherwise as the report does."""
    try:
        solution = solve(replace(puzzle, words=(typed_word(word),)), replace(options, min_length=None, check=False))
    except PuzzleError as error:
        say(f"wordsearch: {error}")
        return
    if (args.format or puzzle.default_format) != "listing":
        _write(findings(solution, args.noun), status)
    elif solution.hits:
        _write(export(solution, "listing"), status)
    else:
        say(f"Couldn't find {word}")


def _write(chunks: Iterable[bytes], status: StatusLine) -> None:
    written, on_screen = 0, sys.stdout.isatty()
    for chunk in chunks:
        written += sys.stdout.buffer.write(chunk)
        if not on_screen:
            status.show(f"Writing: {written // 10**6:,} MB")
    sys.stdout.buffer.flush()
    status.close()


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def factor(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= 1000:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0 and up to 1000, such as 2 or 0.5")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wordsearch",
        usage="%(prog)s [[WORDS] PUZZLE] [options]",
        description="Find every word of a word-search puzzle. With no file named, ask for one.",
        epilog="Results go to standard output, and notes to standard error. Bad input ends with status 2.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="[WORDS] PUZZLE", help="a word list, if it is separate; then the puzzle")
    add("--format", choices=FORMATS, help="default: listing for two files, report for one")
    add("--first", action="store_true", help="keep only each word's first hit")
    add("--exact", action="store_true", help="compare case, accents and punctuation as they stand")
    add("--bends", action="store_true", help="let a word with no straight hit turn at any cell")
    add("--check", action="store_true", help="look for rude, repeated, hidden and missing words")
    add("--directions", default="N,NE,E,SE,S,SW,W,NW", metavar="E,S,SE", help="search only these")
    add("--min-length", type=positive, metavar="N", help="skip shorter words (default with no word list: 4)")
    add("--noun", default=DEFAULT_NOUN, help="the noun in the report's last heading (default: %(default)s)")
    add("--page", type=positive, metavar="N", help="the page of a PDF (default: the first with a grid)")
    add("--puzzle", metavar="N|all", help="which puzzle of a file that holds several (default: the first)")
    add("--encoding", metavar="NAME", help="the text files' encoding, when it is not Unicode or Windows-1252")
    add("--scale-caps", type=factor, default=1, metavar="X", help="allow X times the time and memory for reading")
    add("--ask", action="store_true", help="after the result, ask for more words until quit")
    add("--version", action="store_true", help="show the version and exit")
    return parser
