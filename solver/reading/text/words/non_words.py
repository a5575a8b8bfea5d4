"""What stands among the words but is not one: titles, labels, instructions, footers and answer keys."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from solver.notes import routine
from solver.reading.text.evidence import Evidence, sample, tokens
from solver.reading.text.lines import Line, as_title, casing, has_letters, skipped_note, span

_WORDS = r"(?:words?|vocabulary|wordlist|wordbank|palabras|palavras|mots|wörter|woorden|parole|slova|słowa|слова)"
_LABEL = re.compile(r"([^:：=]{1,120})[:：=]")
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
    r"|[^:]{1,30}:\s*+__|(?:rows|columns|cols)\s*+[:=]\s*+\d|(?:directions|instructions)\s*+:"
    r"|title\s*+:|copyright (?:©|\(c\)|\d))|.{0,200}?(?:©|https?://|www\.|\w\.(?:com|org|net)\b)",
    re.IGNORECASE,
)
ANSWERS = re.compile(
    r"(?P<plainly>.{0,40}\banswer key\b)|\W*+(?:answers?|solutions?|key)[\s*=,;-]*+(?:(?P<colon>:)(?P<rest>.*)|$)",
    re.IGNORECASE,
)
RULE = re.compile(r"""[-=_*~+|.,;"\s\u2500-\u257f–—]++""")
_DECORATED = re.compile(r"\s*+([-=~#_*]{2})\1?.*\w.*\1\s*+")
_PLACES = re.compile(r"\d\W{1,9}\d+\b|[-.] ?[-.]")
CLUE = re.compile(r"\s*+[:=(]|\t|\s[-–—]\s|\s\d+, ?\d")
_EDGE = 40  # lines at each end of a list among which headings and footers are looked for


def without_non_words(lines: Sequence[Line], evidence: Evidence) -> tuple[list[Line], str, tuple[str, ...]]:
    """Return the lines that hold words, the title, and notes on the rest."""
    kept, labels, answers = _without_labels(lines, evidence)
    heading, footer = _ends(kept, evidence)
    kept = kept[len(heading) : len(kept) - len(footer)]
    if kept and kept[0].text.strip(" \t,;") == str(len(kept) - 1) and not evidence.found([kept[0].text]):
        labels.append(kept.pop(0))  # the number of words
    notes = skipped_note(labels, "a label, rule or instruction", "routine")
    notes += skipped_note(heading, "a heading") + skipped_note(footer, "a footer")
    if answers:
        notes += (routine(f"Skipped the answer key on {span(answers)}."),)
    title = as_title(heading[0].text) if heading else ""
    return kept, title, notes


def is_prose(text: str) -> bool:
    """Return whether the text is, by its look alone, a label or an instruction with no words after it."""
    return ends_in_colon(text) or bool(BARE_LABEL.fullmatch(text) or _INSTRUCTION.match(text))


def ends_in_colon(text: str) -> bool:
    return text.rstrip(' \t,;"*').endswith((":", "："))


def _without_labels(lines: Sequence[Line], evidence: Evidence) -> tuple[list[Line], list[Line], list[Line]]:
    """Return the lines that may hold words; the labels, rules and instructions; and the answer key."""
    suspects = dict.fromkeys(line.text for line in lines if _is_suspect(line.text))
    found = evidence.found([*sample(list(suspects)), *tokens(list(suspects))])
    kept, labels, answers, in_answers = list[Line](), list[Line](), list[Line](), False
    for index, line in enumerate(lines):
        text = line.text
        if text in suspects and _may_be_label(text, found, is_first=not kept):
            rest = _after_label(line, found, is_first=not kept)
            if _starts_answers(line, lines[index + 1 : index + 2]):
                in_answers = True
            elif rest is not None and (not in_answers or _LABEL_WORD.search(text)):
                in_answers = False
                labels.append(line._replace(text=text.removesuffix(rest)))
                if has_letters(rest):
                    kept.append(line._replace(text=rest))
                continue
        if in_answers:
            answers.append(line)
        else:
            kept.append(line)
    return kept, labels, answers


def _may_be_label(text: str, found: set[str], is_first: bool) -> bool:
    """Return whether a suspect line is missing from the grid, or is plainly a label: `Find:`, or an opening `Words`."""
    return text not in found or ends_in_colon(text) or (is_first and text.istitle())


def _is_suspect(text: str) -> bool:
    if text.isalpha() and len(text) > 10:  # longer than any label's word
        return False
    patterns = (ANSWERS.match, BARE_LABEL.fullmatch, RULE.fullmatch, _DECORATED.fullmatch, _INSTRUCTION.match)
    return any(map(text.__contains__, ":：=")) or any(pattern(text[:999]) for pattern in patterns)


