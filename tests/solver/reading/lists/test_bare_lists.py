"""Files from which new grids are to be made."""

import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.styles import Font

from solver import PuzzleError
from solver.reading import Request, WordList, as_source, list_in, lists_in_text, lists_text, read_whole, readable


def lists_of(data):
    whole = read_whole(Request(as_source(data), may_be_list=True))
    return whole.lists or list(map(list_in, readable(whole).values()))


def titled(data):
    return {listed.title: list(listed.words) for listed in lists_of(data)}


def workbook(sheets, bold_rows=0):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in list(sheet.rows)[:bold_rows] for cell in row):
            cell.font = Font(bold=True)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("text", "words", "title"),
    [
        ("cat", "cat", ""),
        ("CAT\nDOG\nPIG\nCOW", "CAT DOG PIG COW", ""),
        ("lion\nbear\nwolf\ndeer\nox", "lion bear wolf deer ox", ""),
        ("кошка\nмышка\nбелка\nлиска\nзайка", "кошка мышка белка лиска зайка", ""),
        ("cat, dog, horse, pig", "cat dog horse pig", ""),
        ("On the farm\n\ncow\nsheep\nhorse", "cow sheep horse", "On the farm"),
        ("# Birds\nowl\nheron", "owl heron", "Birds"),
        ("Spelling words:\n1. because\n2. friend\n3. people", "because friend people", ""),
        ("he\nshe\nwe\nme\nbe", "he she we me be", ""),
        ("door\n\nfloor\npoor\nbecause", "door floor poor because", ""),
        ("Animals\ncat, dog, horse, rabbit", "cat dog horse rabbit", "Animals"),
        ("cat, dog, horse\npig\nrabbit, hamster", "cat dog horse pig rabbit hamster", ""),
        ("Year 2 spellings\n1. door\n2. floor\n3. because", "door floor because", "Year 2 spellings"),
        ("Autumn Words\nleaf\nconker\nacorn", "leaf conker acorn", "Autumn Words"),
        ("Mercury\nVenus\nEarth\nJupiter", "Mercury Venus Earth Jupiter", ""),
        ("Week 3:\ndoor\nfloor\n\nGroup 2:\nbecause", "door floor because", "Week 3"),
        ("Minibeasts: ant, ladybird, snail and slug", "ant ladybird snail slug", ""),
        ("chien - dog\noiseau (bird)\nlapin = rabbit", "chien oiseau lapin", ""),
        ("red orange yellow green blue", "red orange yellow green blue", ""),
        ("No.\tWord\tMeaning\n1\tdelta\ta river's mouth\n2\tmeander\ta bend", "delta meander", ""),
        ("noun, word, verb, comma", "noun word verb comma", ""),
        ("word,clue\ncat,it purrs\nhorse,it neighs", "cat horse", ""),
        ('word,clue\ncat,"it purrs, softly"\nhorse,it neighs', "cat horse", ""),
        ("Spellings,,\n\ncat,,\nhorse,,", "cat horse", "Spellings"),
        ("clue;word\nit purrs, softly;cat\nit neighs;horse", "cat horse", ""),
        ("| Word | Clue |\n|---|---|\n| cat | it purrs |\n| horse | it neighs |", "cat horse", ""),
        ("CATS\nOXEN\nWHEN\n\ncat\nhen\ncow", "cat hen cow", ""),
        ("Ann\nHannah\nJoanna\nO'Neil\nJo", "Ann Hannah Joanna O'Neil Jo", ""),
        ("GENAUSO\nKÜMMERTE\nERKANNT\nLETZTEN\nNEU", "GENAUSO KÜMMERTE ERKANNT LETZTEN NEU", ""),
        ("word\nwork\nanswer\ntitle\nname\nkey", "word work answer title name key", ""),
        ("Los planetas\nMercurio\nVenus\nMarte", "Mercurio Venus Marte", "Los planetas"),
        ("Weather\nFind the words and write a sentence with each\nrain\nsnow", "rain snow", "Weather"),
        ("Bb cc dd ee ff gg hh ii jj kk ll mm nn oo", "Bb cc dd ee ff gg hh ii jj kk ll mm nn oo", ""),
        ('["cat", "horse", "ox"]', "cat horse ox", ""),
        ('{"title": "Pets", "words": ["cat", "dog"]}', "cat dog", "Pets"),
        ("cat\ndog\nsun: hot, bright, yellow\nhen", "cat dog sun hen", ""),
        ("big: large, huge, giant\nwet: damp, moist, soggy", "big wet", ""),
        ("cow: moo, milk", "cow", ""),
        ("term\tA part of the year\nbell\tIt rings at break", "term bell", ""),
        ("Ann\nAnna\nHannah\nJoanna\nO'Neil\nJosé\nJo\nAl", "Ann Anna Hannah Joanna O'Neil José Jo Al", ""),
        ("1066\n1492\n42", "1066 1492 42", ""),
        ("title: The name of a book\nplot: What happens", "title plot", ""),
        ("2 4\nQZXJ\nVKQZ\nowl\nemu", "owl emu", ""),
    ],
)
def test_the_one_file_may_be_a_list_or_a_puzzle(text, words, title):
    assert titled(text) == {title: words.split()}


