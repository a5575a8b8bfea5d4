"""A text as a CSV field that a spreadsheet opens unchanged. What it reads as a value depends on its language."""

import re
import unicodedata
from functools import cache

# In the dictionaries' languages. Short forms that are everyday English words, as in "Set 1", are left out.
_MONTHS = """
    january jan enero ene janvier janv januar januari gennaio janeiro
    february feb febrero février févr februar februari febbraio fevereiro fev
    march mar marzo mars märz mär mrz maart mrt março
    april apr abril abr avril avr aprile
    may mayo mai mei maggio maio
    june jun junio juin juni giugno giu junho
    july jul julio juillet juil juli luglio julho
    august aug agosto août augustus
    september sep sept septiembre septembre settembre setembro
    october oct octubre octobre oktober okt ottobre ott outubro
    november nov noviembre novembre novembro
    december dec diciembre dic décembre déc dezember dez dicembre dezembro
"""
_TRUTH_VALUES = "true false verdadero falso vrai faux wahr falsch waar onwaar vero verdadeiro истина ложь"
_MONTH = f"(?:{'|'.join(_MONTHS.split())})(?![^\\W\\d])"
# Numbers, percentages, money, dates and times have a digit, and nothing but these.
_PART_OF_VALUE = rf"""
    [\d\s.,:/'’()%+\-−年月日時时分秒]
    | [$¢£¥฿₠-⃀円] | ^(?:r|us)\$ | \b(?:chf|kr|zł)\b
    | (?<=[\d.,])e(?=[+-]?\d)                             # 1e5
    | (?:\bde\ )?{_MONTH}(?:\ de\b)?                      # 5 de marzo de 2024
    | ^(?:mon|tues|wednes|thurs|fri|satur|sun)day,?\ (?=(?:\d+\ )?{_MONTH})
    | (?<=-\d\d)t(?=\d\d:)                                # 2024-03-05T10:30
    | (?<=[\d\ ])[ap]\.?m\b | (?<=\d\ )[ap]$              # 5pm, 5 p
"""
_CHANGED = rf"""
    [\s\u200b-\u200f\u2060\ufeff]*+
    (?:
        [=+\-−@'].*                                       # a formula, or the guard itself, which would be dropped
        | {"|".join(_TRUTH_VALUES.split())}
        | \#(?:n/[abd]|nv|[¡¿]?[\w/]+[!?])                # an error value
        | (?=.*\d)(?:{_PART_OF_VALUE})++
    )
"""


@cache
def _changed() -> re.Pattern[str]:
    """Compiled when first needed, to keep the command's start quick."""
    return re.compile(_CHANGED, re.VERBOSE | re.DOTALL)


def csv_text(text: str) -> str:
    """Return the field, with a ' in front if a spreadsheet would take it for anything but text."""
    if _changed().fullmatch(unicodedata.normalize("NFKC", text).lower().strip()):  # full-width signs count too
        text = f"'{text}"
    # Semicolons and tabs are quoted too: some spreadsheets split on them.
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', text) else text
