"""The errors that bad input raises, and the wording that messages share."""


class PuzzleError(ValueError):
    """Input that cannot be read or searched. `str(error)` names the file, the line and the cause."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.file: str | None = None
        self.part = "puzzle"  # or "words": which of the two inputs is at fault

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.cause}" if place else self.cause


class FileTooLarge(PuzzleError):
    """A file past the limit on bytes."""


class WorkerLost(PuzzleError):
    """The process that had the job crashed or was killed."""


def counted(number: int, noun: str) -> str:
    """Return, for example, '1 row' or '1,200 rows'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(text: str, most: int = 40) -> str:
    """Return a user's text in quotes, short enough for a message."""
    text = " ".join(text[: most * 4].split())
    return f'"{text if len(text) <= most else text[: most - 1] + "…"}"'
