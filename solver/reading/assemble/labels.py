"""Lines that are known by their wording to hold no words: labels, rules, instructions and answer keys."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solver.reading.evidence import Evidence, is_telling, sample, tokens
from solver.reading.lines import Line, has_letters

_WORDS = (
    "(?:words?|word(?:list|bank)|vocabul(?:ary|aire|ario|ário)|palabras|palavras|paraules|mots|parole|cuvinte"
    "|(?:such)?(?:wörter|begriffe)|wort(?:liste|schatz|speicher)|wörterliste|woorden(?:lijst)?|ord(?:list[ae]|bank)?"
    "|sanat|sanalista|szavak|kelimeler|slov[aá]|słowa|wyrazy|riječi|слова|думи|λέξεις|מילים|(?:ال)?كلمات|शब्द"
    "|[单單][词詞]表?|词语|詞語|単語|言葉|ことば|단어|낱말)"
)
_LABEL = re.compile(r"([^:：=]{1,120})[:：=]")
LABEL_WORD = re.compile(rf"\b(?:{_WORDS}|find)\b", re.IGNORECASE)
BARE_LABEL = re.compile(
    rf"\W*+(?:the |hidden |search |spelling |vocabulary |list of )?{_WORDS}"
    r"(?: to find| to search for| list| bank)?(?: \(\d+(?:/\d+)?\))?\W*+",
    re.IGNORECASE,
)
_INSTRUCTION = re.compile(
    r"\W*+(?:(?:can you )?(?:find|circle|look for|search for|locate)\b.{0,60}\b(?:words?|below|hidden|following)\b"
    r"|(?:the |all )?words (?:can|may|are|go|run|appear)\b|(?:name|date|class)\s*+(?::\s*+$|:?\s*+_)"
    r"|(?:good luck|have fun)\W*$|page \d+(?: of \d+)?\W*$|(?:created|made|generated) (?:by|with|using|at) \w"
    r"|[^:]{1,30}:\s*+__|(?:rows|columns|cols)\s*+[:=]\s*+\d|(?:directions|instructions)\s*+:"
    r"|title\s*+:|copyright (?:©|\(c\)|\d))|.{0,200}?(?:©|(?:https?|file)://|www\.|\w\.(?:com|org|net)\b)",
    re.IGNORECASE,
)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
DATE = re.compile(
    r"(?:date\s*+:\s*+)?(?:[a-z]{3,6}day,? )?"
    rf"(?:\d{{1,4}}([-/.])\d\d?\1\d{{2,4}}|{_DAY} (?:of )?{_MONTH}(?:,? \d{{4}})?|{_MONTH} {_DAY}(?:,? \d{{4}})?)",
    re.IGNORECASE,
)
_PRINT_HEADER = re.compile(rf"\W*+{DATE.pattern},? \d\d?:\d\d", re.IGNORECASE)  # as browsers put above a page
_COUNTER = re.compile(r"[^:\d]{2,30}:\s*+\d++(?:(?:[:/]| of | / )\d++)*+\s*+")  # as in `Time: 00:00`
_LINKED_CLUE = re.compile(r"([\w ]{3,}): +(?:https?://|www\.)", re.IGNORECASE)
_PLAIN_WORDS = re.compile(r"[\w ]+[.!:]?")
_WRAPPED_LINES = 4
ANSWERS = re.compile(
    r"(?P<plainly>.{0,40}\banswer key\b)|\W*+(?:answers?|solutions?|key)[\s*=,;-]*+(?:(?P<colon>:)(?P<rest>.*)|$)",
    re.IGNORECASE,
)
RULE = re.compile(r"""[-=_*~+|.,;"\s\u2500-\u257f–—]++""")
_DECORATED = re.compile(r"\s*+([-=~#_*]{2})\1?.*\w.*\1\s*+")
_PLACES = re.compile(r"\d\W{1,9}\d+\b|[-.] ?[-.]")


class Sorted(NamedTuple):
    kept: list[Line]  # may hold words
    labels: list[Line]  # with rules and instructions
    answers: list[Line]


def is_prose(text: str) -> bool:
    """Return whether the text is, by its look alone, a label or an instruction with no words after it."""
    return ends_in_colon(text) or bool(
        BARE_LABEL.fullmatch(text) or _INSTRUCTION.match(text) or _PRINT_HEADER.match(text)
    )


def wording_of(text: str) -> str:
    """Return the name of the rule here that makes a label of this text, for the dump."""
    rules = {"BARE_LABEL": BARE_LABEL.fullmatch, "_INSTRUCTION": _INSTRUCTION.match, "RULE": RULE.fullmatch}
    rules |= {"_DECORATED": _DECORATED.fullmatch, "_PRINT_HEADER": _PRINT_HEADER.match, "_COUNTER": _COUNTER.fullmatch}
    other = "ends_in_colon" if ends_in_colon(text) else "without_labels"
    return next((name for name, matches in rules.items() if matches(text)), other)


