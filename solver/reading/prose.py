"""Word list, step 1: drops what stands among the words but is not one: titles, labels, rules, answer keys."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from solver.reading.evidence import SAMPLE, Evidence
from solver.reading.lines import Line, as_title, has_letters, skipped_note, span

_WORDS = r"(?:words?|vocabulary|wordlist|wordbank|palabras|palavras|mots|wörter|woorden|slova|słowa|слова)"
_LABEL = re.compile(r"([^:：]{1,120})[:：]")
_LABEL_WORD = re.compile(rf"\b(?:{_WORDS}|find)\b", re.IGNORECASE)
BARE_LABEL = re.compile(
    rf"\W*+(?:the |hidden |search |spelling |vocabulary |list of )?{_WORDS}"
    r"(?: to find| to search for| list| bank)?(?: \(\d+\))?\W*+",
    re.IGNORECASE,
)
_INSTRUCTION = re.compile(
    r"\W*+(?:(?:can you )?(?:find|circle|look for|search for|locate)\b.{0,60}\b(?:words?|below|hidden|following)\b"
    r"|(?:the |all )?words (?:can|may|are|go|run|appear)\b|(?:name|date|class)\s*+(?::\s*+$|:?\s*+_)"
    r"|(?:good luck|have fun)\W*$|page \d+(?: of \d+)?\W*$|(?:created|made|generated) (?:by|with|using|at) \w"
    r"|title\s*+:|https?://|www\.|copyright (?:©|\(c\)|\d))|\s*+©",
    re.IGNORECASE,
)
ANSWERS = re.compile(
    r"(?P<plainly>.{0,40}\banswer key\b)|\W*+(?:answers?|solutions?|key)[\s*=,;-]*+(?:(?P<colon>:)(?P<rest>.*)|$)",
    re.IGNORECASE,
)
_PLACES = re.compile(r"\d\D{1,9}\d+\b|[-.] ?[-.]")
_RULE = re.compile(r"""[-=_*~+|.,;"\s\u2500-\u257f–—]++""")


class Cleaned(NamedTuple):
    lines: list[Line]
    title: str
    notes: tuple[str, ...]
    labelled: bool


def drop_prose(lines: Sequence[Line], evidence: Evidence, strict: bool) -> Cleaned:
    """Return the lines that hold words. In a `strict` list, only labels with a colon and rules are not words."""
    suspects = dict.fromkeys(line.text for line in lines if _is_suspect(line.text))
    tried = list(islice(suspects, SAMPLE))
    found = evidence.found([*tried, *(word for text in tried for word in _words_after_colon(text))])
    kept, skipped, answers = list[Line](), list[Line](), list[Line]()
    label_at, in_answers = None, False
    for index, line in enumerate(lines):
        text = line.text
        opens = not strict and (not kept or line.gap > 0 or (len(kept) < 3 and " " in text))  # where a label may be
        if text in suspects and (text not in found or _ends_in_colon(text)):
            if _starts_answers(line, lines[index + 1 : index + 2], strict):
                in_answers = True
            elif (rest := _after_label(text, found, strict, opens)) is not None and (
                not in_answers or _LABEL_WORD.search(text)
            ):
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
    rest = _after_label(text, set(), strict=False, may_be_bare=True)
    return not has_letters(rest) if rest is not None else bool(_INSTRUCTION.match(text))


def _is_suspect(text: str) -> bool:
    patterns = (ANSWERS.match, BARE_LABEL.fullmatch, _INSTRUCTION.match, _RULE.fullmatch)
    return ":" in text or "：" in text or any(pattern(text) for pattern in patterns)


def _ends_in_colon(text: str) -> bool:
    return text.rstrip(' \t,;"').endswith((":", "："))


def _words_after_colon(text: str) -> list[str]:
    return re.findall(r"\w{2,}", re.split("[:：]", text[:999], maxsplit=1)[-1])


def _starts_answers(line: Line, following: Sequence[Line], strict: bool) -> bool:
    """SOLUTION may be a word, so it heads the answers only with a colon, or set apart above places or a grid."""
    if not (match := ANSWERS.match(line.text)):
        return False
    if match["plainly"]:
        return not strict or ":" in line.text
    if match["colon"]:
        return not has_letters(match["rest"]) or bool(_PLACES.search(match["rest"]))
    return not strict and line.gap > 0 and any(_PLACES.search(below.text) for below in following)


def _after_label(text: str, found: set[str], strict: bool, may_be_bare: bool) -> str | None:
    """Return what follows the line's label, or None if it has none. A title may hold a colon too."""
    if _ends_in_colon(text):
        return "" if _LABEL_WORD.search(text) or not _INSTRUCTION.match(text) else None
    if label := _LABEL.match(text):
        words = _words_after_colon(text)
        proof = sum(word in found for word in words)
        is_list = proof > 1 and 2 * proof > len(words) and bool(re.search(r"[,;，、]", text[label.end() :]))
        if is_list or (_LABEL_WORD.search(label[1]) and (proof or not strict)):
            return text[label.end() :]
    return "" if may_be_bare and BARE_LABEL.fullmatch(text) else None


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
