"""What texts look like, where the grid cannot tell what they are."""

from collections.abc import Sequence

_WORDS_IN_A_SENTENCE = 4


def are_clues(texts: Sequence[str]) -> bool:
    """Return whether most of the texts are sentences."""
    sentences = [text for text in texts if len(text.split()) >= _WORDS_IN_A_SENTENCE]
    return 2 * len(sentences) > len(texts)
