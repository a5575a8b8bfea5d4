"""Notes: sentences on what was assumed or skipped. A plain string is a warning; these types mark the others."""


class Routine(str):
    """What the reader did as a matter of course, such as reading a grid that has no size line."""


class DoubtNote(str):
    """Names the parts of a picture that may be misread. A correction writes it anew."""


def prefixed(note: str, prefix: str) -> str:
    """Return the note with the name of what it is about in front, and of the same type."""
    return type(note)(f"{prefix}: {note}")
