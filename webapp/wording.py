"""How the pages word what the solver says."""

import re

from solver import Hit
from solver.formats.drawing import short_way

# Advice names the command's flag last, so that it reads well without. Stored notes have the longer form.
_FLAG = re.compile(r",? with --(encoding|page|first|min-length|scale-caps)( or under Options)?\b")


def without_flags(message: str) -> str:
    return _FLAG.sub("", message)


def sentence(message: str) -> str:
    """Return the message without flags, and with a capital unless it starts with a file's name."""
    message = without_flags(message)
    return message if "." in message.split(" ")[0] else message[:1].upper() + message[1:]


def course(hit: Hit) -> str:
    """Return what follows "starts there and"."""
    return f"runs {hit.way}" if short_way(hit) == hit.way else "bends"
