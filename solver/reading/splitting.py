"""Word list, step 2: takes off numbers and bullets, and decides from the whole list how its lines split."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from solver.reading.evidence import SAMPLE, Evidence, sample

_BULLETS = "•◦▪‣·□☐☑✓✔○●■►"
_MARKER = re.compile(rf"\(?\d{{1,7}}[.):](?!\d)|[{_BULLETS}*+>–—-]|\[[ xX]?\]|_+ ")
_INNER_MARKER = re.compile(rf"(?<=\s)(?:\(?\d{{1,7}}[.)] |[{_BULLETS}]|\[[ xX]?\])")
_BARE_NUMBER = re.compile(r"(\d{1,7})[\s,;]++(?:- )?")


class Split(NamedTuple):
    how: str
    entry: re.Pattern[str]
    least_proof: int  # how many of the parts must be in the grid to overrule a reference file
    usual_parts: float  # with this many parts a line, the split is made even if nothing is found

    def parts(self, text: str) -> Iterator[str]:
        parts = (match[0].strip() for match in self.entry.finditer(text))
        return filter(None, (p[1:-1].replace('""', '"').strip() if p[:1] == p[-1:] == '"' else p for p in parts))


def _delimited(how: str, mark: str) -> Split:
    return Split(how, re.compile(rf'\s*+"(?:[^"]|""){{0,2000}}+"\s*+(?={mark}|$)|[^{mark}]+'), 3, 3)


# From the widest separator to the narrowest, so that `ALL OF ME` survives in a list with commas.
_SPLITS = [
    Split("into columns", re.compile(r"\S+(?: \S+)*+"), 3, 1.5),
    _delimited("at semicolons", ";"),
    _delimited("at commas", ","),
    Split("at bars or slashes", re.compile(r"[^|/]+"), 3, 3),
    Split("at spaces", re.compile(r"\S+"), 6, 12),
]
_CLUE = re.compile(r"([^:=(,;\t]{1,99}?)(?:\s*+[:=(\t]|\s[-–—]\s|[,;]\s*+\(?\d)")


def drop_markers(texts: list[str], evidence: Evidence, strict: bool) -> tuple[list[str], tuple[str, ...]]:
    """Return the texts without list numbers or bullets, if most of them have one."""
    tried = sample(texts)
    numbers = [match and match[1] for match in map(_BARE_NUMBER.match, texts[:SAMPLE])]
    counts_up = len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))]
    marker = _BARE_NUMBER if counts_up else _MARKER
    marked = [text for text in tried if marker.match(text)]
    if not marked or len(marked) < (max(2, len(tried)) if strict else len(tried) / 2):
        return texts, ()
    if 2 * evidence.share([text for text in marked if text[0].isdigit()]) > 1:  # the numbers are part of the words
        return texts, ()
    bare = (text[match.end() :] if (match := marker.match(text)) else text for text in texts)
    entries = [part.strip(" \t,;") for text in bare for part in _INNER_MARKER.split(text)]
    return list(filter(None, entries)), ("The numbers or bullets in the word list were left out.",)


def drop_clues(texts: list[str], evidence: Evidence) -> tuple[list[str], tuple[str, ...]]:
    """Return the first part of each `WORD: clue` line, if it is those parts that are in the grid."""
    tried = sample(texts)
    clues = [match for match in map(_CLUE.match, tried) if match]
    if len(clues) < max(2, 0.7 * len(tried)):
        return texts, ()
    heads, tails = [clue[1] for clue in clues], [clue.string[clue.end() :].split("\t")[0] for clue in clues]
    found = evidence.found([*heads, *tails, *tried])
    in_heads, in_tails, whole = (sum(text in found for text in texts) for texts in (heads, tails, tried))
    if 2 * in_heads < len(clues) or 2 * max(in_tails, whole) > in_heads:
        return texts, ()
    entries = [match[1].strip() if (match := _CLUE.match(text)) else text for text in texts]
    return entries, ("What follows each word in the list was taken for a clue or an answer and left out.",)


def split_entries(texts: list[str], evidence: Evidence, strict: bool) -> tuple[Iterator[str], tuple[str, ...]]:
    """Return the entries, and notes on how the lines were split or might have been."""
    tried, entries, notes = list(sample(texts)), iter(texts), list[str]()
    for split in _SPLITS:
        parted = {text: parts for text in tried if len(parts := list(islice(split.parts(text), SAMPLE))) > 1}
        if not parted:
            continue
        found = evidence.found([*parted, *(part for parts in parted.values() for part in parts)])
        verdict = _verdict(split, parted, found, len(tried), strict)
        if verdict == "split":
            entries = _apply(split, entries, found)
            tried = list(sample(list(islice(_apply(split, iter(tried), found), SAMPLE**2))))
            notes.append(f"The word list was split {split.how}.")
        elif verdict == "unsure":
            notes.append(
                f"Some entries could also be split {split.how}, and were kept whole. "
                "If they hold several words each, put one word on a line."
            )
    return entries, tuple(notes)


def _verdict(split: Split, parted: dict[str, list[str]], found: set[str], count: int, strict: bool) -> str:
    """Return 'split', 'keep' or 'unsure'. The parts of a phrase that is in the grid prove nothing."""
    phrases = [text for text in parted if text in found]
    parts = [part for text, parts in parted.items() if text not in found for part in parts]
    # Very short parts are in most grids by chance, so they count only if nothing else does.
    telling = [part for part in parts if len(part) > 2] or parts
    proof = sum(part in found for part in telling)
    is_the_rule = len(parts) >= count - len(parted) + len(phrases)
    if is_the_rule and 2 * proof >= len(telling) and proof > 2 * len(phrases) and proof >= min(2, len(parts) - 1):
        return "split" if not strict or (proof >= split.least_proof and not phrases) else "unsure"
    if strict or phrases:
        return "keep"
    if len(parts) >= split.usual_parts * count:
        return "split"
    return "unsure" if len(parted) * 2 > count else "keep"


def _apply(split: Split, texts: Iterator[str], phrases: set[str]) -> Iterator[str]:
    for text in texts:
        yield from [text] if text in phrases and split is not _SPLITS[0] else split.parts(text)
