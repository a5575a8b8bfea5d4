"""Making beside word-search-generator, the Make page, and the command's making, mending and printing."""

import random
import time
from contextlib import suppress
from statistics import median
from urllib.parse import urlencode
from urllib.request import urlopen

from word_search_generator import WordSearch
from word_search_generator.core.game import MissingWordError

from solver import dictionary, make
from tests.benchmarks.measure import WORDSEARCH, alternate, saved
from tests.helpers import hide, sized
from tests.server import serving

ROUNDS = 7
WORDS = 30
POSTS = {"A preview": ("/make/preview", 1), "A preview of 20": ("/make/preview", 20), "A PDF of 20": ("/make", 20)}


def some_words(number, seed=1):
    return random.Random(seed).sample([word for word in dictionary.words() if 4 <= len(word) <= 10], number)


def timed(job, *args):
    start = time.perf_counter()
    return job(*args), time.perf_counter() - start


def our_side(words):
    grid = make(words).grid
    return (grid.rows * grid.cols) ** 0.5


def peer_own_side(words):
    return WordSearch(",".join(words), level=2, validators=None).size


def peer_smallest(words):
    """Return the first side, from that of the longest word, at which the peer places every word."""
    for side in range(max(map(len, words)), WordSearch.MAX_PUZZLE_SIZE):
        with suppress(MissingWordError):
            return WordSearch(",".join(words), level=2, size=side, validators=None, require_all_words=True).size
    return WordSearch.MAX_PUZZLE_SIZE  # it places words by chance, and now and then no size holds them all


def beside_the_peer():
    make(some_words(5))
    random.seed(1)  # the peer's own
    print("| Words | Ours | Side | Peer, its own size | Side | Peer, smallest size | Side |")
    for number in (10, 30, 100):
        jobs = (our_side, peer_own_side, peer_smallest)
        runs = [[timed(job, some_words(number, seed)) for job in jobs] for seed in range(ROUNDS)]
        figures = [map(median, zip(*results, strict=True)) for results in zip(*runs, strict=True)]
        print(f"| {number} |", *(f"{seconds * 1000:.0f} ms | {side:.0f} |" for side, seconds in figures))


def the_page(folder):
    def post(path, text):
        fields = {"make": "medium", "words_text": text, "do": "pdf"}
        with urlopen(server.url + path, urlencode(fields).encode()) as reply:
            assert (body := reply.read()).startswith(b"%PDF") or b"</svg>" in body

    def lists(number, seed):
        return "\n".join("\n".join([f"# List {at}", *some_words(20, seed * 100 + at)]) for at in range(number))

    with serving(folder / "store") as server:
        for name, (path, number) in POSTS.items():
            times = [timed(post, path, lists(number, seed))[1] for seed in range(ROUNDS)]
            print(f"{name}: {median(times):.2f} s")


def benchmark(folder):
    beside_the_peer()
    the_page(folder)
    the_command(folder)


def the_command(folder):
    words = some_words(WORDS)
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
