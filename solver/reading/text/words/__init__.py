"""Lines -> a WordList: `non_words` drops lines, and `candidates` splits the rest."""

from collections.abc import Iterable, Sequence
from itertools import islice

from solver import limits
from solver.cells import FORBIDDEN_PATTERN, check_marks
from solver.errors import PuzzleError, quoted
from solver.reading.results import WordList
from solver.reading.text.evidence import Evidence
from solver.reading.text.lines import Line, as_title, has_letters, skipped_note
from solver.reading.text.words.candidates import read_entries
from solver.reading.text.words.non_words import ANSWERS, is_prose, without_non_words

# When no word is in the grid, the list is on the first of these sides that has so many entries.
_FEWEST_ENTRIES = {"below": 1, "beside": 1, "above": 3}


def read_list(lines: Sequence[Line], evidence: Evidence) -> WordList:
    """Return the entries of these lines, their heading as the title, and notes on what was left out."""
    if not lines:
        return WordList()
    kept, title, skipped = without_non_words([line for line in lines if not line.is_comment], evidence)
    entries, notes = read_entries([line.text.strip() for line in kept], evidence)
    comments = skipped_note([line for line in lines if line.is_comment], "a comment", "routine")
    return WordList(checked(entries), title, skipped + notes + comments)


def read_around(above: list[Line], beside: list[Line], below: list[Line], evidence: Evidence) -> WordList:
    """Return the words on those sides of the grid that hold some. What stands above is otherwise the title."""
    sides = {"above": above, "beside": beside, "below": below}
    lists = {side: read_list(lines, evidence) for side, lines in sides.items()}
    chosen = _sides_with_words(lists, below, evidence) or _side_by_looks(lists)
    if "beside" in chosen and "below" not in chosen and _goes_on_below(below):
        chosen.append("below")
    listed = _together([lists[side] for side in chosen])
    title, notes = listed.title, listed.notes
    if "above" not in chosen and (heading := _heading(above)):
        title = as_title(heading.text)
        notes += skipped_note([heading], "the title", "routine")
        sides["above"] = [line for line in above if line != heading]
    for side, lines in sides.items():
        if side not in chosen:
            could_be_list = len(lists[side].words) > 1
            notes += skipped_note(lines, f"text {side} the grid", "warning" if could_be_list else "routine")
    return WordList(listed.words, title, notes)


def _sides_with_words(lists: dict[str, WordList], below: list[Line], evidence: Evidence) -> list[str]:
    """Return the sides with words of the grid. Above it that takes more, because a title may be in the grid too."""
    chosen = [side for side in ("beside", "below") if evidence.share(lists[side].words)]
    share = evidence.share(lists["above"].words)
    is_list = len(lists["above"].words) > 1 and share >= 0.5
    is_only_text = share > 0 and not chosen and not below
    return ["above", *chosen] if is_list or is_only_text else chosen


def _side_by_looks(lists: dict[str, WordList]) -> list[str]:
    """Return the one side that looks like a list, if any does."""
    for side, fewest in _FEWEST_ENTRIES.items():
        if len(lists[side].words) >= fewest:
            return [side]
    return []


def _goes_on_below(below: list[Line]) -> bool:
    """Return whether a list beside the grid is longer than the grid: the next line is indented as far."""
    return bool(below) and below[0].text[0] in "\t,; " and not below[0].gap


def _together(lists: list[WordList]) -> WordList:
    words = checked(word for listed in lists for word in listed.words)
    title = next((listed.title for listed in lists if listed.title), "")
    return WordList(words, title, tuple(note for listed in lists for note in listed.notes))


def _heading(above: list[Line]) -> Line | None:
    """Return the first of the opening lines that could be a title."""
    for line in above[:4]:
        text = as_title(line.text)
        if has_letters(text) and not is_prose(text) and not ANSWERS.match(text):
            return line
    return None


def checked(entries: Iterable[str]) -> tuple[str, ...]:
    """Return the entries without repeats, or refuse them if they pass a limit."""
    room = 2 * limits.WORDS.most  # repeats count once, but reading them must end somewhere
    listed = list(islice(entries, room + 1))
    if len(listed) > room:
        limits.WORDS.check(len(listed), "the list has at least")
    words = tuple(dict.fromkeys(listed))
    limits.WORDS.check(len(words), "the list has")
    check_marks("\n".join(words))
    if max(map(len, words), default=0) > limits.WORD_LETTERS.most:
        for word in words:
            limits.WORD_CHARACTERS.check(len(word), f"the word {quoted(word)} has")
            limits.WORD_LETTERS.check(sum(map(str.isalnum, word)), f"the word {quoted(word)} has")
    return words


def typed_word(text: str) -> str:
    """Return a single word or phrase that someone typed, checked like one from a list."""
    word = " ".join(text.split())
    if not has_letters(word) or FORBIDDEN_PATTERN.search(word):
        raise PuzzleError("type a word of letters or digits.")
    return checked([word])[0]
