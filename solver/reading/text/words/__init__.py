"""Lines -> a WordList: `non_words` drops lines, and `candidates` splits the rest."""

from collections.abc import Iterable, Sequence
from itertools import islice

from solver import limits
from solver.cells import CONTROL, check_marks
from solver.errors import PuzzleError, quoted
from solver.notes import Routine
from solver.reading.results import WordList
from solver.reading.text.evidence import Evidence
from solver.reading.text.lines import Line, as_title, has_letters, skipped_note
from solver.reading.text.words.candidates import read_entries
from solver.reading.text.words.non_words import ANSWERS, is_prose, without_non_words


def read_list(lines: Sequence[Line], evidence: Evidence) -> WordList:
    kept, title, skipped = without_non_words([line for line in lines if not line.is_comment], evidence)
    entries, notes = read_entries([line.text.strip() for line in kept], evidence)
    comments = skipped_note([line for line in lines if line.is_comment], "a comment", Routine)
    return WordList(checked(entries), title, skipped + notes + comments)


def read_around(above: list[Line], beside: list[Line], below: list[Line], evidence: Evidence) -> WordList:
    """Return the words on those sides of the grid that hold some. What stands above is otherwise the title."""
    sides = {"above": above, "beside": beside, "below": below}
    lists = {side: read_list(lines, evidence) for side, lines in sides.items()}
    shares = {side: evidence.share(listed.words) for side, listed in lists.items()}
    chosen = [side for side in ("beside", "below") if shares[side]]
    if (len(lists["above"].words) > 1 and shares["above"] >= 0.5) or (shares["above"] and not chosen and not below):
        chosen.insert(0, "above")
    if not chosen:  # only looks are left to go by
        chosen = [side for side in ("below", "beside", "above") if len(lists[side].words) > 2 * (side == "above")][:1]
    if "beside" in chosen and "below" not in chosen and below and below[0].text[0] in "\t,; " and not below[0].gap:
        chosen.append("below")  # the list is longer than the grid

    words = checked(word for side in chosen for word in lists[side].words)
    notes = tuple(note for side in chosen for note in lists[side].notes)
    title = next(filter(None, (lists[side].title for side in chosen)), "")
    if "above" not in chosen:
        texts = ((line, as_title(line.text)) for line in above[:4])
        heading = [line for line, text in texts if has_letters(text) and not (is_prose(text) or ANSWERS.match(text))][
            :1
        ]
        title = as_title(heading[0].text) if heading else title
        sides["above"] = [line for line in above if line not in heading]
        notes += skipped_note(heading, "the title", Routine)
    for side in sides.keys() - chosen:
        notes += skipped_note(sides[side], f"text {side} the grid", str if lists[side].words[1:] else Routine)
    return WordList(words, title, notes)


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
    if not has_letters(word) or CONTROL.search(word):
        raise PuzzleError("type a word of letters or digits.")
    return checked([word])[0]
