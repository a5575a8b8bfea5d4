"""The page in Chromium, with a 1000x1000 grid and the dictionary."""

import statistics
import time

from tests.benchmarks.measure import WORDSEARCH, alternate, english_puzzle, english_words, saved
from tests.server import chromium, serving

ROUNDS = 5
ACTIONS = {
    "sort by row": "th:nth-child(2) a",
    "sort by direction": "th:nth-child(4) a",
    "next page": "#table [aria-label='Next page']",
    "select a hit": "#results tbody tr:nth-child(7) .place",
    "sort by word": "th:nth-child(1) a",
    "select a word": "#results tbody tr:nth-child(3) .word",
    "select a missing word": "#not-found li:nth-child(9) a",
}
UNTIL_PAINTED = """selector => new Promise((resolve) => {
    const start = performance.now();
    const done = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    document.addEventListener("updated", done, {once: true});
    document.querySelector(selector).click();
})"""


def benchmark(folder):
    words, puzzle = saved(folder / "words", english_words()), saved(folder / "puzzle", english_puzzle(1000))
    with serving(folder) as server, chromium() as browser:
        page, views, commands = browser.new_page(viewport={"width": 1440, "height": 900}), [], []
        for _ in range(ROUNDS):
            commands.append(alternate({"ours": [WORDSEARCH, words, puzzle]}, folder, 1)["ours"].seconds)
            page.goto(server.url)
            page.set_input_files("#puzzle", puzzle)
            page.set_input_files("#words", words)
            start = time.perf_counter()
            with page.expect_navigation():
                page.click("button.primary")
            views.append(time.perf_counter() - start)
        view, command = statistics.median(views), statistics.median(commands)
        print(
            f"First view: {view:.2f} s, {view / command:.1f} times the command; {page.locator('*').count():,} elements"
        )
        rounds = [
            {name: page.evaluate(UNTIL_PAINTED, target) for name, target in ACTIONS.items()} for _ in range(ROUNDS)
        ]
        for name in ACTIONS:
            print(f"{name}: {statistics.median(times[name] for times in rounds):.0f} ms")