def ends_in_colon(text: str) -> bool:
    return text.rstrip(' \t,;"*').endswith((":", "："))


def without_labels(lines: Sequence[Line], evidence: Evidence) -> Sorted:
    """Sort the lines by their wording. Of `Pets: CAT, DOG`, the first part is a label and the rest is kept."""
    if _is_wrapped_instruction(lines, evidence):
        return Sorted([], list(lines), [])
    suspects = dict.fromkeys(filter(_is_suspect, (line.text for line in lines)))
    found = evidence.found([*sample(list(suspects)), *tokens(list(suspects))])
    kept, labels, answers, in_answers = list[Line](), list[Line](), list[Line](), False
    for index, line in enumerate(lines):
        text = line.text
        if text in suspects and (word := _linked_word(text, found)):
            line = line._replace(text=word)
        elif text in suspects and _may_be_label(text, found, is_first=not kept):
            rest = _after_label(line, found, is_first=not kept)
            if _starts_answers(line, lines[index + 1 : index + 2]):
                in_answers = True
            elif rest is not None and (not in_answers or LABEL_WORD.search(text)):
                in_answers = False
                labels.append(line._replace(text=text.removesuffix(rest)))
                if has_letters(rest):
                    kept.append(line._replace(text=rest))
                continue
        (answers if in_answers else kept).append(line)
    if _starts_with_count(kept, evidence):
        labels.append(kept.pop(0))
    return Sorted(kept, labels, answers)


def _starts_with_count(lines: list[Line], evidence: Evidence) -> bool:
    """Return whether the first line is the number of those that follow."""
    return bool(lines) and lines[0].text.strip(" \t,;") == str(len(lines) - 1) and not evidence.found([lines[0].text])


def _is_wrapped_instruction(lines: Sequence[Line], evidence: Evidence) -> bool:
    """Return whether these lines make an instruction only together, as in a narrow box."""
    if not 1 < len(lines) <= _WRAPPED_LINES:
        return False
    texts = [line.text for line in lines]
    sentence = " ".join(texts)
    return (
        bool(_PLAIN_WORDS.fullmatch(sentence))
        and is_prose(sentence)
        and not is_prose(texts[0])
        and not evidence.found(texts)
    )


def _linked_word(text: str, found: set[str]) -> str:
    """Return just the word of `HERON: https://…`, if it is in the grid. Any other web address marks a footer."""
    match = _LINKED_CLUE.match(text)
    return match[1] if match and _is_in_grid(match[1], found) else ""


def _is_in_grid(text: str, found: set[str]) -> bool:
    """Return whether the text has words, and all of them were found."""
    words = tokens([text])
    return bool(words) and found.issuperset(words)


def _may_be_label(text: str, found: set[str], is_first: bool) -> bool:
    """Return whether a suspect line is missing from the grid, or is plainly a label: `Find:`, or an opening `Words`."""
    return text not in found or not is_telling(text) or ends_in_colon(text) or (is_first and text.istitle())


def _is_suspect(text: str) -> bool:
    if text.isalpha() and len(text) > 12:  # longer than any label's word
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
    if _COUNTER.fullmatch(text) and found.isdisjoint(tokens([text])):
        return ""
    if rest := _labelled_words(_from_last_label(text, found), found) or _labelled_words(text, found):
        return rest
    if BARE_LABEL.fullmatch(text):
        is_plain_entry = not is_first and line.gap == 0 and " " not in text.strip()  # `WORDS` may be one of them
        return None if is_plain_entry else ""
    marks = _DECORATED.fullmatch(text[:999])
    is_decorated = marks and marks[1] not in ("**", "__")  # those two only make it bold
    return "" if is_decorated or is_prose(text) or RULE.fullmatch(text) else None


def _from_last_label(text: str, found: set[str]) -> str:
    """Return `Pets: CAT, DOG` for `Words: Pets: CAT, DOG`, or nothing if there is no second label."""
    start = 0
    while (label := _LABEL.match(text, start)) and (following := _LABEL.match(text, label.end())):
        if _is_in_grid(label[1], found) or _is_in_grid(following[1], found) or re.search("[,;，、]", following[1]):
            break
        start = label.end()
    return text[start:] if start else ""


def _labelled_words(text: str, found: set[str]) -> str:
    """Return what follows a colon, if it is a list of words in the grid, or the label says that it is a list."""
    label = _LABEL.match(text)
    if not label:
        return ""
    rest = text[label.end() :]
    words = tokens([rest])
    proved = sum(word in found for word in words)
    is_proved = proved > 1 and 2 * proved > len(words)
    if found.isdisjoint(tokens([label[1]])):  # so this is no word with its clue
        is_proved = is_proved or (proved > 0 and 2 * proved >= len(words))
    is_list = is_proved and re.search(r"[,;，、]|\S  |\w\t\w", rest)
    is_announced = words and LABEL_WORD.search(label[1]) and not rest.startswith("//")
    return rest if is_list or is_announced else ""
