"""Changes that are made to every puzzle of a book in one step. A worker does each puzzle's part."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from solver import PuzzleError, solve
from solver.bending import bends_offer
from solver.errors import WorkerLost
from solver.making import can_mend, mend
from webapp.serving import log
from webapp.serving.workload import workload
from webapp.storage.puzzles import gone, puzzles
from webapp.storage.record import DamagedRecordError, Record, Settings, UnreadPuzzleError
from webapp.storage.store import ParentDeletedError

Change = Callable[[Record], Record | None]  # returns None if the puzzle needs no change


class Outcome(NamedTuple):
    version: str
    changed: list[int]  # the numbers of the puzzles
    refused: list[int]  # the numbers of the puzzles that the change would take past a limit, which stay as they were


def change_book(version: str, change: Change, maker: str) -> Outcome:
    """Store one new version in which every puzzle that can take the change has it."""
    store, records, changed, refused = puzzles().store, {}, [], []
    with workload().page_place():
        for number, record_id in store.record_ids(version, corrected_by=maker).items():
            data = store.record_by_id(record_id) or gone()
            try:
                if record := workload().run(partial(_apply, change, data), len(data), patient=True):
                    records[record_id] = record
                    changed.append(number)
            except WorkerLost:
                raise
            except PuzzleError as error:
                log.failure(error)
                refused.append(number)
    try:
        return Outcome(store.replace_many(version, maker, records), changed, refused)
    except ParentDeletedError:
        gone()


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
    if not can_mend(record.puzzle, solve(record.puzzle, record.options).faults):
        return None
    puzzle = mend(record.puzzle, record.options)
    return replace(record, puzzle=puzzle) if puzzle.mended else None


def _apply(change: Change, data: bytes) -> Record | None:
    try:
        changed = change(Record.decode(data))
    except (UnreadPuzzleError, DamagedRecordError):  # the overview says so already
        return None
    if changed:
        solve(changed.puzzle, changed.options)  # a puzzle that no page could show is refused here
    return changed
