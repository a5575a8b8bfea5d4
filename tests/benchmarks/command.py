"""The command, from files to the listing written, against two baselines."""

import filecmp
import os
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.measure import WORDSEARCH, alternate, english_puzzle, english_words, saved

HERE = Path(__file__).parent
WORK = [(20, 30, 15), (949, None, 25), (1000, None, 25), (3000, None, 3), (3000, 50, 3)]  # side, words, rounds
NUMPY = [sys.executable, "-c", "import numpy"]


def start_up(folder):
    """Print how long a small puzzle takes in each layout, against what no program on NumPy can avoid."""
    words, puzzle = english_words(30), english_puzzle(20)
    plain = "\n".join(["Word search", "", *map(" ".join, puzzle.upper().splitlines()[1:]), "", "Words:", words])
    commands = {
        "two files": [WORDSEARCH, saved(folder / "words", words), saved(folder / "puzzle", puzzle)],
        "one commented file": [WORDSEARCH, saved(folder / "commented", f"# Grid\n{puzzle}\n# Words\n{words}")],
        "plain text": [WORDSEARCH, saved(folder / "plain", plain)],
        "numpy": NUMPY,
    }
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every run would compile the source anew
    runs = alternate(commands, folder, 25)
    numpy = runs.pop("numpy")
    for name, run in runs.items():
        print(f"20x20 as {name}: {run.seconds:.2f} s, {run.seconds / numpy.seconds:.2f} times `import numpy`")


def benchmark(folder):
    start_up(folder)
    subprocess.run(["gcc", "-O2", "-o", folder / "trie", HERE / "trie.c"], check=True)
    print("| Grid | Words | Hits | wordsearch | Memory | pyahocorasick / ours | ours / C trie |")
    seconds = {}
    for side, count, rounds in WORK:
        files = [saved(folder / "words", english_words(count)), saved(folder / "puzzle", english_puzzle(side))]
        commands = {
            "ours": [WORDSEARCH, *files],
            "aho": [sys.executable, HERE / "aho.py", *files],
            "c": [folder / "trie", *files],
        }
        ours, aho, c = alternate(commands, folder, rounds).values()
        assert all(filecmp.cmp(folder / "ours.out", folder / f"{name}.out", shallow=False) for name in ("aho", "c"))
        hits = (folder / "ours.out").read_bytes().count(b"\n")
        seconds[side, count] = ours.seconds
        print(
            f"| {side}x{side} | {count or 'dictionary'} | {hits:,} | {ours.seconds:.2f} s | {ours.megabytes:.0f} MB "
            f"| {aho.seconds / ours.seconds:.2f} | {ours.seconds / c.seconds:.2f} |"
        )
    print(f"Ten times the cells (949x949 to 3000x3000): {seconds[3000, None] / seconds[949, None]:.1f} times the time")
