"""What the network tells apart. A change here needs new weights."""

import string

BLANK = " "  # paper, a rule, a drawing, or print of another size
COVERED = "covered"
UNKNOWN = "unknown"  # a symbol, or a letter of another script

ACCENTED = "ÀÁÂÃÄÅĄĂÇĆČĎÈÉÊËĘĚĞÌÍÎÏŁÑŃŇÒÓÔÕÖØŐŘŚŞŠȘȚŤÙÚÛÜŮŰÝŹŻŽÆŒ"
PAIRS = ("IJ", "CH", "LL", "RR", "QU")
GREEK = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"
RUSSIAN = "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
OTHER_CYRILLIC = "ЁЄІЇҐЎЈЉЊЋЂЏ"
HEBREW = "אבגדהוזחטיכלמנסעפצקרשת"


def _small(letters: str | tuple[str, ...]) -> list[str]:
    return [letter.lower() for letter in letters]


# Each alphabet's usual letters, and its rare ones.
ALPHABETS: dict[str, tuple[list[str], list[str]]] = {
    "Latin capitals": ([*string.ascii_uppercase], [*ACCENTED, *PAIRS, "Qu", "İ", "ẞ"]),
    "Latin small": ([*string.ascii_lowercase], [*_small(ACCENTED), *_small(PAIRS), "ı", "ß"]),
    "digits": ([*string.digits], []),
    "Greek capitals": ([*GREEK], []),
    "Greek small": (_small(GREEK), [*"ςάέήίόύώ"]),
    "Cyrillic capitals": ([*RUSSIAN], [*OTHER_CYRILLIC]),
    "Cyrillic small": (_small(RUSSIAN), _small(OTHER_CYRILLIC)),
    "Hebrew": ([*HEBREW], [*"ךםןףץ"]),
}
NO_LETTERS = (BLANK, COVERED, UNKNOWN)
SIGNS = [*NO_LETTERS, *(letter for usual, rare in ALPHABETS.values() for letter in (*usual, *rare))]
