"""Changes that are made to every puzzle of a book in one step. A worker does each puzzle's part."""

from collections.abc import Callable, Container
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from solver import PuzzleError, solve
from solver.bending import bends_offer
from solver.errors import WorkerLost
from solver.making import mend
from webapp.puzzles import puzzles
from webapp.serving import log
from webapp.serving.workload import workload
from webapp.storage.record import DamagedRecordError, Record, Settings, UnreadPuzzleError

Change = Callable[[Record], Record | None]  # returns None if the puzzle needs no change


class ChangeOutcome(NamedTuple):
    """What became of the puzzles, by their numbers."""

    changed: list[int]
    unchanged: list[int]  # the others that were tried, for whatever reason
    refused: list[int]  # the change would take them past a limit
    skipped: list[int]  # they were corrected meanwhile, and keep that correction


def change_book(
    version: str, change: Change, maker: str, only: Container[int] | None = None
) -> tuple[str, ChangeOutcome]:
    """Store one new version in which every puzzle that can take the change has it, or `only` these. Return its key."""
    store, records, refused = puzzles().store, {}, []
    before = store.record_ids(version, corrected_by=maker)
    tried = [number for number in before if only is None or number in only]
    with workload().page_place():
        for number in tried:
            data = puzzles().stored(before[number])
            try:
                if record := workload().run(partial(_apply, change, data), len(data), wait_if_full=True):
                    records[before[number]] = record
            except WorkerLost:
                raise
            except PuzzleError as error:
                log.failure(error)
                refused.append(number)
    key, start = store.replace_many(version, maker, records)
    changed = [number for number in tried if start[number] in records]
    unchanged = [number for number in tried if start[number] not in records]
    return key, ChangeOutcome(
        changed, unchanged, refused, [number for number in before if start[number] != before[number]]
    )


def with_settings(settings: Settings, record: Record) -> Record | None:
    options = replace(settings.options, check=record.options.check)  # the form has no field for it
    if (options, settings.noun) == (record.options, record.chosen_noun):
        return None
    return replace(record, options=options, chosen_noun=settings.noun)


def with_bends(record: Record) -> Record | None:
    """Allow bends. Where a puzzle's missing words then lie apart, keep them so."""
    if record.options.bends:
        return None
    offer = bends_offer(solve(record.puzzle, record.options))
    return replace(record, options=replace(record.options, bends=True, apart=bool(offer and offer.is_apart)))


def mended(record: Record) -> Record | None:
    puzzle = mend(record.puzzle, record.options)
    return replace(record, puzzle=puzzle) if puzzle.as_shown.mended else None


def _apply(change: Change, data: bytes) -> Record | None:
    try:
        changed = change(Record.decode(data))
    except (UnreadPuzzleError, DamagedRecordError):  # the overview says so already
        return None
    if changed:
        solve(changed.puzzle, changed.options)  # a puzzle that no page could show is refused here
    return changed
