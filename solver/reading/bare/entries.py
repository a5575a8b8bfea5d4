"""A bare list's lines -> its words, each with its clue."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.reading.assemble.entries import bare, cells
from solver.reading.lines import Line

_SEPARATOR = re.compile("[,，、،;；؛]")
_LAST_AND = re.compile(r",? (?:and|&) (?=[^,]*$)")
_CLUE = re.compile(r"\s*(?:[:：=]|\s[-–—]\s)\s*|\s*\((?=[^()]*\)$)")
_QUOTED = re.compile(r'"(?P<word>(?:[^"]|"")+)"(?:\s*:\s*(?P<clue>.*))?')
_LONGEST_PHRASE = 3  # words


class Entry(NamedTuple):
    word: str
    clue: str = ""


def entries_in(lines: Sequence[Line]) -> list[Entry]:
    """A lone line that is too long for a phrase is split at spaces. Only a lone line may be a label and its list."""
    texts = [line.text.strip() for line in lines]
    if len(texts) == 1 and _is_run_of_words(texts[0]):
        return [Entry(bare(word)) for word in texts[0].split()]
    is_labelled = len(texts) == 1 and _is_list(_CLUE.split(texts[0], maxsplit=1)[-1])
    return [entry for text in texts for entry in _entries(text, is_labelled)]


def entry_text(entry: Entry) -> str:
    """Return the line that reads as this entry. A word that would be split or tidied is quoted."""
    word = entry.word
    is_plain = entries_in([Line(0, word)]) == [Entry(word)] and not word.startswith("#")
    shown = word if is_plain and not _is_list(entry.clue) else '"{}"'.format(word.replace('"', '""'))
    return f"{shown}: {entry.clue}" if entry.clue else shown


def _is_run_of_words(text: str) -> bool:
    is_parted = _SEPARATOR.search(text) or _CLUE.search(text) or _QUOTED.fullmatch(text) or len(cells(text)) > 1
    return not is_parted and len(text.split()) > _LONGEST_PHRASE


def _is_list(text: str) -> bool:
    """Return whether what follows a colon is like `cat, dog, hen`, and so no clue."""
    parts = _parts(text)
    return len(parts) > 2 and all(len(part.split()) < _LONGEST_PHRASE for part in parts)


def _entries(text: str, is_labelled: bool) -> Iterator[Entry]:
    if quoted := _QUOTED.fullmatch(text):
        yield Entry(quoted["word"].replace('""', '"'), quoted["clue"] or "")
        return
    head, *tail = _CLUE.split(bare(text), maxsplit=1)
    if tail and not is_labelled:
        is_bracketed = text.endswith(")") and tail[0].count(")") > tail[0].count("(")
        yield Entry(" ".join(bare(head).split()), " ".join((tail[0][:-1] if is_bracketed else tail[0]).split()))
    else:
        yield from (Entry(" ".join(part.split())) for part in _parts(tail[0] if tail else text))


def _parts(text: str) -> list[str]:
    if _SEPARATOR.search(text):
        text = "\t".join(_SEPARATOR.split(_LAST_AND.sub(", ", text.removesuffix("."))))
    return cells(text) or ([text] if text.isdigit() else [])
