"""Finds the faults of a grid and cures them, round after round, until there are none."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver.checks import Fault
from solver.checks.grid_faults import copy_faults, own_hits, rude_hits
from solver.dictionary import rude
from solver.making.canvas import Canvas, Mark, Placement, RowCol
from solver.model import Direction, Hit, Options, Puzzle
from solver.solution import Solution, solve

_ROUNDS = 40  # a cure may cause another fault; those that are left after so many rounds are reported
_WRITING_ROUNDS = 30  # the others only clear up, since in a full grid each further word may spell a rude one
# The extra cost of a direction, in changed cells.
UNUSED_DIRECTION = 1.5  # no word runs that way yet
HARDER_DIRECTION = 3  # and one that did would make the puzzle harder


class Outcome(NamedTuple):
    solution: Solution
    faults: list[Fault]
    reasons: dict[RowCol, str]  # why each cell was last changed, as in "put in OTTER"


class _HomeMerit(NamedTuple):
    """What speaks for keeping one of a word's copies, the weightiest first."""

    is_searched: bool  # its direction
    is_meant: bool  # neither ignored nor given up to keep the words apart
    suits_level: bool
    is_hard_to_break: bool  # other words need all its cells
    is_clean: bool  # no rude word crosses it; where one does, one change may cure both
    was_home: bool
    saving: float


class _ChangeMerit(NamedTuple):
    """What speaks for changing a cell of an unwanted hit, the weightiest first."""

    crossings: int  # the unwanted hits that the change would break
    is_changed: bool  # already
    is_unused: bool  # with no list, the dictionary's words may be the answers, so they are spared
    nearness: int  # to the hit's middle


