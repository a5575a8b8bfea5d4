"""Inputs at and past the limits. Each must end with the answer or a refusal, in bounded time and memory."""

import random

from tests.benchmarks.measure import WORDSEARCH, english_puzzle, english_words, run, saved
from tests.helpers import random_rows, sized


def inputs():
    all_a = ["A" * 2000] * 2000
    yield "2000x2000 of A; A to 40 As", sized(all_a), "\n".join("A" * n for n in range(1, 41))
    yield "2000x2000 of A; 900 As and a B", sized(all_a), "A" * 900 + "B"
    yield "the same, with a B in the grid", sized([*all_a[1:], "B" + "A" * 1999]), "A" * 900 + "B"
    puzzle = english_puzzle(1000)
    yield "a 1,000-letter word among 60,000", puzzle, english_words(60_000) + puzzle.split()[9]
    han, generator = [chr(0x4E00 + n) for n in range(5000)], random.Random(3)
    chinese = "\n".join("".join(generator.choices(han, k=generator.randint(2, 6))) for _ in range(100_000))
    yield "100,000 Chinese words; 2000x2000", sized(random_rows(2000, 2000, letters=han)), chinese
    yield "JSON nested 100,000 deep", "[" * 100_000 + "]" * 100_000, "AB"
    rows = random_rows(4000, 4000)
    yield "4000x4000 with commas; a million words", "\n".join(map(",".join, rows)), "\n".join(random_rows(10**6, 9))
    yield "one column of 16 million cells", sized("".join(rows)), "CAT"
    yield "one row of 16 million cells", sized(["".join(rows)]), "CAT"
    yield "20 million lines", "AB\nC\n" * 10**7, "CAT"
    yield "a million lines of prose", "\n".join(f"{row} {n}" for n, row in enumerate(random_rows(10**6, 9))), "CAT"
    yield "20 million words on one line", sized(rows[:9]), "AB," * (2 * 10**7)


def benchmark(folder):
    for name, puzzle, words in inputs():
        files = [saved(folder / "words", words), saved(folder / "puzzle", puzzle)]
        listing, json = (run([WORDSEARCH, *files, "--format", f], folder / "out") for f in ("listing", "json"))
        assert {listing.status, json.status} <= {0, 2} and "Traceback" not in listing.said + json.said, json.said
        outcome = f"refused: {listing.said.rsplit(': ', 1)[1].split('. ')[0].strip()}" if listing.status else "answered"
        worst = f"{max(listing.seconds, json.seconds):.1f} s | {max(listing.megabytes, json.megabytes):.0f} MB"
        print(f"| {name} | {worst} | {outcome} |")
