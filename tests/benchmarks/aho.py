"""Baseline: pyahocorasick over every line of the grid. Usage: aho.py WORDS PUZZLE; writes the listing."""

import sys
from pathlib import Path

import ahocorasick

# Not imported from tests.helpers, which would add the solver's start-up to this baseline's time.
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


def main(words_path, puzzle_path):
    words = sorted(set(Path(words_path).read_text().split()))
    places = [[] for _ in words]
    automaton = ahocorasick.Automaton()
    for word, found in zip(words, places, strict=True):
        automaton.add_word(word, (found.append, len(word) - 1))
    automaton.make_automaton()

    size, text = Path(puzzle_path).read_text().split("\n", 1)
    rows, cols = map(int, size.split())
    width = cols + 1  # with the line ends as a border, every line of the grid is a slice
    for number, (down, across) in enumerate(STEPS.values()):
        stride = down * width + across
        for offset in range(abs(stride)):
            first = offset if stride > 0 else len(text) - 1 - offset
            base, step = first * 8 + number, stride * 8
            for end, (keep, back) in automaton.iter(text[first::stride]):
                keep(base + (end - back) * step)

    row_texts = [f" {row} " for row in range(rows)]
    endings = [f"{col} {name}\n" for col in range(width) for name in STEPS]
    span = width * 8
    for word, found in zip(words, places, strict=True):
        found.sort()
        sys.stdout.write("".join([f"{word}{row_texts[place // span]}{endings[place % span]}" for place in found]))


if __name__ == "__main__":
    main(*sys.argv[1:])
