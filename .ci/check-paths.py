"""Fails if a function has too many paths through it. radon counts `and`, `or` and comprehensions too; ruff does not."""

import sys
from collections.abc import Iterator
from pathlib import Path

from radon.complexity import add_inner_blocks, cc_visit
from radon.visitors import Function

MOST_PATHS = 15
ROOT = Path(__file__).parent.parent


def too_branched(path: Path) -> Iterator[str]:
    for block in add_inner_blocks(cc_visit(path.read_text("utf-8"))):
        if isinstance(block, Function) and block.complexity > MOST_PATHS:
            yield f"{path}:{block.lineno}: {block.name} has {block.complexity} paths; the limit is {MOST_PATHS}."


if __name__ == "__main__":
    given = [ROOT / name for name in sys.argv[1:]]
    files = [file for path in given for file in (sorted(path.rglob("*.py")) if path.is_dir() else [path])]
    faults = [fault for file in files for fault in too_branched(file)]
    sys.exit("\n".join(faults) or None)
