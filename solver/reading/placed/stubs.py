"""Keeps what the picture's edge has cut out of the list. The start of a word is found in the grid too."""

import re
from collections.abc import Sequence
from statistics import median

from solver.reading.evidence import Evidence, tokens
from solver.reading.placed.columns import Caption, columns_of

_COMMA = re.compile("[,;]")


def without_stubs(captions: Sequence[Caption], evidence: Evidence) -> list[Caption]:
    """Return the captions with their cut entries as unread, unless those seem only to touch the edge."""
    whole = evidence.found(tokens([caption.text for caption in captions if not caption.cut]))
    usual_length = median(map(len, whole)) if whole else 0
    spared = set[Caption]()
    for column in columns_of(captions):
        texts = [caption.text for caption in column if caption.cut]
        if evidence.holds_most(texts) and median(map(len, texts)) > max(2, usual_length - 1):
            spared.update(column)
    return [_intact_part(each, evidence) if each.cut and each not in spared else each for each in captions]


def _intact_part(caption: Caption, evidence: Evidence) -> Caption:
    commas = [comma.start() for comma in _COMMA.finditer(caption.text)]
    if caption.cut == "along" and evidence.found(tokens([caption.text])):  # enough of each letter shows
        return caption
    if caption.cut == "end" and commas:
        return caption.part(0, commas[-1])
    if caption.cut == "start" and commas:
        return caption.part(commas[0] + 1, len(caption.text))
    return caption._replace(text="", unsure=frozenset())
