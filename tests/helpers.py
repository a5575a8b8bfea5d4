import random
import string
import time
from pathlib import Path

from solver import Options, export, read_puzzle, solve

ROOT = Path(__file__).parent.parent
COMEDY = ROOT / "tests/data/comedy.txt"
COMEDY_REPORT = (ROOT / "tests/data/comedy.report.txt").read_bytes()
STEPS = {
    "N": (-1, 0),
    "NE": (-1, 1),
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
}


def sized(rows):
    return f"{len(rows)} {len(rows[0])}\n" + "".join(f"{row}\n" for row in rows)


def solved(puzzle, words=None, **options):
    return solve(read_puzzle(puzzle, words), Options(**options))


def text_of(solution, format=None):
    return b"".join(export(solution, format)).decode()


def rays(rows):
    """Yield every start and direction, with the cells from there to the edge."""
    for row in range(len(rows)):
        for col in range(len(rows[0])):
            for name, (down, across) in STEPS.items():
                r, c, text = row, col, ""
                while 0 <= r < len(rows) and 0 <= c < len(rows[0]):
                    text += rows[r][c]
                    r, c = r + down, c + across
                yield row, col, name, text


def random_rows(rows, cols, seed=1, letters=string.ascii_uppercase):
    generator = random.Random(seed)
    return ["".join(generator.choices(letters, k=cols)) for _ in range(rows)]


def hide(words, rows, cols, seed=1):
    """Return random rows with the words hidden in them."""
    generator, placed = random.Random(seed), {}
    for word in words:
        letters = [letter for letter in word.upper() if letter.isalnum()]
        for _ in range(10_000):
            (down, across), row, col = (
                generator.choice([*STEPS.values()]),
                generator.randrange(rows),
                generator.randrange(cols),
            )
            cells = {(row + down * n, col + across * n): letter for n, letter in enumerate(letters)}
            if all(0 <= r < rows and 0 <= c < cols and placed.get((r, c), v) == v for (r, c), v in cells.items()):
                placed |= cells
                break
        else:
            raise ValueError(f"no room for {word}")
    filler = random_rows(rows, cols, seed)
    return ["".join(placed.get((r, c), filler[r][c]) for c in range(cols)) for r in range(rows)]


BOOK = {"River": ("OTTER", "HERON", "PIKE"), "Farm": ("GOAT", "TRACTOR", "BARN"), "Sky": ("COMET", "MOON", "ORBIT")}


def book_text():
    pages = ([title, "", *map(" ".join, hide(words, 8, 9, len(title))), "", *words] for title, words in BOOK.items())
    return "\n\n".join(map("\n".join, pages))


def until(condition):
    """Wait for another thread or process. The time is generous, and only ends a test that would hang."""
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def spin(seconds):
    """Use this much processor time."""
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass
    return "done"
