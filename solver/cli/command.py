"""One run of the command: read, solve, write, and turn what goes wrong into a message and a status."""

import argparse
import errno
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace

from solver import Options, Puzzle, PuzzleError, Solution, Source, export, solve
from solver.checks.wording import check_notes
from solver.cli.arguments import argument_parser, option_texts
from solver.cli.dialogue import Quit, StatusLine, ask, more_words, open_file, say, say_note
from solver.cli.output import chosen_format, write
from solver.formats import check_joinable, joined
from solver.formats.faults import faults_csv, unread_reasons
from solver.formats.reference import findings
from solver.options import parse_options
from solver.reading import (
    Batch,
    Job,
    OnlyWords,
    Request,
    Runner,
    chosen_puzzles,
    given_title,
    parse_choice,
    read_opening,
    read_whole,
    run_here,
    typed_word,
)
from solver.recipe import Recipe, parse_recipe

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
        if _is_closed_pipe(error):
            return PIPE_CLOSED
        say(f"wordsearch: cannot write {error.filename or 'the result'}: {error.strerror}")
        return 1


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _run(args: argparse.Namespace, status: StatusLine) -> int:
    texts = option_texts(args)
    options, recipe = parse_options(texts), parse_recipe(texts)
    chosen, args.format = parse_choice(args.puzzle) if args.puzzle else None, chosen_format(args)
    takes_all = bool(args.puzzle) and not chosen
    if takes_all and args.format:
        check_joinable(args.format)
    sources = _open_files(args.files)
    if not sources:
        return BAD_INPUT
    words = sources[0] if len(sources) == 2 else None
    request = Request(sources[-1], words, args.page, args.encoding, chosen, may_be_list=bool(recipe))
    with _runner(request, args.scale_caps, status) as run:
        batch = read_whole(request, run) if takes_all else read_opening(request, run)
    puzzles = _puzzles(request, batch, recipe, options, takes_all, args)
    solutions = {number: _solved(puzzle, options, status) for number, puzzle in puzzles.items()}
    _write_results(solutions, unread_reasons(batch.outcomes) if takes_all else {}, takes_all, args, status)
    if args.ask:
        _ask(puzzles.values(), options, args, status)
    return 0


def _puzzles(
    request: Request, batch: Batch, recipe: Recipe | None, options: Options, takes_all: bool, args: argparse.Namespace
) -> dict[int, Puzzle]:
    """Return by number the puzzles that were read, or else mended or new ones, under the title that was given."""
    if recipe:
        from solver.making import made_from  # slow to import

        puzzles = made_from(request, batch, recipe, options, takes_all, args.format)
    else:
        puzzles = chosen_puzzles(request, batch, takes_all)
    if args.mend and not recipe:
        from solver.making import mended

        puzzles = {number: mended(puzzle, options, len(puzzles) > 1) for number, puzzle in puzzles.items()}
    title = given_title(args.title or "")
    return {number: replace(puzzle, title=title) for number, puzzle in puzzles.items()} if title else puzzles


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
    notes = [
        (number * takes_all, note)
        for number, solution in solutions.items()
        for note in (*solution.notes, *(check_notes(solution) if args.check else ()))
    ]
    for number, note in dict.fromkeys(notes):  # versions share theirs
        say_note(note, number, takes_all)
    format = args.format or next(iter(solutions.values())).puzzle.as_shown.default_format
    if format == "pdf":
        from solver.cli.pdf import pdf_of  # slow to import

        chunks: Iterable[bytes] = [pdf_of(solutions, takes_all, args, status)]
    elif format == "faults":
        chunks = [faults_csv(solutions.items(), unread, is_book=len(solutions) > 1)]
    else:
        exports = (export(solution, format, noun=args.noun) for solution in solutions.values())
        chunks = joined(exports, format) if takes_all else next(exports)
    write(chunks, status, args.output)


def _open_files(names: list[str]) -> list[Source]:
    """Return the files' contents, or nothing if one will not open."""
    if len(names) > 2:
        raise PuzzleError(f"give a puzzle, or a word list and a puzzle, not {len(names)} files.")
    if names.count("-") > 1:
        raise PuzzleError("only one of the two files can be standard input.")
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
        write(findings(solution, args.noun), status)
    elif solution.hits:
        write(export(solution, "listing"), status)
    else:
        say(f"Couldn't find {word}{puzzle.extent_remark}")
