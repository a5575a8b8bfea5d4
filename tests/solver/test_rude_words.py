"""What a check, a new grid, a mending and the dictionaries do about rude words.

The samples here are written apart from the product's lists, and grids are searched by brute force.
"""

import random
import unicodedata

import pytest

from solver import Options, Puzzle, read_puzzle, solve
from solver.grid import Grid
from solver.making import make, mend
from tests.helpers import hide, rays, sized, solved

# For each language, a class's list whose letters make the other words likely.
SAMPLES = {
    "en": ("exercise sixth extra seven next kitten skunk puzzle waffle", "sex kkk wtf fuk nazi paki jap wog yid fag"),
    "es": ("vaca cerdo oveja caballo conejo pato cabra toro tractor", "caca teta puta culo pene pis coño mierda"),
    "fr": ("canard cochon lapin poule chèvre coq lune nuage école", "con cul pute merde zob chier pédé"),
    "de": ("Schule Ruhe Uhr Haus Schere Heft Tasche Lehrer Rasen", "hure arsch fick nutte scheiße neger"),
    "nl": ("kat koe stal tuin kuiken ezel klok uil sloot", "kut lul slet hoer pik kak tiet"),
    "it": ("gatto cane mucca gallo zucca pizza fico foglia lago", "cazzo culo figa merda tette frocio"),
    "pt": ("gato porco cabra pato cavalo burro fada dado peru", "porra puta foda bunda cona viado"),
    "ru": ("ухо йод чай муха блин зебра кукла рука суп", "хуй бля сука хер жопа пизда"),
    "he": ("חתול ארנב זאב תרנגול סוס קוף ים חמור נמר", "זין חרא סקס זונה קקי"),
}
_FINALS = str.maketrans("ךםןףץ", "כמנפצ")


def plain(text):
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", text.casefold()))).translate(_FINALS)


def spelt(grid, words):
    starts = "".join(f"\n{plain(text)}" for *_, text in rays(list(grid.lines())))
    return {word for word in words if f"\n{plain(word)}" in starts}


def rude_in(rows, language="en"):
    faults = solved(sized([row.ljust(12, "-") for row in rows]), "absent", language=language).faults
    return {fault.word: fault.is_mild for fault in faults if fault.kind == "rude"}


@pytest.mark.parametrize("language", SAMPLES)
def test_a_new_grid_spells_none_of_any_language(language):
    words = tuple(SAMPLES[language][0].split())
    unwanted = [word for _, rude in SAMPLES.values() for word in rude.split()]
    unwanted = [word for word in unwanted if not any(plain(word) in plain(own + " " + own[::-1]) for own in words)]
    for seed in range(15):
        grid = make(words, ["easy", "medium", "hard"][seed % 3], seed=seed).grid
        assert spelt(grid, unwanted) == set()


@pytest.mark.parametrize("language", ["en", "es", "fr", "de", "nl", "it", "pt"])
def test_a_check_reports_the_chosen_language_and_english_as_serious(language):
    for word in [*SAMPLES[language][1].split(), "sex"]:
        assert rude_in([plain(word).upper()], language).get(plain(word)) is False


@pytest.mark.parametrize(
    ("row", "reported"),
    [
        ("PUTA", True),
        ("ХУЙ", True),
        ("זונה", True),
        ("PÚTÄ", True),
        ("KUT", False),
        ("BITE", False),
        ("HELL", False),
        ("JEWS", False),
        ("NIKE", False),
    ],
)
def test_other_languages_words_are_reported_if_long_and_not_english(row, reported):
    assert (row.lower() in rude_in([row])) == reported


def test_a_finding_says_in_which_language_it_is_rude():
    (fault,) = solved("1 5\nKLOOT").faults
    assert fault.complaint == "is a rude word in Dutch"


@pytest.mark.parametrize(
    ("words", "language", "rude"),
    [
        ("rojo verde azul negro amarillo", "es", []),
        ("rojo verde azul negro amarillo", "en", []),
        ("red green blue negro yellow", "en", ["negro"]),
        ("red green blue negro yellow", "es", ["negro"]),
        ("black negro red rojo blue azul green verde", "en", []),
        ("chemise salopette jupe", "fr", []),
        ("año mes día cono semana", "es", []),
        ("perro gato caballo puta fuck", "en", ["puta", "fuck"]),
        ("dünn dick groß klein", "de", []),
        ("dünn dick groß klein", "en", []),
        ("Moby-Dick Homo-sapiens fossil", "en", []),
        ("bite chew swallow con", "fr", []),
        ("matin douche retard école", "fr", []),
        ("кошка собака сука", "en", ["сука"]),
    ],
)
def test_an_entry_is_rude_only_by_its_own_language(words, language, rude):
    faults = solve(Puzzle(Grid(["Q"]), tuple(words.split())), Options(language=language)).faults
    assert [fault.word for fault in faults if fault.kind == "rude entry"] == rude


@pytest.mark.parametrize(
    ("language", "rude", "harmless"),
    [
        ("en", "sexy nazis whores", "sextant"),
        ("es", "mierda maricón puta", "negro"),
        ("fr", "merde connards salope", "douche"),
        ("de", "arschloch scheiße hure", "dick"),
        ("nl", "hoer klootzak neuken", "huren"),
        ("it", "cazzo stronzo puttana", "nazione"),
        ("pt", "caralho porra merda", "anos"),
    ],
)
def test_no_dictionary_shows_a_rude_word(language, rude, harmless):
    row = "-".join(map(plain, [*rude.split(), harmless]))
    found = solved(f"1 {len(row)}\n{row}", language=language).words
    assert harmless in found and set(found).isdisjoint(rude.split())


@pytest.mark.parametrize("seed", range(12))
def test_a_mending_adds_none_even_in_a_full_grid(seed):
    words = [word for word in SAMPLES["nl"][0].split() + SAMPLES["fr"][0].split() if word.isascii()]
    puzzle = read_puzzle(sized(hide(random.Random(seed).sample(words, 4), 7, 7, seed)), "\n".join(words))
    after, unwanted = mend(puzzle, Options()), "kut lul pik kak con cul pis zob sex".split()  # noqa: SIM905
    assert after.as_shown.mended and spelt(after.grid, unwanted) <= spelt(puzzle.grid, unwanted)


@pytest.mark.parametrize(("language", "changes"), [("en", 0), ("nl", 1)])
def test_a_mending_removes_only_what_the_check_reports(language, changes):
    assert len(mend(read_puzzle("2 4\nOWLQ\nKUTZ\nowl"), Options(language=language)).as_shown.mended) == changes


def test_a_mending_names_no_rude_word_that_only_its_own_letters_would_have_spelt():
    notes = " ".join(mend(read_puzzle("3 5\nZZZSZ\nTIGQR\nZZZXZ\ntiger")).notes)
    assert "keep the new letters from spelling a rude word" in notes and "break up" not in notes
