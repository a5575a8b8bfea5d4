"""`python -m solver.reading PUZZLE [WORDS]` shows a developer each line, its role and the rule that gave it."""

import logging
import sys
from pathlib import Path

from solver import PuzzleError, read_puzzles


def main(names: list[str]) -> None:
    if not names:
        sys.exit(__doc__)
    log = logging.getLogger("solver.reading")
    log.setLevel(logging.DEBUG)
    log.addHandler(logging.StreamHandler(sys.stdout))
    try:
        puzzles = read_puzzles(Path(names[0]), Path(names[1]) if names[1:] else None)
    except (PuzzleError, OSError) as error:
        sys.exit(f"Refused: {error}")
    for puzzle in puzzles:
        heading = f"\n{puzzle.grid}, titled {puzzle.title!r}, with {list(puzzle.words)}"
        print(heading, *puzzle.grid.lines(), *puzzle.notes, sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
