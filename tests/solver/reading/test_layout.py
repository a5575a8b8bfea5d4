import pytest

from solver import PuzzleError, Source, read_puzzle, read_puzzles
from tests.helpers import hide, sized

FARM = ["CAT", "OXX", "WXX"]
WIDE = hide(["CAT", "COW"], 8, 8, 1)
BOTH = ("CAT", "COW")
LAYOUTS = {
    "RxC": ("3x3\nC A T\nO X X\nW X X\nCAT\nCOW", FARM, BOTH),
    "N": ("3\nCAT\nOXX\nWXX\nCAT\nCOW", FARM, BOTH),
    "R and C on a line each": ("2\n3\nCAT\nOXX\nCAT", FARM[:2], ("CAT",)),
    "words as wide as the grid": ("CAT\nOXX\nWXX\n\nCAT\nCOW", FARM, BOTH),
    "such words, touching": ("CAT\nOXX\nWXX\nCAT\nCOW\nOX", FARM, (*BOTH, "OX")),
    "such words, first": ("CAT\nCOW\n\nCAT\nOXX\nWXX", FARM, BOTH),
    "words before the size": ("CAT\nCOW\n3 3\nCAT\nOXX\nWXX", FARM, BOTH),
    "words after the size": ("3 3\nCAT, COW\n\nCAT\nOXX\nWXX", FARM, BOTH),
    "a label after the size": ("3 3\nGrid:\nCAT\nOXX\nWXX\nWords:\nCAT\nCOW", FARM, BOTH),
    "a count of words": ("C A T\nO X X\nW X X\n3\nCAT\nCOW\nEMU", FARM, (*BOTH, "EMU")),
    "blank lines between rows": ("CAT\n\nOXX\n\nWXX\n\n\nCAT\nCOW", FARM, BOTH),
    "one stray blank line": ("CAT\nOXX\n\nWXX\n\nCAT\nCOW", FARM, BOTH),
    "a rule as wide as the grid": ("CAT\nOXX\nWXX\n---\nCAT\nCOW", FARM, BOTH),
    "a drawn table": ("+-+-+-+\n|C|A|T|\n+-+-+-+\n|O|X|X|\n+-+-+-+\n|W|X|X|\n+-+-+-+\nCAT\nCOW", FARM, BOTH),
    "numbered rows and columns": ("  1 2 3\n1 C A T\n2 O X X\n3 W X X\n\nCAT\nCOW", FARM, BOTH),
    "a spreadsheet": ("Farm,,,\n,,,\n,C,A,T\n,O,X,X\n,W,X,X\n,,,\nCAT,,,\nCOW,,,", FARM, BOTH),
    "a title as wide as the grid": ("Pet\nCAT\nOXX\nWXX\n\nCAT\nCOW", FARM, BOTH),
    "a row in each cell of a spreadsheet": ('"CAT",\n"OXX",\n"WXX",\n,\nCAT,\nCOW,', FARM, BOTH),
    "lettered columns": ("  A B C\n01 C A T\n02 O X X\n03 W X X\n\nCAT\nCOW", FARM, BOTH),
    "a title in capitals, as wide as the grid": ("PET\n\nCAT\nOXX\nWXX\n\nCAT\nCOW", FARM, BOTH),
    "a letter-spaced title": ("C O A T\n\nCAT\nOXX\nWXX\n\nCAT\nCOW", FARM, BOTH),
    "JSON in one string": ('{"puzzle": "Pets", "width": 3, "grid": "CATOXXWXX"}', FARM, ()),
    "reference: titles with colons": (
        "1 3\nCAT\nSolution: X\nWORD WARS: II\nCAT",
        ["CAT"],
        ("Solution: X", "WORD WARS: II", "CAT"),
    ),
    "reference: numbered titles": ("1 3\nCAT\n1 DAY\n2 GUNS", ["CAT"], ("1 DAY", "2 GUNS")),
    "digits": ("1 2 3\n4 5 6\n\n654", ["123", "456"], ("654",)),
    "digits with a size": ("2 2\n1 2\n3 4\n13", ["12", "34"], ("13",)),
    "run-together digits": ("123\n456\n789\n\n159", ["123", "456", "789"], ("159",)),
    "dots": ("...\n.A.\nBCD\n\nAC", ["...", ".A.", "BCD"], ("AC",)),
    "hashes as cells": ("#AB\nC#D\nEFG\n\nBDG", ["#AB", "C#D", "EFG"], ("BDG",)),
    "a shape in spaces": ("    A\n  B C D\nE F   G H\n    I\n\nAC", ["  A  ", " BCD ", "EF GH", "  I  "], ("AC",)),
    "a shape in commas": (",A,\nB,,C\n,D,\nAB", [" A ", "B C", " D "], ("AB",)),
    "an answer grid": ("Solution:\nC A T\nO - -\nW - -\n\nC A T\nO X X\nW X X\n\nCAT\nCOW", FARM, BOTH),
    "an answer grid below": ("CAT\nOXX\nWXX\n\nCAT\nCOW\n\nAnswers:\nCAT\nO..\nW..", FARM, BOTH),
    "word-search-generator": (
        " WORD SEARCH\n ─────\n C A T\n O X X\n W X X\n ─────\nFind words going S, and, E:\nCAT, COW\n\n"
        "Answer Key: CAT E @ (1, 1), \nCOW S @ (1, 1)",
        FARM,
        BOTH,
    ),
    "JSON rows": ('{"Grid": ["CAT", "OXX", "WXX"], "word_list": [{"word": "CAT"}, "COW"]}', FARM, BOTH),
    "JSON cells": ('{"puzzle": [["C", ""], [null, 7]], "words": ["C7"]}', ["C ", " 7"], ("C7",)),
    "JSON in a Markdown fence": (
        'Here it is:\n```json\n{"grid": ["CAT"], "words": "CAT, AT"}\n```',
        ["CAT"],
        ("CAT", "AT"),
    ),
    "a list on the right": ("C A T    Words:\nO X X    1. CAT\nW X X    2. COW", FARM, BOTH),
    "a list on the left": ("CAT    C A T\nCOW    O X X\n       W X X", FARM, BOTH),
    "a list longer than the grid": ("C,A,T,,CAT\nO,X,X,,COW\nW,X,X,,OX\n,,,,EMU", FARM, (*BOTH, "OX", "EMU")),
    "numbered cells": ("\tC\tA\tT\t\t1\tCAT\n\tO\tX\tX\t\t2\tCOW\n\tW\tX\tX\t\t\t", FARM, BOTH),
    "a row to a cell, and a list": ("CATS,,COW\nOXEN,,OXEN\nWHEN,,", ["CATS", "OXEN", "WHEN"], ("COW", "OXEN")),
    "a list beside run-together rows": (
        "OXEN  CATS\nCOW   OXEN\n      WHEN",
        ["CATS", "OXEN", "WHEN"],
        ("OXEN", "COW"),
    ),
    "a word of two letters beside": ("C A T    OX\nO X X    CAT\nW X X", FARM, ("OX", "CAT")),
    "lettered rows": ("  1 2 3\nA C A T\nB O X X\nC W X X\n\nCAT\nCOW", FARM, BOTH),
    "a letter a line, by its words": (
        "\n".join("CATSOXENWHEN") + "\nCOW\nOXEN",
        ["CATS", "OXEN", "WHEN"],
        ("COW", "OXEN"),
    ),
    "a letter a line, as a square": ("\n".join("CATOXXWXX"), FARM, ()),
    "a letter a line, by its size": ("3 3\n" + "\n".join("CATOXXWXX") + "\nCAT", FARM, ("CAT",)),
    "all rows on one line": ("3\n3\nCATOXXWXX\nCAT", FARM, ("CAT",)),
    "rows in braces": ("{'C','A','T'},\n{'O','X','X'},\n{'W','X','X'}\n\nCAT\nCOW", FARM, BOTH),
    "a rule below the column labels": ("  A B C\n +-----\n1|C A T\n2|O X X\n3|W X X\n\nCAT\nCOW", FARM, BOTH),
    "column labels that start again": (
        "  0 1 2 3 4 5 6 7 8 9 0\n" + "".join(f"{n} {' '.join(row * 3)} Q Q\n" for n, row in enumerate(FARM)),
        [f"{row * 3}QQ" for row in FARM],
        (),
    ),
    "numbered run-together rows": (
        "".join(f"{n}. {row}\n" for n, row in enumerate(WIDE, 1)) + "\nCAT\nCOW",
        WIDE,
        BOTH,
    ),
    "a letter-spaced title as wide as the grid": ("P E T\n\nC A T\nO X X\nW X X\n\nCAT\nCOW", FARM, BOTH),
    "places below an answer grid": (
        "CAT\nOXX\nWXX\n\nCAT\nCOW\n\nCAT\nO..\nW..\n\nCAT 1 1 east\nCOW 1 1 south",
        FARM,
        BOTH,
    ),
    "loose letters in cells": ("C,A,T\nO,X,X\nW,X,X\n\nCAT\nCOW\n\nC,A,T\n\nO,,", FARM, BOTH),
    "a shape drawn in spaces": ("  C\n BAD\nXYTZW\n E F\n\nCAT", ["  C  ", " BAD ", "XYTZW", " E F "], ("CAT",)),
    "a hole drawn in spaces": ("CATS\nO  N\nWHEN\n\nCOW", ["CATS", "O  N", "WHEN"], ("COW",)),
    "a heading in another language": ("CAT\nOXX\nWXX\n\n---PALAVRAS CHAVE----\nCAT\nCOW", FARM, BOTH),
    "a plain heading and a footer": ("CAT\nOXX\nWXX\n\nTiere am Hof\n\nCAT\nCOW\n\nViel Spaß", FARM, BOTH),
    "a missing word as wide as a row": ("QZHERON\nXVOTTER\nWALRUS\nHERON", ["QZHERON", "XVOTTER"], ("WALRUS", "HERON")),
    "reference: a word as wide as the grid": ("2 3\nCAT\nOXX\nWXX", FARM[:2], ("WXX",)),
    "reference: a phrase stays whole": ("3 3\nCAT\nOXX\nWXX\nCAT\nCOW, YAK", FARM, ("CAT", "COW, YAK")),
    "reference: prose stays": ("1 3\nCAT\nWORDS\nSOLUTION\n1. FC", ["CAT"], ("WORDS", "SOLUTION", "1. FC")),
}
REFUSALS = {
    "3 4\nABCD\nEFG\nIJKL": "line 3: this row has 3 cells, but the size on line 1 says 3 rows of 4",
    "2 3\nCAT\nDO\n\nEMU\nYAK": "line 3: this row has 2 cells",
    "5 4\nABCD\nEFGH": "line 3: .* ends after 2 rows",
    "3 2\nABC\nDEF": "rows comes first",
    "3\nABCD\nEFGH\nIJKL": "line 2",
    "2 5\nA B C\nD E F": "line 2: this row has 3 cells",
    "2 3\nA B C\nD E F\nG H I": "line 4: .* one row more",
    "2 3\nABC\nDEF\nGHI": "line 4: .* one row more",
    "3 3\nA B C\nD E F\nHORSE": "line 4: .* not a row",
    "2x3\nABC\nDEF\nGHI": "line 4: .* one row more",
    "4x3\nABC\nDEF\nGHI\n\nEMU\nYAK": "line 6: .* ends after 3 rows",
    "A,B,C,ok\nD,E,F,ok": '"ok" stands where',
    "ABCD   CAT\nEFGH\nIJKL": "line 1: words beside the grid",
    "ABCDE\nFGHIJ\nKLMNO\nPQRST\nUVW\nAFK\nGHI": "line 5: this row has 3",
    "QZHERON\nXVOTTER\nKJQZXWV\nVQJXZK\nHERON\nOTTER": "line 4: this row has 6",
    "VQJXZK\nQZHERON\nXVOTTER\nKJQZXWV\n\nHERON\nOTTER": "line 1: this row has 6",
    "A,B,C,D\nE,FG,H\nJ,K,L,M": 'line 2: "FG" stands where',
    "A,B,C,D,E\nE,FOG,H,I,J\nJ,K,L,M,N": 'line 2: "FOG" stands where',
    "\n".join("QWERTYUIOPKL"): "12 letters stand one on each line",
    '{"grid": "ABCD"}': 'give its "width"',
    "0 0": "at least one row",
    "5000 5000\nAB": "25,000,000 cells; the limit is 16,000,000",
    "ABCD\nFGHIJ\nKLMNO\nPQRST": "line 1: this row has 4",
    "ABCDE\nFGHIJ\nKLMN\nPQRST\nUVWXY": "line 3: this row has 4",
    "ABCDEFGH\nIJKLMNOP\nQRS": "line 3: this row has 3",
    "A B C\nD E\nF G H": "line 2: this row has 2",
    "A,B,C\nD,E\nF,G,H": "line 2: this row has 2",
    "A B C\nD EF\nG H I\nJ K L": 'line 2: "EF" stands where',
    "Dear all,\nthis is a letter.": "no grid was found",
    '{"grid": ["AB", "C"]}': "row 2 of the JSON grid has 1 cell",
    '{"grid": [["ABCDE"]]}': '"ABCDE" where one letter belongs',
    '{"grid": ["AB"],\n"words": [}': "line 2: the JSON is damaged",
    '{"rows": 2, "grid": ["AB"]}': '"rows" is 2',
    '{"name": "AB"}': "has no grid",
    "[" * 100_000: "nested too deeply",
}


