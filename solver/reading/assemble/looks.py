"""How a line looks, so that it can be compared with the entries of a list."""

import re
from collections.abc import Sequence

from solver.reading.assemble.entries import LONGEST_LINE, bare, cells, is_marked, parts
from solver.reading.assemble.labels import LABEL_WORD
from solver.reading.evidence import sample, tokens
from solver.reading.lines import Line, casing, has_letters

CASES = {"upper", "lower", "mixed", "none"}
_STOPS = (".", "!", "?", "؟", "。", "！", "？", "।")
_UNSPACED_STOPS = ("。", "！", "？")  # of scripts that put no spaces between words
_NUMBER = re.compile(r"\b\d+\b")
_BLANK = re.compile(r"__|\.{4}|[(（] +[)）]")  # to be filled in
_ABBREVIATED = re.compile(r"(?:\.\w|\b[A-Z][b-df-hj-np-tv-xz]{1,2})\.$")  # as `D.C.` and `Jr.` are
_FEWEST_CLUES = 3
_CLUE_WORDS = 5  # in a clue with no stop or number; `Back to the future` is an entry
_CLUE_SHARE = 0.6


def traits(line: Line) -> set[str]:
    """Return how a line looks: a bold `Key Words` is bold, unmarked, of mixed case, a phrase and prose."""
    texts, pieces = cells(line.text), parts(line.text)
    found = {trait for piece in pieces for trait in _spelling(piece)}
    found.update(style for style in ("heading", "bold", "emphasis") if _is_set_in(style, line))
    found.add("marked" if is_marked(line.text) or "item" in line.styles else "unmarked")
    if _BLANK.search(line.text, 0, LONGEST_LINE):
        found.add("blank")
    if any(map(_has_stop, texts)):
        found.add("stop")
    if any(is_sentence(text) or _speaks_of_words(text) for text in texts):
        found.add("prose")
    return found


def _has_stop(text: str) -> bool:
    return text.endswith(_STOPS) and not _ABBREVIATED.search(text[-5:])


def _is_set_in(style: str, line: Line) -> bool:
    """Return whether all of the line has this style. One bold word does not make a heading of its row."""
    texts = line.text.split("\t")
    if len(texts) != len(line.styles):
        return style in line.styles
    return all(own == style for text, own in zip(texts, line.styles, strict=True) if has_letters(text))


def _spelling(piece: str) -> set[str]:
    """Return the traits of one part of a line."""
    found: set[str] = {casing(piece)} if any(map(str.isalpha, piece)) else set()
    if " " in piece:
        found.add("phrase")
    if piece[0].isupper() and piece.partition(" ")[2].islower():
        found.add("sentence case")
    if _NUMBER.search(piece):
        found.add("number")
    return found


def is_instruction(text: str) -> bool:
    """Return whether the text is one whole sentence or more about the words, and no footer or link."""
    is_whole = text[:1].isupper() and text.endswith((".", "!", "?")) and not re.search(r"[©/@_\t]|www\.", text)
    return is_whole and is_sentence(text) and bool(LABEL_WORD.search(text))


def is_sentence(text: str) -> bool:
    """Return whether the text is like `Alle Wörter stehen im Gitter.`, and not words in columns or with commas."""
    text = text[:999].strip()
    if text.endswith(_UNSPACED_STOPS):
        return not re.search("[，、].{1,5}[，、]", text)
    words, has_stop = text.split(), _has_stop(text)
    if len(words) < (4 if has_stop else 7) or text.count(",") >= len(words) / 3 or "  " in text:
        return False
    return has_stop or (casing(text) == "mixed" and not text.istitle())


def are_clues(texts: Sequence[str]) -> bool:
    """Return whether most of these lines describe a word, and are none themselves."""
    tried = sample(texts)
    return len(tried) >= _FEWEST_CLUES and sum(map(_is_like_clue, tried)) >= _CLUE_SHARE * len(tried)


def _is_like_clue(text: str) -> bool:
    clue = max(cells(text), key=len, default="")
    words = clue.split()
    if is_sentence(clue) or (len(words) > 2 and (clue.endswith(_STOPS) or "__" in text)):
        return is_marked(text) or not bare(clue)[0].islower()  # the lines of a paragraph start anywhere
    is_listed = clue.count(",") >= len(words) / 3 or "  " in clue
    fewest = _CLUE_WORDS - 1 if is_marked(text) else _CLUE_WORDS
    return len(words) >= fewest and not is_listed and clue[0].isupper() and words[1].islower()


def _speaks_of_words(text: str) -> bool:
    return len(tokens([text])) > 1 and bool(LABEL_WORD.search(text))