class Repair:
    def __init__(
        self,
        puzzle: Puzzle,
        options: Options,
        canvas: Canvas,
        extra_costs: Mapping[Direction, float],
        kept: Sequence[Hit] = (),
        tolerated: Collection[Hit] = (),
    ) -> None:
        """Words are written on the canvas in the directions that have an extra cost.

        Each `kept` hit stays as it is, and stands in for its word. A rude word of any list goes, unless `tolerated`.
        """
        self._puzzle, self._options, self.canvas, self._extra_costs = puzzle, options, canvas, extra_costs
        self._kept, self._tolerated = {hit.word: hit for hit in kept}, tolerated
        self._reasons: dict[RowCol, str] = {}
        self._written: dict[str, str] = {}  # the words that were given a new place, and why
        self._barred = defaultdict[str, set[Mark]](set)  # by word, its letters that were part of a fault
        self._touched: set[RowCol] = set()  # in this round
        self._urgent: Collection[Hit] = ()
        self._pushed: set[str] = set()  # the words that lost their place to another

    def run(self, urgent: Collection[Hit] = ()) -> Iterator[Outcome]:
        """Yield the grid as it is, and after each round that changes it.

        To break up an `urgent` hit, a word that has no free place takes another's, and that word moves in turn.
        """
        self._urgent = urgent
        for number in range(_ROUNDS):
            yield (latest := self._checked())
            self._touched = set()
            self._cure(latest, may_write=number < _WRITING_ROUNDS)
            if not self._touched:
                return

    def _checked(self) -> Outcome:
        solution = solve(replace(self._puzzle, grid=self.canvas.grid()), self._options)
        hits = [*solution.checked_hits, *self._kept.values()]
        rude_ones = rude_hits(solution.puzzle.grid, rude.every_word(), hits)
        self.canvas.budget.spend_on_hits(hits + rude_ones)
        faults = [
            *(Fault("rude", hit.word, hit) for hit in rude_ones if hit not in self._tolerated),
            *copy_faults(solution.checked_hits, list(self._kept.values())),
            *(Fault("missing", word) for word in solution.not_found if word not in self._kept),
        ]
        return Outcome(solution, faults, dict(self._reasons))

    def _cure(self, outcome: Outcome, may_write: bool) -> None:
        masked_at = {fault.hit: fault.masked_word for fault in outcome.faults if fault.kind == "rude" and fault.hit}
        copies = self._choose_homes(outcome, {cell for hit in masked_at for cell in hit.cells})
        if may_write:
            self._write([fault for fault in outcome.faults if fault.kind in ("missing", "inside")])
        unwanted = [(hit, f"remove a second {hit.word}") for hit in copies]
        unwanted += [(hit, _why_broken(hit, masked, outcome)) for hit, masked in masked_at.items()]
        crossings = Counter(cell for hit, _ in unwanted for cell in hit.cells)
        for hit, reason in unwanted:
            if self._touched.isdisjoint(hit.cells):
                self._break_up(hit, reason, crossings, outcome.solution)

    def _choose_homes(self, outcome: Outcome, rude_cells: set[RowCol]) -> list[Hit]:
        """Give each word that has hits one of them as its home, and return the others."""
        canvas, earlier, shown = self.canvas, dict(self.canvas.homes), set(outcome.solution.hits)
        for word in earlier:
            canvas.release(word)

        def merit(hit: Hit) -> _HomeMerit:
            extra_cost = self._extra_costs.get(hit.direction, np.inf)
            return _HomeMerit(
                is_searched=extra_cost < np.inf,
                is_meant=hit in shown,
                suits_level=extra_cost < HARDER_DIRECTION,
                is_hard_to_break=all(map(canvas.users, hit.cells)),
                is_clean=rude_cells.isdisjoint(hit.cells),
                was_home=hit == earlier.get(hit.word),
                saving=-extra_cost,
            )

        copies, kept = [], list(self._kept.values())
        listed = [hit for hit in outcome.solution.checked_hits if hit.word not in self._kept]
        for hit in kept:
            canvas.settle(hit)
        for own in sorted(filter(None, own_hits(listed, kept).values()), key=len):
            home = max(own, key=merit)
            canvas.settle(home)
            copies += [hit for hit in own if hit != home]
        return copies

    def _write(self, homeless: list[Fault]) -> None:
        """Give the words homes: misprints first, before another word can take their cells, and then the longest."""
        placed = [(fault, place) for fault in homeless if (place := self._place_for(fault.word))]
        for fault, _ in sorted(placed, key=lambda pair: (pair[1].changes > 1, -pair[1].hit.length)):
            if place := self._place_for(fault.word):
                reason = f"give {fault.word} a place of its own" if fault.hit else f"put in {fault.word}"
                self._lay(place, reason)

    def _break_up(self, hit: Hit, reason: str, crossings: Counter[RowCol], solution: Solution) -> None:
        """Change one of the hit's cells. If words need them all, one of those words moves first."""

        def merit(cell: RowCol) -> _ChangeMerit:
            return _ChangeMerit(
                crossings=crossings[cell],
                is_changed=self.canvas.is_changed(cell),
                is_unused=bool(solution.unused[cell]),
                nearness=-abs(hit.cells.index(cell) - hit.length // 2),
            )

        free = [cell for cell in hit.cells if not self.canvas.users(cell) and cell not in self.canvas.message]
        cell = max(free, key=merit) if free else self._move_word_off(hit, reason)
        if cell and cell not in self._touched:
            self.canvas.scramble(cell)
            self._note([cell], reason)

    def _move_word_off(self, hit: Hit, reason: str) -> RowCol | None:
        """Move the word that is cheapest to move off a cell of the hit, and return that cell if it is free now."""
        canvas = self.canvas
        moves = [(place, cell) for cell in hit.cells for place in self._ways_off(cell, may_push=False)]
        if not moves and hit in self._urgent:
            moves = [(place, cell) for cell in hit.cells for place in self._ways_off(cell, may_push=True)]
        if not moves:
            self._take_back_word_on(hit)
            return None

        def cost(move: tuple[Placement, RowCol]) -> tuple[int, bool, float]:
            place, cell = move
            return len(canvas.users(cell)), place.hit.word not in self._written, place.cost

        place, cell = min(moves, key=cost)
        word = place.hit.word
        self._take_off(word, cell)
        self._lay(place, f"move {word}, and so {reason}")
        return None if canvas.users(cell) else cell

    def _take_back_word_on(self, hit: Hit) -> None:
        """Take out a word whose writing made the hit. It has no other place, but a missing word does less harm."""
        for cell in filter(self.canvas.is_changed, hit.cells):
            if word := min(self.canvas.users(cell) & self._written.keys(), default=None):
                self._take_off(word, cell)
                return

    def _take_off(self, word: str, cell: RowCol) -> None:
        """Take the word from its home, and keep it from putting the same letter on this cell again."""
        self._barred[word].add(self.canvas.mark_at(cell))
        self._touched.update(self.canvas.restore(self.canvas.release(word).cells))

    def _ways_off(self, cell: RowCol, may_push: bool) -> list[Placement]:
        """Return another place for each word on the cell, or none if one of them has to stay."""
        places = []
        for word in sorted(self.canvas.users(cell)):
            if word in self._kept:
                return []
            home = self.canvas.release(word)
            place = self._best_place(word, {*self._barred[word], self.canvas.mark_at(cell)}, may_push)
            self.canvas.settle(home)
            if not place:
                return []
            places.append(place)
        return places

    def _place_for(self, word: str) -> Placement | None:
        return self._best_place(word, self._barred[word], may_push=word in self._pushed)

    def _best_place(self, word: str, barred: Collection[Mark], may_push: bool) -> Placement | None:
        movable = self.canvas.homes.keys() - self._kept if may_push else ()
        return self.canvas.best_place(word, self._extra_costs, barred, movable)

    def _lay(self, place: Placement, reason: str) -> None:
        for word, cell in self.canvas.harmed_by(place).items():
            self._pushed.add(word)
            self._written.setdefault(word, f"move {word} out of the way")
            self._take_off(word, cell)
        first_reason = self._written.setdefault(place.hit.word, reason)
        self._note(self.canvas.lay(place), first_reason)

    def _note(self, cells: list[RowCol], reason: str) -> None:
        self._touched.update(cells)
        self._reasons.update(dict.fromkeys(cells, reason))


def _why_broken(hit: Hit, masked: str, outcome: Outcome) -> str:
    """A word that only the cures have spelt is not named, or the check would seem to have missed it."""
    is_old = outcome.reasons.keys().isdisjoint(hit.cells)
    return f"break up {masked}" if is_old else "keep the new letters from spelling a rude word"
