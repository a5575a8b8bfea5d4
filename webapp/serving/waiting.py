"""Lines in which heavy requests wait, bounded so that they cannot take all threads or all memory."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Condition
from typing import NamedTuple

from werkzeug.exceptions import ServiceUnavailable

RETRY_SECONDS = 10


class _Place(NamedTuple):
    ticket: str
    held: object  # what it keeps in memory, which several places may share
    size: int


class WaitingLine:
    def __init__(self, most: int, most_bytes: int = 0) -> None:
        self.most, self._most_bytes = most, most_bytes
        self._places: list[_Place] = []
        self._moved = Condition()

    def __len__(self) -> int:
        return len(self._places)

    def join(self, held: object, size: int, ticket: str = "", *, wait_if_full: bool = False) -> Callable[[], None]:
        """Take a place and return how to leave it. A full line answers 503, unless `wait_if_full`."""
        place = _Place(ticket, held, size)

        def leave() -> None:
            with self._moved:
                self._places[:] = [other for other in self._places if other is not place]
                self._moved.notify_all()

        with self._moved:
            sizes = {id(other.held): other.size for other in (*self._places, place)}
            is_full = len(self) >= self.most or (len(sizes) > 1 and sum(sizes.values()) > self._most_bytes)
            if is_full and not wait_if_full:
                message = "The server is busy, and its line of large puzzles is full. Try again in a few seconds."
                raise ServiceUnavailable(message, retry_after=RETRY_SECONDS)
            self._places.append(place)
        return leave

    @contextmanager
    def place(
        self, size: int = 0, ticket: str = "", *, wait: bool = False, wait_if_full: bool = False
    ) -> Iterator[None]:
        """Hold a place; with `wait`, go on only when it is the first."""
        leave = self.join(mine := object(), size, ticket, wait_if_full=wait_if_full)
        try:
            with self._moved:
                self._moved.wait_for(lambda: not wait or self._places[0].held is mine)
            yield
        finally:
            leave()

    def ahead_of(self, ticket: str) -> int | None:
        with self._moved:
            return next((index for index, place in enumerate(self._places) if place.ticket == ticket), None)
