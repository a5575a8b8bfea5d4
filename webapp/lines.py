"""Lines in which heavy requests wait, bounded so that they cannot take all threads or all memory."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Condition

from werkzeug.exceptions import ServiceUnavailable

RETRY_SECONDS = 10


@dataclass(eq=False)
class _Place:
    name: str
    size: int


class Line:
    def __init__(self, most: int, most_bytes: int) -> None:
        self.most, self._most_bytes = most, most_bytes
        self._places: list[_Place] = []
        self._moved = Condition()

    def join(self, name: str, size: int) -> Callable[[], None]:
        """Take a place and return how to leave it, or answer 503. Places of one name share their bytes."""
        return self._join(_Place(name, size))

    @contextmanager
    def first(self, name: str, size: int) -> Iterator[None]:
        """Take a place, and wait until it is the first."""
        leave = self._join(place := _Place(name, size))
        try:
            with self._moved:
                self._moved.wait_for(lambda: self._places[0] is place)
            yield
        finally:
            leave()

    def ahead_of(self, name: str) -> int | None:
        with self._moved:
            return next((index for index, place in enumerate(self._places) if place.name == name), None)

    def _join(self, place: _Place) -> Callable[[], None]:
        def leave() -> None:
            with self._moved:
                self._places[:] = [other for other in self._places if other is not place]
                self._moved.notify_all()

        with self._moved:
            sizes = {other.name or id(other): other.size for other in (*self._places, place)}
            if len(self._places) >= self.most or (len(sizes) > 1 and sum(sizes.values()) > self._most_bytes):
                message = "The server is busy, and its line of large puzzles is full. Try again in a few seconds."
                raise ServiceUnavailable(message, retry_after=RETRY_SECONDS)
            self._places.append(place)
        return leave
