"""Runs the check on a grid and cures what it finds, round after round, until it finds nothing."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver.checks import Fault
from solver.checks.grid_faults import own_hits
from solver.making.canvas import Canvas, Cell, Mark, Placement
from solver.making.lettering import Lettering
from solver.model import Direction, Hit, Options, Puzzle
from solver.solution import Solution, solve

_ROUNDS = 40  # a cure may cause another fault; those that are left after so many rounds are reported


class Outcome(NamedTuple):
    solution: Solution
    reasons: dict[Cell, str]  # why each cell was last changed, as in "put in OTTER"

    def badness(self) -> tuple[int, int]:
        faults = self.solution.faults
        return sum(not fault.is_mild for fault in faults), len(faults)


class Repair:
    def __init__(
        self,
        puzzle: Puzzle,
        options: Options,
        lettering: Lettering,
        extra_costs: Mapping[Direction, float],
        random: np.random.Generator,
    ) -> None:
        """Words are written in the directions that have an extra cost, which is counted in changed cells."""
        self._puzzle, self._options, self._extra_costs = puzzle, options, extra_costs
        self.canvas = Canvas(list(puzzle.grid.cells()), lettering, random)
        self._reasons: dict[Cell, str] = {}
        self._written: dict[str, str] = {}  # the words that were given a new place, and why
        self._barred = defaultdict[str, set[Mark]](set)  # by word, its letters that were part of a fault
        self._touched: set[Cell] = set()  # in this round

    def run(self) -> Outcome:
        """Return the first grid with the fewest faults. Those could not be cured."""
        best = latest = Outcome(self._solved(), {})
        for _ in range(_ROUNDS):
            self._touched = set()
            self._cure(latest.solution)
            if not self._touched:
                break
            latest = Outcome(self._solved(), dict(self._reasons))
            best = min(best, latest, key=Outcome.badness)
        return best

    def _solved(self) -> Solution:
        return solve(replace(self._puzzle, grid=self.canvas.grid()), self._options)

    def _cure(self, solution: Solution) -> None:
        rude = {fault.hit: fault.masked_word for fault in solution.faults if fault.kind == "rude" and fault.hit}
        copies = self._choose_homes(solution, {cell for hit in rude for cell in hit.cells})
        self._write([fault for fault in solution.faults if fault.kind in ("missing", "inside")])
        unwanted = [(hit, f"remove a second {hit.word}") for hit in copies]
        unwanted += [(hit, f"break up {masked}") for hit, masked in rude.items()]
        crossings = Counter(cell for hit, _ in unwanted for cell in hit.cells)
        for hit, reason in unwanted:
            if self._touched.isdisjoint(hit.cells):
                self._break_up(hit, reason, crossings, solution)

    def _choose_homes(self, solution: Solution, rude_cells: set[Cell]) -> list[Hit]:
        """Give each word that has hits one of them as its home, and return the others."""
        canvas, earlier, shown = self.canvas, dict(self.canvas.homes), set(solution.hits)
        for word in earlier:
            canvas.release(word)

        def merit(hit: Hit) -> tuple[bool, bool, bool, bool, bool, float]:
            extra_cost = self._extra_costs.get(hit.direction, np.inf)
            is_hard_to_break = all(map(canvas.users, hit.cells))
            is_clean = rude_cells.isdisjoint(hit.cells)  # or else one change may cure two faults
            is_meant = hit in shown  # neither ignored nor given up to keep the words apart
            return extra_cost < np.inf, is_meant, is_hard_to_break, is_clean, hit == earlier.get(hit.word), -extra_cost

        copies = []
        for own in sorted(filter(None, own_hits(solution.checked_hits).values()), key=len):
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

    def _break_up(self, hit: Hit, reason: str, crossings: Counter[Cell], solution: Solution) -> None:
        """Change one of the hit's cells. If words need them all, one of those words moves first."""

        def merit(cell: Cell) -> tuple[int, bool, bool, float]:
            from_middle = abs(hit.cells.index(cell) - hit.length // 2)
            # With no list, the dictionary's words may be the answers, so they are spared if they can be.
            return crossings[cell], self.canvas.is_changed(cell), bool(solution.unused[cell]), -from_middle

        free = [cell for cell in hit.cells if not self.canvas.users(cell)]
        cell = max(free, key=merit) if free else self._move_word_off(hit, reason)
        if cell and cell not in self._touched:
            self.canvas.scramble(cell)
            self._note([cell], reason)

    def _move_word_off(self, hit: Hit, reason: str) -> Cell | None:
        """Move the word that is cheapest to move off a cell of the hit, and return that cell if it is free now."""
        canvas = self.canvas
        moves = [(place, cell) for cell in hit.cells for place in self._ways_off(cell)]
        if not moves:
            return None

        def cost(move: tuple[Placement, Cell]) -> tuple[int, bool, float]:
            place, cell = move
            return len(canvas.users(cell)), place.hit.word not in self._written, place.cost

        place, cell = min(moves, key=cost)
        word = place.hit.word
        self._barred[word].add(canvas.mark_at(cell))
        self._touched.update(canvas.restore(canvas.release(word).cells))
        self._lay(place, f"move {word}, and so {reason}")
        return None if canvas.users(cell) else cell

    def _ways_off(self, cell: Cell) -> list[Placement]:
        """Return another place for each word on the cell, or none if one of them has to stay."""
        places = []
        for word in sorted(self.canvas.users(cell)):
            home = self.canvas.release(word)
            place = self.canvas.best_place(word, self._extra_costs, {*self._barred[word], self.canvas.mark_at(cell)})
            self.canvas.settle(home)
            if not place:
                return []
            places.append(place)
        return places

    def _place_for(self, word: str) -> Placement | None:
        return self.canvas.best_place(word, self._extra_costs, self._barred[word])

    def _lay(self, place: Placement, reason: str) -> None:
        first_reason = self._written.setdefault(place.hit.word, reason)
        self._note(self.canvas.lay(place), first_reason)

    def _note(self, cells: list[Cell], reason: str) -> None:
        self._touched.update(cells)
        self._reasons.update(dict.fromkeys(cells, reason))
