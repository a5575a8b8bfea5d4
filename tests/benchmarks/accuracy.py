"""Seeded drawings, each spoilt in one way. Run this before and after changing a threshold of the picture reader."""

from tests.spoilt import KINDS, photo, verdict

SEEDS = 20
VERDICTS = ["right", "doubted", "false alarm", "refused", "silent"]


def benchmark(_folder):
    print("| Drawing |", " | ".join(VERDICTS), "| Seeds that were not right |")
    for kind in KINDS:
        verdicts = [verdict(photo(kind, seed)) for seed in range(SEEDS)]
        counts = " | ".join(str(verdicts.count(name)) for name in VERDICTS)
        print(f"| {kind} | {counts} |", *(seed for seed, name in enumerate(verdicts) if name != "right"), "|")