def test_a_damaged_grid_that_holds_the_words_is_no_list():
    with pytest.raises(PuzzleError, match="this row has 4 cells"):
        lists_of("QCATK\nWDOGM\nPLKJ\nZHENB\nQWRTP\n\ncat\ndog\nhen")


FARM_AND_SEA = {"Farm": ["cow", "hen", "goat"], "Sea": ["crab", "whale"]}


@pytest.mark.parametrize(
    "data",
    [
        "# Farm\ncow\nhen\ngoat\n\n# Sea\ncrab, whale",
        "Farm,Sea\ncow,crab\nhen,whale\ngoat,",
        "#Farm,#Sea\ncow,crab\nhen,whale\ngoat,",
        '[{"title": "Farm", "words": ["cow", "hen", "goat"]}, {"title": "Sea", "words": ["crab", "whale"]}]',
        workbook({name: [[word] for word in words] for name, words in FARM_AND_SEA.items()}),
        workbook({"Sheet1": [["Farm", "Sea"], ["cow", "crab"], ["hen", "whale"], ["goat"]]}, bold_rows=1),
        workbook({"Sheet1": [["Farm"], ["cow"], ["hen"], ["goat"]], "Sheet2": [["Sea"], ["crab"], ["whale"]]}, 1),
    ],
    ids=["blocks", "capitals", "signs", "JSON", "sheets", "columns", "headed sheets"],
)
def test_several_lists(data):
    assert titled(data) == FARM_AND_SEA


@pytest.mark.parametrize(
    "data",
    [
        "cow: It gives milk, and moos.\nhen: It lays eggs.",
        "1. cow - It gives milk, and moos.\n2. hen (It lays eggs.)",
        "cow\tIt gives milk, and moos.\nhen\tIt lays eggs.",
        'Word,Clue\ncow,"It gives milk, and moos."\nhen,It lays eggs.',
        '{"words": {"cow": "It gives milk, and moos.", "hen": "It lays eggs."}}',
        workbook({"Sheet1": [["cow", "It gives milk, and moos."], ["hen", "It lays eggs."]]}),
    ],
    ids=["colons", "a dash and brackets", "tabs", "CSV", "JSON", "a second column"],
)
def test_clues(data):
    [listed] = lists_of(data)
    assert (listed.words, listed.clues) == (
        ("cow", "hen"),
        (("cow", "It gives milk, and moos."), ("hen", "It lays eggs.")),
    )


def test_typed_text_has_no_guessed_title():
    assert lists_in_text("Los planetas\n\nVenus\nMarte")[0].words == ("Los planetas", "Venus", "Marte")


@pytest.mark.parametrize("text", ["ice cream, hot dog\napple pie, fish cake", "cat,dog\nhen,pig"])
def test_typed_commas_part_words(text):
    assert len(lists_in_text(text)[0].words) == 4


def test_each_list_keeps_its_own_instruction_in_the_text():
    lists = lists_of("# Farm\nFind the animals that live here.\ncow\nhen\n# Sea\ncrab\nwhale")
    assert [one.instruction for one in lists_in_text(lists_text(lists))] == ["Find the animals that live here.", ""]


TEXTS = st.from_regex(r'[a-c1][a-c1 ,:;"#()=.-]{0,12}[a-c]', fullmatch=True).map(lambda text: " ".join(text.split()))


@given(st.lists(st.dictionaries(TEXTS, st.just("") | TEXTS, min_size=1, max_size=4), min_size=1, max_size=3))
def test_any_lists_come_back_from_the_text_that_the_page_shows(entries):
    lists = [WordList(tuple(one), clues=tuple(pair for pair in one.items() if pair[1])) for one in entries]
    again = lists_in_text(lists_text(lists))
    assert [(one.words, one.clues) for one in again] == [(one.words, one.clues) for one in lists]
