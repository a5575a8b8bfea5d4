"""One run of the command: read, solve, write, and turn what goes wrong into a message and a status."""

import argparse
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from solver import Options, Puzzle, PuzzleError, Solution, Source, export, solve
from solver.checks.wording import check_notes
from solver.cli.arguments import argument_parser, search_options
from solver.cli.dialogue import Quit, StatusLine, ask, more_words, open_file, say, say_note
from solver.formats import check_joinable, joined
from solver.formats.faults import faults_csv, unread_reasons
from solver.formats.reference import findings
from solver.reading import (
    Batch,
    Job,
    OnlyWords,
    Request,
    Runner,
    chosen_puzzle,
    parse_choice,
    read_opening,
    read_whole,
    readable,
    run_here,
    shown_number,
    typed_word,
)

if TYPE_CHECKING:
    from solver.making import Remaking

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def run_command(argv: Sequence[str] | None) -> int:
    args = argument_parser().parse_intermixed_args(argv)
    try:
        if args.version:
            from importlib.metadata import version  # slow to import

            print(f"wordsearch {version('wordsearch')}", flush=True)
            return 0
        with closing(StatusLine()) as status:
            return _run(args, status)
    except Quit:
        return 0
    except PuzzleError as error:
        advice = " Or make a new puzzle from it, with --make easy." if isinstance(error, OnlyWords) else ""
        say(f"wordsearch: {error}{advice}")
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
    options, chosen = search_options(args), parse_choice(args.puzzle) if args.puzzle else None
    takes_all = bool(args.puzzle) and not chosen
    if takes_all and args.format:
        check_joinable(args.format)
    if args.format == "pdf":
        _check_pdf_can_be_written(args)
    remaking = _remaking(args)
    sources = _open_files(args.files)
    if not sources:
        return BAD_INPUT
    words = sources[0] if len(sources) == 2 else None
    request = Request(sources[-1], words, args.page, args.encoding, chosen, may_be_list=bool(args.make))
    with _runner(request, args.scale_caps, status) as run:
        puzzles, unread = _read_all(request, run) if takes_all else (_read_one(request, run), {})
    if remaking:
        puzzles = {number: remaking.applied(puzzle, options, len(puzzles) > 1) for number, puzzle in puzzles.items()}
    solutions = {number: _solved(puzzle, options, status) for number, puzzle in puzzles.items()}
    _write_results(solutions, unread, takes_all, args, status)
    if args.ask:
        _ask(puzzles.values(), options, args, status)
    return 0


def _remaking(args: argparse.Namespace) -> "Remaking | None":
    if not (args.mend or args.make or args.seed):
        return None
    from solver.making import parse_remaking  # slow to import

    return parse_remaking(args.mend, args.make or "", args.seed or "")


def _check_pdf_can_be_written(args: argparse.Namespace) -> None:
    if sys.stdout.isatty():
        raise PuzzleError("a PDF cannot be shown in a terminal. Send it to a file: add > puzzle.pdf to the command.")
    if args.ask:
        raise PuzzleError("--ask would write its answers into the PDF. Leave it out, or choose another format.")


def _read_all(request: Request, run: Runner) -> tuple[dict[int, Puzzle], dict[int, str]]:
    """Return the file's puzzles by number, and why the others could not be read."""
    whole = read_whole(request, run)
    return readable(whole), unread_reasons(whole.outcomes)


def _read_one(request: Request, run: Runner) -> dict[int, Puzzle]:
    """Return the chosen puzzle under its number in the file."""
    opening = read_opening(request, run)
    return {shown_number(request, opening) or 1: chosen_puzzle(request, opening)}


@contextmanager
def _runner(request: Request, scale: float, status: StatusLine) -> Iterator[Runner]:
    """Yield how to do the jobs of reading these files: here, or in a worker under the caps."""
    caps = request.caps
    if not caps:
        yield run_here
        return
    from solver.workers import Worker  # its libraries are slow to import

    def run(job: Job) -> Batch:
        batch = worker.run(job, caps.scaled(scale))
        if batch.cursor.is_unfinished:
            status.show(f"Read {batch.cursor.page} of {batch.cursor.last_page} pages...", at_once=True)
        return batch

    if request.has_picture:
        status.show("Reading the picture...", at_once=True)
    with closing(Worker()) as worker:
        yield run


def _solved(puzzle: Puzzle, options: Options, status: StatusLine) -> Solution:
    return solve(puzzle, options, progress=lambda share: status.show(f"Searching: {share:.0%}"))


def _write_results(
    solutions: dict[int, Solution],
    unread: dict[int, str],
    takes_all: bool,
    args: argparse.Namespace,
    status: StatusLine,
) -> None:
    """Say the notes on these numbered solutions, and then write them."""
    status.close()
    for number, solution in solutions.items():
        checked = check_notes(solution) if args.check else ()
        for note in (*solution.notes, *checked):
            say_note(note, number, takes_all)
    format = args.format or next(iter(solutions.values())).puzzle.as_shown.default_format
    if format == "pdf":
        from solver.cli.pdf import pdf_of  # slow to import

        _write([pdf_of(solutions, takes_all, args, status)], status)
    elif format == "faults":
        _write([faults_csv(solutions.items(), unread, is_book=len(solutions) > 1)], status)
    else:
        exports = (export(solution, format, noun=args.noun) for solution in solutions.values())
        _write(joined(exports, format) if takes_all else next(exports), status)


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


def _ask(puzzles: Collection[Puzzle], options: Options, args: argparse.Namespace, status: StatusLine) -> None:
    for word in more_words():
        for puzzle in puzzles:
            _answer(word, puzzle, options, args, status)


def _answer(word: str, puzzle: Puzzle, options: Options, args: argparse.Namespace, status: StatusLine) -> None:
    """Write one more word's hits: as a listing after a listing, and otherwise as the report does."""
    try:
        solution = solve(
            replace(puzzle, words=(typed_word(word),)), replace(options, min_length=None, check=False, apart=False)
        )
    except PuzzleError as error:
        say(f"wordsearch: {error}")
        return
    if (args.format or puzzle.as_shown.default_format) != "listing":
        _write(findings(solution, args.noun), status)
    elif solution.hits:
        _write(export(solution, "listing"), status)
    else:
        say(f"Couldn't find {word}{puzzle.extent_remark}")


def _write(chunks: Iterable[bytes], status: StatusLine) -> None:
    written, on_screen = 0, sys.stdout.isatty()
    for chunk in chunks:
        written += sys.stdout.buffer.write(chunk)
        if not on_screen:
            status.show(f"Writing: {written // 10**6:,} MB")
    sys.stdout.buffer.flush()
    status.close()
