"""The command in each format, against `csv`, on 300x300 with the dictionary."""

from tests.benchmarks.measure import WORDSEARCH, alternate, english_puzzle, english_words, saved

ROUNDS = 7


def benchmark(folder):
    files = [saved(folder / "words", english_words()), saved(folder / "puzzle", english_puzzle(300))]
    commands = {name: [WORDSEARCH, *files, "--format", name] for name in ("csv", "listing", "json", "svg")}
    runs = alternate(commands, folder, ROUNDS)
    hits = (folder / "listing.out").read_bytes().count(b"\n")
    assert (folder / "svg.out").read_bytes().count(b"<g data-hit=") == hits
    print("| Format | Hits | Output | wordsearch | Memory | format / csv |")
    for name, run in runs.items():
        size = (folder / f"{name}.out").stat().st_size / 1e6
        print(
            f"| {name} | {hits:,} | {size:.1f} MB | {run.seconds:.2f} s | {run.megabytes:.0f} MB "
            f"| {run.seconds / runs['csv'].seconds:.2f} |"
        )
