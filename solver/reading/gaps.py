"""Cuts things that stand in a row or a column into runs, at their gaps."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def split_when(items: Iterable[T], is_gap: Callable[[T, T], bool]) -> list[list[T]]:
    """Return the items in runs, cut between any two neighbours for which `is_gap(before, after)` holds."""
    runs: list[list[T]] = []
    for item in items:
        if not runs or is_gap(runs[-1][-1], item):
            runs.append([])
        runs[-1].append(item)
    return runs


def chained(items: Iterable[T], goes_on: Callable[[list[T], T], bool]) -> list[list[T]]:
    """Return runs that may be interleaved, as columns are. Each item joins the first with `goes_on(run, item)`."""
    runs: list[list[T]] = []
    for item in items:
        for run in runs:
            if goes_on(run, item):
                run.append(item)
                break
        else:
            runs.append([item])
    return runs
