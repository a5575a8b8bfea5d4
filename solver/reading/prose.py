"""Word list, step 1: drops what stands among the words but is not one: titles, labels, rules, answer keys."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from solver.reading.evidence import SAMPLE, Evidence
from solver.reading.lines import Line, as_title, has_letters, skipped_note, span

_WORDS = r"(?:words?|wordlist|wordbank|palabras|palavras|mots|wörter|woorden|parole|slova|słowa|слова)"
_LABEL = re.compile(rf"[^:,;]{{0,40}}?\b(?:{_WORDS}|find)\b[^:]{{0,80}}:", re.IGNORECASE)
BARE_LABEL = re.compile(
    rf"\W*+(?:the |hidden |search |list of )?{_WORDS}(?: to find| to search for| list| bank)?\W*+",
    re.IGNORECASE,
)
_INSTRUCTION = re.compile(
    r"\W*+(?:(?:can you )?(?:find|circle|look for|search for|locate)\b.{0,60}\b(?:words?|below|hidden|following)\b"
    r"|(?:the |all )?words (?:can|may|are|go|run|appear)\b|(?:name|date|class)\s*+(?::\s*+$|:?\s*+_)"
    r"|title\s*+:|https?://|www\.|copyright (?:©|\(c\)|\d))|\s*+©",
    re.IGNORECASE,
)
_ANSWERS = re.compile(r"\W*+(answer key|answers?|solutions?)(?: \([^)]*\))?[\s*=,;-]*+(:|$)", re.IGNORECASE)
_RULE = re.compile(r"""[-=_*~+|.,;"\s\u2500-\u257f–—]++""")


class Cleaned(NamedTuple):
    lines: list[Line]
    title: str
    notes: tuple[str, ...]
    labelled: bool


def drop_prose(lines: Sequence[Line], evidence: Evidence, strict: bool) -> Cleaned:
    """Return the lines that hold words. In a `strict` list, only labels with a colon and rules are not words."""
    suspects = [line.text for line in lines if _is_suspect(line.text)]
    found = evidence.found(islice(suspects, SAMPLE))
    suspected = set(suspects)
    kept, skipped, answers = list[Line](), list[Line](), list[Line]()
    label_at, in_answers = None, False
    for index, line in enumerate(lines):
        text = line.text
        if text in suspected and (text not in found or text.rstrip(" \t,;").endswith(":")):
            if _starts_answers(text, lines[index + 1 : index + 2], strict):
                in_answers = True
            elif (rest := _after_label(text, strict)) is not None:
                in_answers, label_at = False, len(kept) if label_at is None else label_at
                skipped.append(line._replace(text=text[: len(text) - len(rest)]))
                kept += [line._replace(text=rest)] * has_letters(rest)
                continue
            elif _RULE.fullmatch(text) or (_INSTRUCTION.match(text) and not (strict and label_at is None)):
                skipped.append(line)
                continue
        (answers if in_answers else kept).append(line)

    labelled = label_at is not None
    heading = [] if strict and not labelled else _heading(kept, label_at, evidence)
    notes = skipped_note(heading, "the title") + skipped_note(skipped, "a label, rule or instruction")
    if answers:
        notes += (f"Skipped the answer key on {span(answers)}.",)
    return Cleaned(kept[len(heading) :], as_title(heading[0].text) if heading else "", notes, labelled)


def is_prose(text: str) -> bool:
    """Return whether the text is, by its look alone, a label or an instruction with no words after it."""
    rest = _after_label(text, strict=False)
    return not has_letters(rest) if rest is not None else bool(_INSTRUCTION.match(text))


def _is_suspect(text: str) -> bool:
    patterns = (_ANSWERS.match, BARE_LABEL.fullmatch, _INSTRUCTION.match, _RULE.fullmatch)
    return ":" in text or any(pattern(text) for pattern in patterns)


def _starts_answers(text: str, following: Sequence[Line], strict: bool) -> bool:
    """A bare SOLUTION may be a word, so it heads the answers only if places or a grid come next."""
    if not (match := _ANSWERS.match(text)):
        return False
    places_follow = any(re.search(r"\d|[-.] ?[-.]", line.text) for line in following)
    return bool(match[2]) or (not strict and (places_follow or " " in match[1]))


def _after_label(text: str, strict: bool) -> str | None:
    """Return what follows the line's label, or None if it has none."""
    if label := _LABEL.match(text):
        return text[label.end() :]
    is_heading = text.rstrip(' \t,;"').endswith(":") and not _INSTRUCTION.match(text)
    return "" if is_heading or (not strict and BARE_LABEL.fullmatch(text)) else None


def _heading(lines: list[Line], label_at: int | None, evidence: Evidence) -> list[Line]:
    """Return the opening lines that are a title: above a label, or set apart and unlike the entries."""
    if label_at and label_at <= 3 and label_at < len(lines):
        opening = lines[:label_at]
    elif len(lines) > 1 and _stands_out(lines[0], lines[1:4]):
        opening = lines[:1]
    else:
        return []
    texts = [line.text[:999] for line in opening]
    found = evidence.found([*texts, *(parts := re.findall(r"\w+", " ".join(texts)))])
    return [] if found.intersection(texts) or 2 * len(found) > len(parts) else opening


def _stands_out(first: Line, rest: Sequence[Line]) -> bool:
    set_apart = rest[0].number > first.number + 1 and (len(rest) == 1 or rest[0].gap > rest[1].gap)
    underlined = rest[0].number - first.number - 1 > rest[0].gap
    return underlined or (set_apart and all(_style(first.text) != _style(line.text) for line in rest))


def _style(text: str) -> tuple[bool, ...]:
    text = text.strip()
    return text.isupper(), text.islower(), " " in text, text[:1].isalpha(), "," in text
