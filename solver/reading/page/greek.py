"""The recogniser calls a Greek letter Latin wherever the two look alike."""

CAPITALS = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"
GREEK_ONLY = "ΓΔΘΛΞΠΣΦΨΩ"
LATIN_ONLY = "CDGJLQRSUVW"
_LOOK_ALIKES = str.maketrans("ABEZHIKMNOPTYXF|l10aiknopuvxy∆△∧∏∑", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧΓΙΙΙΟαικηορυνχγΔΔΛΠΣ")


def in_greek(text: str) -> str:
    """Return the text with Greek letters for all that look like them."""
    return text.translate(_LOOK_ALIKES)
