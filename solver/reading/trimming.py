"""Word list, step 2: takes off what stands around each word: its number or bullet, its clue, other columns."""

import csv
import re

from solver.reading.evidence import SAMPLE, Evidence, sample

Trimmed = tuple[list[str], tuple[str, ...]]  # the texts, and a note if they were changed

_BULLETS = "•◦▪‣·□☐☑✓✔○●■►❑❏➢➤→★\uf0a7\uf0b7"  # the last two are Word's
_MARKER = re.compile(rf"\(?\d{{1,7}}[.):、](?!\d)|\(?[a-z][.)]\s|o\t|[{_BULLETS}+>–—-]|\*(?!\*)|\[[ xX]?\]|_+ ")
_INNER_MARKER = re.compile(rf"(?<=\s)(?:\(?\d{{1,7}}[.)] |[{_BULLETS}]|\[[ xX]?\])")
_BARE_NUMBER = re.compile(r"(\d{1,7})[\s,;]++(?:- )?")
_CLUE = re.compile(r"([^:=(,;\t]{1,99}?)(?:\s*+[:=(]|\s[-–—]\s)")
_WRAPPED = re.compile(r"""\[?(["']|\*\*)([^"*]+)\1\]?|(.*?\w)[ \t]*+_{2,}+""")


def drop_markers(texts: list[str], evidence: Evidence, strict: bool) -> Trimmed:
    """Return the texts without list numbers or bullets, if most of them have one."""
    tried = sample(texts)
    numbers = [match and match[1] for match in map(_BARE_NUMBER.match, texts[:SAMPLE])]
    counts_up = len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))]
    marker = _BARE_NUMBER if counts_up else _MARKER
    marked = [text for text in tried if marker.match(text)]
    if not marked or len(marked) < (max(2, len(tried)) if strict else len(tried) / 2):
        return texts, ()
    if evidence.share([text for text in marked if text[0].isalnum()]) > 0.5:  # the numbers are part of the words
        return texts, ()
    bare = (text[match.end() :] if (match := marker.match(text)) else text for text in texts)
    entries = list(filter(None, (part.strip(" \t,;") for text in bare for part in _INNER_MARKER.split(text))))
    if strict and not evidence.share(entries):
        return texts, ()
    return entries, ("The numbers or bullets in the word list were left out.",)


def drop_clues(texts: list[str], evidence: Evidence) -> Trimmed:
    """Return the first part of each `WORD: clue` line, if it is those parts that are in the grid."""
    tried = sample(texts)
    clues = [match for match in map(_CLUE.match, tried) if match]
    if len(clues) < max(2, 0.7 * len(tried)):
        return texts, ()
    heads, tails = [clue[1] for clue in clues], [clue.string[clue.end() :] for clue in clues]
    share = evidence.share(heads)
    if share < 0.5 or 2 * max(evidence.share(tails), evidence.share(tried)) > share:
        return texts, ()
    entries = [match[1].strip() if (match := _CLUE.match(text)) else text for text in texts]
    return entries, ("What follows each word in the list was taken for a clue or an answer and left out.",)


def drop_other_columns(texts: list[str], evidence: Evidence) -> Trimmed:
    """Return one column of a table, if that alone holds words of the grid."""
    for mark in "\t;,":
        if len(texts) < 3 or not all(mark in text and len(text) < 9999 for text in texts):
            continue
        rows = [next(csv.reader([text], delimiter=mark, skipinitialspace=True)) for text in texts]
        columns = [[field.strip() for field in column] for column in zip(*rows, strict=False)]
        shares = [evidence.share(column) for column in columns[:9]]
        best = shares.index(max(shares))
        if len(columns) > 1 and shares[best] >= 0.5 and sum(shares) < 1.4 * shares[best]:
            has_header = columns[best][0].lower() in ("word", "words", "term", "answer", "name")
            return columns[best][has_header:], (f"The word list is a table, and only column {best + 1} was read.",)
    return texts, ()


def unwrapped(text: str) -> str:
    """Return the text without quotes or bold marks around it, or a blank to fill in after it."""
    match = _WRAPPED.fullmatch(text) if text[-1] in "\"'*]_" and len(text) < 999 else None
    return match[2] or match[3] if match else text
