"""Lines with their roles -> a word list, with its title and what is left out."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from solver import limits
from solver.cells import FORBIDDEN_PATTERN, check_marks
from solver.errors import PuzzleError, quoted
from solver.model import first_pieces
from solver.notes import Note, routine
from solver.reading.assemble.candidates import read_entries
from solver.reading.assemble.left_out import classify_leftovers, plain, title_as_word
from solver.reading.assemble.roles import Roles
from solver.reading.assemble.title import as_title
from solver.reading.evidence import Evidence
from solver.reading.lines import has_letters, skipped_note, span
from solver.reading.results import WordList


def word_list(roles: Roles, evidence: Evidence) -> WordList:
    """Return the entries of the listed lines, with the title and what was left out."""
    entries = read_entries([line.text.strip() for line in roles.listed], evidence, roles.has_columns)
    listed = list_of(entries.words)
    unused = [(line.text, is_alike) for line, is_alike in roles.others.items()]
    unused += [(rest, False) for rest in entries.rests]
    pieces = classify_leftovers(unused, listed.words, evidence)
    pieces += plain([*roles.labels, *roles.answers, *roles.comments])
    title = as_title(" ".join(line.text for line in roles.title))
    if roles.title and not roles.is_title_sure:
        pieces += title_as_word(title, listed.words, evidence)
    return listed._replace(
        title=title,
        notes=(*entries.notes, *_skipped_notes(roles)),
        left_out=first_pieces(pieces),
        has_clues=roles.has_clues,
        lines=roles.listed,
    )


def _skipped_notes(roles: Roles) -> list[Note]:
    worded = [line for line in (*roles.labels, *roles.others) if has_letters(line.text)]
    unused = sorted(worded, key=lambda line: line.position)
    notes = [
        *skipped_note(roles.title, "the title", "routine"),
        *skipped_note(unused, "no part of the list", "routine"),
    ]
    if roles.answers:
        notes.append(routine(f"Skipped the answer key on {span(roles.answers)}."))
    return [*notes, *skipped_note(roles.comments, "a comment", "routine")]


def unique_words(entries: Iterable[str]) -> tuple[str, ...]:
    return list_of(entries).words


def list_of(entries: Iterable[str]) -> WordList:
    """Return a list that has each entry once, or refuse the entries if they pass a limit."""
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
    return WordList(words, twice=repeated(listed) if len(words) < len(listed) else ())


def repeated(entries: Iterable[str]) -> tuple[str, ...]:
    """Return the first few entries that occur more than once."""
    again = (entry for entry, count in Counter(entries).items() if count > 1)
    return tuple(islice(again, limits.LISTED_FINDINGS.most))


def typed_word(text: str) -> str:
    """Return a single word or phrase that someone typed, checked like one from a list."""
    word = " ".join(text.split())
    if not has_letters(word) or FORBIDDEN_PATTERN.search(word):
        raise PuzzleError("type a word of letters or digits.")
    return unique_words([word])[0]
