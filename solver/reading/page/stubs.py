"""Keeps what the picture's edge has cut out of the list. The start of a word is found in the grid too."""

import re
from collections.abc import Sequence

from solver.reading.page.columns import Caption
from solver.reading.text.evidence import Evidence, tokens

_COMMA = re.compile("[,;]")
_BY_CHANCE = 2  # words of other text that may be in the grid


def without_stubs(captions: Sequence[Caption], evidence: Evidence) -> list[Caption]:
    """Return the captions with their cut entries as unread, unless the picture was cropped right up to its list."""
    cut = evidence.found(tokens([caption.text for caption in captions if caption.cut]))
    others = evidence.found(tokens([caption.text for caption in captions if not caption.cut]))
    if len(cut) > _BY_CHANCE > len(others):
        return list(captions)
    return [_intact_part(caption, evidence) if caption.cut else caption for caption in captions]


def _intact_part(caption: Caption, evidence: Evidence) -> Caption:
    commas = [comma.start() for comma in _COMMA.finditer(caption.text)]
    if caption.cut == "along" and evidence.found(tokens([caption.text])):  # enough of each letter shows
        return caption
    if caption.cut == "end" and commas:
        return caption.part(0, commas[-1])
    if caption.cut == "start" and commas:
        return caption.part(commas[0] + 1, len(caption.text))
    return caption._replace(text="", unsure=frozenset())