def _starts_answers(line: Line, following: Sequence[Line]) -> bool:
    """Return whether the line heads an answer key.

    `SOLUTION` may be a word, so that takes a colon, or a gap above it and places or a grid below.
    """
    if not (match := ANSWERS.match(line.text)):
        return False
    if match["colon"]:
        return not has_letters(match["rest"]) or bool(_PLACES.search(match["rest"]))
    return bool(match["plainly"]) or (line.gap > 0 and all(_PLACES.search(below.text) for below in following))


def _after_label(line: Line, found: set[str], is_first: bool) -> str | None:
    """Return what follows a label, as in `Pets: CAT, DOG`; '' for a line with no words; None if it is all words."""
    text = line.text
    if rest := _labelled_words(text, found):
        return rest
    if BARE_LABEL.fullmatch(text):
        is_plain_entry = not is_first and line.gap == 0 and " " not in text.strip()  # `WORDS` may be one of them
        return None if is_plain_entry else ""
    marks = _DECORATED.fullmatch(text[:999])
    is_decorated = marks and marks[1] not in ("**", "__")  # those two only make it bold
    return "" if is_decorated or is_prose(text) or RULE.fullmatch(text) else None


def _labelled_words(text: str, found: set[str]) -> str:
    """Return what follows a colon, if it is a list of words in the grid, or the label says that it is a list."""
    label = _LABEL.match(text)
    if not label:
        return ""
    rest = text[label.end() :]
    words = tokens([rest])
    proved = sum(word in found for word in words)
    is_list = proved > 1 and 2 * proved > len(words) and re.search(r"[,;，、]|\S  ", rest)
    is_announced = words and _LABEL_WORD.search(label[1]) and not rest.startswith("//")
    return rest if is_list or is_announced else ""


def _ends(lines: list[Line], evidence: Evidence) -> tuple[list[Line], list[Line]]:
    """Return the heading and the footer, as `Tiere im Wald` above `HIRSCH`. A missing `YAK` looks like a word."""
    ends = lines if len(lines) <= 2 * _EDGE else lines[:_EDGE] + lines[-_EDGE:]
    found = evidence.found([*(line.text for line in ends), *tokens([line.text for line in ends])])
    if not (proved := [line for line in ends if _is_proved(line.text, found)]):
        return [], []
    seen = set().union(*(_traits(line.text) for line in proved))
    usual_gap = min((below.gap for above, below in pairwise(ends) if above in proved and below in proved), default=0)

    def is_outside(outer: Line, inner: Line) -> bool:
        """Return whether a line is no entry, going by its looks and its distance from the next one inwards."""
        odd = _traits(outer.text) - seen
        is_set_apart = abs(inner.number - outer.number) > usual_gap + 1
        is_heading_or_phrase = outer.number < inner.number or " " in outer.text.strip()
        if is_set_apart and (odd or (len(found) > 4 and is_heading_or_phrase)):
            return True
        opens_in_own_case = outer is lines[0] and len(found) > 2 and casing(outer.text) in odd
        return "prose" in odd or opens_in_own_case

    def count_outside(inwards: list[Line]) -> int:
        unproved = takewhile(lambda pair: pair[0] not in proved, pairwise(inwards[:_EDGE]))
        return max((count for count, pair in enumerate(unproved, 1) if is_outside(*pair)), default=0)

    return lines[: count_outside(lines)], lines[len(lines) - count_outside(lines[::-1]) :]


def _is_proved(text: str, found: set[str]) -> bool:
    """Return whether the line holds a word of the grid, as `CAT`, `YAK, CAT, DOG` and `CAT - it purrs` do."""
    hits = [word in found for word in tokens([text])]
    if text in found or 2 * sum(hits) > len(hits):
        return True
    before_clue = CLUE.split(text[:999])[0]
    return bool(hits) and hits[0] and not _is_sentence(before_clue)


def _traits(text: str) -> set[str]:
    """Return how a line looks: `Key Words` is of mixed case, a phrase and prose."""
    traits: set[str] = {casing(text)}
    if " " in text.strip(" \t,;"):
        traits.add("phrase")
    if _is_sentence(text) or (len(tokens([text])) > 1 and _LABEL_WORD.search(text)):
        traits.add("prose")
    return traits


def _is_sentence(text: str) -> bool:
    """Return whether the text is like `Alle Wörter stehen im Gitter.`, and not words in columns or with commas."""
    words = text[:999].split()
    has_full_stop = text.rstrip().endswith((".", "!", "?"))
    is_long = len(words) >= (4 if has_full_stop else 7)
    return is_long and text.count(",") < len(words) / 3 and "  " not in text.strip() and casing(text) == "mixed"
