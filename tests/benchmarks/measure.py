"""Seeded inputs, and the timing of whole processes."""

import random
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from solver import dictionary
from tests.helpers import sized

WORDSEARCH = Path(sys.executable).with_name("wordsearch")
# Per mille in English text, a to z.
FREQUENCIES = [82, 15, 28, 43, 127, 22, 20, 61, 70, 2, 8, 40, 24, 67, 75, 19, 1, 60, 63, 91, 28, 10, 24, 2, 20, 1]
# Memory is that of the largest process, the command or its worker.
# A child's peak memory starts from its parent's, so a small process in between starts it and reports.
STOPWATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[2:], stdout=open(sys.argv[1], "wb"))
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6, status)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    status: int = 0
    said: str = ""


def english_puzzle(side, seed=1):
    generator = random.Random(seed)
    return sized(["".join(generator.choices("abcdefghijklmnopqrstuvwxyz", FREQUENCIES, k=side)) for _ in range(side)])


def english_words(count=None):
    words = [word for word in dictionary.words() if len(word) >= 3]
    random.Random(2).shuffle(words)
    return "".join(f"{word}\n" for word in words[:count])


def saved(path, text):
    path.write_text(text, "utf-8")
    return path


def run(command, output):
    output.unlink(missing_ok=True)
    done = subprocess.run(
        [sys.executable, "-c", STOPWATCH, output, *command], capture_output=True, text=True, check=True
    )
    seconds, megabytes, status = done.stdout.split()
    return Run(float(seconds), float(megabytes), int(status), done.stderr)


def alternate(commands, folder, rounds):
    """Run the commands in turn, and return each one's median time and peak memory."""
    runs = [{name: run(command, folder / f"{name}.out") for name, command in commands.items()} for _ in range(rounds)]
    assert not any(result.status for round_ in runs for result in round_.values()), runs
    return {
        name: Run(statistics.median(r[name].seconds for r in runs), max(r[name].megabytes for r in runs))
        for name in commands
    }
