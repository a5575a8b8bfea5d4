"""Lines -> words."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from solver import limits
from solver.cells import CONTROL
from solver.errors import PuzzleError, quoted
from solver.reading.evidence import Evidence
from solver.reading.lines import Line, has_letters, skipped_note, split_lines
from solver.reading.prose import BARE_LABEL, drop_prose
from solver.reading.source import WordList
from solver.reading.splitting import split_entries
from solver.reading.trimming import drop_clues, drop_markers, drop_other_columns, unwrapped

_OPENING = re.compile(r"\n*+(.*)\n?(\n?)")
_MOST_CHARACTERS = 10 * limits.WORD_LETTERS.most  # past this, punctuation counts towards the limit too


def read_words(text: str, evidence: Evidence, first_line: int = 1, strict: bool = False) -> WordList:
    """Return the words of a text. A `strict` list, a reference file's, has one entry a line."""
    if _is_one_word_a_line(text):
        return WordList(checked(text.split()))
    lines = split_lines(text, first_line)
    words = words_in([line for line in lines if not line.is_comment], evidence, strict)
    comments = [] if strict else [line for line in lines if line.is_comment]
    return words._replace(notes=words.notes + skipped_note(comments, "a comment"))


def words_in(lines: Sequence[Line], evidence: Evidence, strict: bool = False) -> WordList:
    cleaned = drop_prose(lines, evidence, strict)
    strict = strict and not cleaned.labelled
    texts = [line.text.strip() if strict else line.text.strip(" \t,;") for line in cleaned.lines]
    notes = cleaned.notes
    if (
        not strict
        and len(texts) > 1
        and texts[0] == str(len(texts) - 1)
        and (len(texts[0]) == 1 or not evidence.share(texts[:1]))
    ):
        texts, notes = texts[1:], notes + skipped_note(cleaned.lines[:1], "the number of words")
    texts, marker_notes = drop_markers(texts, evidence, strict)
    notes += marker_notes
    for trim in () if strict else (drop_other_columns, drop_clues):
        texts, trim_notes = trim(texts, evidence)
        notes += trim_notes
    entries, split_notes = split_entries(texts, evidence, strict)
    words = checked(entries if strict else map(unwrapped, filter(has_letters, entries)))
    return WordList(words, cleaned.title, notes + split_notes)


def checked(entries: Iterable[str]) -> tuple[str, ...]:
    """Return the entries without repeats, or refuse them if they pass a limit."""
    room = 2 * limits.WORDS.most  # repeats count once, but reading them must end somewhere
    listed = list(islice(entries, room + 1))
    if len(listed) > room:
        limits.WORDS.check(len(listed), "the list has at least")
    words = tuple(dict.fromkeys(listed))
    limits.WORDS.check(len(words), "the list has")
    if max(map(len, words), default=0) > limits.WORD_LETTERS.most:
        for word in words:
            letters = len(word) if len(word) > _MOST_CHARACTERS else sum(map(str.isalnum, word))
            limits.WORD_LETTERS.check(letters, f"the word {quoted(word)} has")
    return words


def typed_word(text: str) -> str:
    """Return a single word or phrase that someone typed, checked like one from a list."""
    word = " ".join(text.split())
    if not has_letters(word) or CONTROL.search(word):
        raise PuzzleError("type a word of letters or digits.")
    return checked([word])[0]


def _is_one_word_a_line(text: str) -> bool:
    """Return whether there is plainly nothing to decide, as in a dictionary."""
    if text.count("\n") > limits.FREE_LINES.most or not text.replace("\n", "").isalnum():
        return False
    first, gap = opening.groups() if (opening := _OPENING.match(text)) else ("", "")
    return not (gap or first.isdigit() or BARE_LABEL.fullmatch(first))