@pytest.mark.parametrize(("text", "rows", "words"), LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(text, rows, words):
    puzzle = read_puzzle(text)
    assert (list(puzzle.grid.lines()), puzzle.words) == (rows, words)


@pytest.mark.parametrize(("text", "message"), REFUSALS.items(), ids=[text[:30] for text in REFUSALS])
def test_refusals(text, message):
    with pytest.raises(PuzzleError, match=f"(?s)^grid.txt.*{message}"):
        read_puzzle(Source("grid.txt", text.encode()), "AB\nZZ")


@pytest.mark.parametrize(
    "text",
    [
        "** Farm life **\n\nCAT\nOXX\nWXX",
        "# Farm life\n3 3\nCAT\nOXX\nWXX",
        "Farm life\n\nCAT\nCOW\n\nC A T\nO X X\nW X X",
    ],
)
def test_a_title(text):
    assert read_puzzle(text).title == "Farm life"


def test_what_is_assumed_or_skipped_is_noted():
    notes = " ".join(read_puzzle("Farm\n\nCAT\nOXX\nWXX\n\nWords: CAT, COW\nAnswer key: CAT E 1 1").notes)
    for part in ("lines 3 to 5 as 3 rows of 3", '"Farm"', '"Words:"', "answer key on line 8", "split at commas"):
        assert part in notes


def test_a_separate_list_replaces_the_words_with_a_note():
    puzzle = read_puzzle("1 3\nCAT\nCAT\nAT", "TA")
    assert (puzzle.words, puzzle.notes) == (("TA",), ("The separate word list replaces the 2 words in the puzzle.",))


@pytest.mark.parametrize("grid", ["3 3\nCAT\nOXX\nWXX", "CAT\nOXX\nWXX", "C,A,T\nO,X,X\nW,X,X"])
@pytest.mark.parametrize("words", ["CAT\nCOW", "CAT, COW"])
def test_files_in_the_wrong_order_are_swapped(grid, words):
    puzzle = read_puzzle(words, grid)
    assert (list(puzzle.grid.lines()), puzzle.words) == (FARM, BOTH)
    assert "swapped" in puzzle.notes[0]


def test_a_damaged_grid_is_not_swapped():
    with pytest.raises(PuzzleError, match="line 3"):
        read_puzzle("3 3\nCAT\nOX\nWXX", "CAT\nCOW")


@pytest.mark.parametrize("grid", ["4 5\nSPOON\nLADLE\nPAN\nKNIFE", "S P O O N\nL A D L E\nP A N\nK N I F E"])
def test_of_swapped_files_the_damaged_grid_is_blamed(grid):
    with pytest.raises(PuzzleError, match=r"^grid\.txt, line \d: this row has 3"):
        read_puzzle(Source("list.txt", b"spoon\nladle\noven\nknife"), Source("grid.txt", grid.encode()))


def test_a_lone_empty_cell_is_noted():
    assert "row 2, column 3" in read_puzzle("C,A,T\nO,X,\nW,X,X", "CAT").notes[1]


@pytest.mark.parametrize(
    "write",
    [
        lambda title, rows, words: f"# {title}\n{sized(rows)}" + "\n".join(words),
        lambda title, rows, words: "\n".join([title, "", *rows, "", *words, ""]),
        lambda title, rows, words: "\n".join([title, *map(" ".join, rows), *words]),
        lambda title, rows, words: "\n".join([title, "", ", ".join(words), "", "8x9", *map(",".join, rows), ""]),
    ],
    ids=["reference", "blank lines", "no blank lines", "lists first"],
)
def test_several_puzzles_keep_their_own_titles_and_lists(write):
    lists = {
        "River": ("OTTER", "HERON", "PIKE"),
        "Farm": ("GOAT", "TRACTOR", "BARN"),
        "Sky": ("COMET", "MOON", "ORBIT"),
    }
    puzzles = [(title, hide(words, 8, 9, len(title)), (*words, "WALRUS")) for title, words in lists.items()]
    text = "\n".join(write(*puzzle) for puzzle in puzzles)
    assert [(one.title, list(one.grid.lines()), one.words) for one in read_puzzles(text)] == puzzles
    assert "holds 3 puzzles" in read_puzzle(text).notes[0]
