"""The command making, mending and printing a puzzle of thirty words, against solving it."""

import random

from solver import dictionary
from tests.benchmarks.measure import WORDSEARCH, alternate, saved
from tests.helpers import hide, sized

ROUNDS = 7
WORDS = 30


def benchmark(folder):
    words = random.Random(1).sample([word for word in dictionary.words() if 4 <= len(word) <= 10], WORDS)
    listed = saved(folder / "words", "\n".join(words))
    rows = hide([*words[3:], words[-1], "crap"], 20, 20)  # three words are missing, and one is there twice
    puzzle = saved(folder / "puzzle", sized(rows) + "\n".join(words))
    commands = {
        "solve": [WORDSEARCH, puzzle],
        **{f"make {level}": [WORDSEARCH, listed, "--make", level] for level in ("easy", "medium", "hard")},
        "mend": [WORDSEARCH, puzzle, "--mend"],
        "pdf": [WORDSEARCH, puzzle, "--format", "pdf"],
    }
    runs = alternate(commands, folder, ROUNDS)
    print("| Job | wordsearch | Memory | job / solve |")
    for name, run in runs.items():
        print(f"| {name} | {run.seconds:.2f} s | {run.megabytes:.0f} MB | {run.seconds / runs['solve'].seconds:.2f} |")
