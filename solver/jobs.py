"""Which reading is heavy, and under which caps it runs. The command and the server agree on this."""

from collections.abc import Iterable
from contextlib import suppress

from solver import limits
from solver.reading.source import PICTURES, Source, kind_of


def has_picture(sources: Iterable[Source]) -> bool:
    return any(kind_of(source.data) in PICTURES for source in sources)


def reading_caps(sources: Iterable[Source]) -> limits.Caps | None:
    """Return the caps for documents and pictures, whose size says nothing of their cost; None for plain text."""
    is_costly = any(kind_of(source.data) != "text" or b"<" in source.data[:99] for source in sources)
    return limits.READING if is_costly else None


def load_recogniser() -> None:
    """Prepare a worker for pictures. Without the extra `scan`, it is the job that says what to install."""
    with suppress(ImportError):
        from solver.reading.pictures.recogniser import characters

        characters()
