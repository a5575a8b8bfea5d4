"""The errors that bad input raises, and the wording that messages share."""


class PuzzleError(ValueError):
    """Input that cannot be read or searched. `str(error)` names the file, the line and the cause."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.file: str | None = None
        self.part = "puzzle"  # or "words": which of the two inputs is at fault
        self.text = ""  # of a document, as plain lines that `line` counts in, for the user to correct

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.cause}" if place else self.cause


class PastLimit(PuzzleError):
    """Input that is more than a limit allows."""

    limit = ""  # as in "1,000 pages"; unlike the cause, it holds nothing of the input


class FileTooLarge(PastLimit):
    """A file past the limit on bytes."""


class PastCaps(PastLimit):
    """A job that was stopped for the time or memory that it took."""


class UnreadPage(PuzzleError):
    """A page of a PDF that cannot be read. It may have held a puzzle, and so it counts as one."""


class WorkerLost(PuzzleError):
    """The process that had the job crashed, hung or was killed."""


class WorkerClosed(WorkerLost):
    """The job was given up because the server is stopping."""


class RecogniserNeeded(Exception):
    """The job has come to a picture, perhaps within a document, and must be done again where those are read."""


def counted(number: int, noun: str) -> str:
    """Return, for example, '1 row' or '1,200 rows'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(text: str, most: int = 40) -> str:
    """Return a user's text in quotes, short enough for a message."""
    text = " ".join(text[: most * 4].split())
    if len(text) > most:
        text = text[: most - 1] + "…"
    return f'"{text}"'
