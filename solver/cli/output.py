"""Where the result goes: to standard output, or to a file."""

import argparse
import os
import sys
from collections.abc import Iterable
from contextlib import nullcontext

from solver.cli.dialogue import StatusLine
from solver.errors import PuzzleError

_BY_SUFFIX = ("pdf", "svg", "csv", "json")


def chosen_format(args: argparse.Namespace) -> str | None:
    """Return the format that is named, or that the output's name calls for. Refuse one that cannot be written there."""
    suffix = os.path.splitext(args.output or "")[1][1:].lower()
    format: str | None = args.format or (suffix if suffix in _BY_SUFFIX else None)
    if _is_file(args.output) and any(_is_same_file(args.output, name) for name in args.files):
        raise PuzzleError(f"{args.output} is being read, and would be lost. Choose another name for the output.")
    if format == "pdf" and not _is_file(args.output):
        if sys.stdout.isatty():
            raise PuzzleError("a PDF cannot be shown in a terminal. Send it to a file: add --output puzzle.pdf.")
        if args.ask:
            raise PuzzleError("--ask would write its answers into the PDF. Leave it out, or choose another format.")
    return format


def write(chunks: Iterable[bytes], status: StatusLine, name: str | None = None) -> None:
    written, on_screen = 0, not _is_file(name) and sys.stdout.isatty()
    with open(str(name), "wb") if _is_file(name) else nullcontext(sys.stdout.buffer) as file:
        for chunk in chunks:
            written += file.write(chunk)
            if not on_screen:
                status.show(f"Writing: {written // 10**6:,} MB")
        file.flush()
    status.close()


def _is_file(name: str | None) -> bool:
    return name not in (None, "-")


def _is_same_file(one: str, other: str) -> bool:
    return os.path.isfile(one) and os.path.isfile(other) and os.path.samefile(one, other)
