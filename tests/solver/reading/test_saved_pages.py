"""Web pages as browsers and sites save them."""

import plistlib
from email.message import EmailMessage

import pytest

from solver import PuzzleError, read_puzzle
from solver.reading.source import Kind, kind_of

ROWS, WORDS = ["CATS", "OXEN", "WHEN"], ("CAT", "COW", "HEN")
RUSSIAN = ["КОТЫ", "ДОМА", "ЛЕСА"]


def table(rows=ROWS, cell="{}"):
    lines = ("".join(f"<td>{cell.format(letter)}</td>" for letter in row) for row in rows)
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def items(words=WORDS, item="{}"):
    return f"<ul>{''.join(f'<li>{item.format(word)}</li>' for word in words)}</ul>"


def read(*files, **options):
    puzzle = read_puzzle(*files, **options)
    return list(puzzle.grid.lines()), puzzle.words


GRID, LIST = table(), items()
PAGES = {
    "opens with a style": f"<style>td{{width:2em}}</style>{GRID}{LIST}",
    "opens with a long script": f"<script>{'let a = 1;' * 900}</script>{GRID}{LIST}",
    "opens with a comment": f"<!-- copied -->{GRID}{LIST}",
    "opens with its own tag": f"<word-search><center>{GRID}</center>{LIST}</word-search>",
    "opens with the list": LIST + GRID,
    "opens with text": f"Farm\n\nFind the words below.\n{GRID}{LIST}",
    "control characters": f"<script>'\x00\x1b'</script>{GRID}{LIST}<footer>\x08</footer>",
    "spoken text by its class": table(cell='{}<span class="visually-hidden">row 1</span>') + LIST,
    "spoken text by its style": "<style>.x{clip:rect(0 0 0 0)}</style>" + table(cell="<i class=x>1</i>{}") + LIST,
    "a hidden hint": "<style>td .x{display:none}</style>" + table(cell="{}<div class=x>Z</div>") + LIST,
    "an important rule": "<style>.a{display:block!important}.b{display:none}</style>"
    + f'{GRID}<ul><li>CAT<li>COW<li class="a b">HEN</ul>',
    "a rule for children": f"<style>li>i{{display:none}}</style>{GRID}<ul><li>CAT<li>COW<li><u><i>HEN</i></u></ul>",
    "a rule for landscape screens": "<style>.a{display:none}@media (orientation:landscape){.a{display:block}}</style>"
    + f"{GRID}<ul><li>CAT<li>COW<li class=a>HEN</ul>",
    "words struck out": GRID + items(item="<del>{}</del>"),
    "a corrected word": GRID + items(["CAT", "<del>CWO</del><ins>COW</ins>", "HEN"]),
    "a part of the list only for wide screens": (
        r"<style>.hidden{display:none}@media (min-width:768px){.md\:block{display:block}}</style>"
        f'{GRID}<ul><li>CAT<li>COW<li class="hidden md:block">HEN</ul>'
    ),
    "a list in a hidden class": f'{GRID}<div class="hidden md:block">{LIST}</div>',
    "a list in a menu": f'<h1>Farm</h1>{GRID}<div class="menu">{LIST}</div>',
    "a grid in a modal": f'<div class="modal">{GRID}</div>{LIST}',
    "all hidden until a script runs": (
        f"""<body style="visibility:hidden">{table(cell="{}<span class=sr-only>cell</span>")}{LIST}"""
    ),
    "hidden words beside a list": f"{GRID}{LIST}<div hidden>{items(['OXEN', 'WHEN', 'CATS'])}</div>",
    "a hidden grid beside a shown one": f"<div hidden>{table(['DOGS', 'PIGS', 'RATS'])}</div>{GRID}{LIST}",
}


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_pages(page):
    assert read(page) == (ROWS, WORDS)


def test_hidden_text_is_no_list_unless_it_is_in_the_grid():
    assert read(f"{GRID}<div hidden>{items(['Home', 'Shop', 'About'])}</div>") == (ROWS, ())


def test_hidden_answers_do_not_replace_a_damaged_grid():
    with pytest.raises(PuzzleError, match="this row has 3 cells"):
        read_puzzle(f"<pre>C A T S\nO X E\nW H E N</pre>{LIST}<div hidden>{GRID}</div>")


def test_a_hidden_list_in_a_page_of_its_own():
    assert read(GRID, f"<h1>Farm</h1><div class=modal>{LIST}</div>") == (ROWS, WORDS)


@pytest.mark.parametrize("text", ["<b>Farm</b>\nCATS\nOXEN", "|C|A|CAT<br>COW|", '{"help": "<table><tr>"}'])
def test_text_with_a_few_tags_is_no_page(text):
    assert kind_of(text.encode()) is Kind.TEXT


@pytest.mark.parametrize(
    ("label", "codec", "rows"),
    [
        ("Shift_JIS", "cp932", ["髙橋山", "さくら", "ねこい"]),
        ("gb2312", "gbk", ["學校山", "水火木", "金土日"]),
        ("ks_c_5601-1987", "cp949", ["똠방각", "하나다", "라마바"]),
        ("iso-2022-jp", "iso2022_jp", ["あいう", "さくら", "ねこい"]),
        ("x-cp1251", "cp1251", RUSSIAN),
        ("iso-8859-1", "cp1252", ["ŒUFS", "ŠALE", "ÉTÉS"]),
        ("windows-1251", "utf-8", RUSSIAN),
        ("utf-16", "utf-8", RUSSIAN),
        ("hex", "cp1252", ["ÉTÉS", "OXEN", "WHEN"]),
    ],
)
def test_labels_mean_what_they_do_in_a_browser(label, codec, rows):
    assert read(f'<meta content="text/html; charset={label}">{table(rows)}'.encode(codec))[0] == rows


def test_a_stray_byte_harms_only_its_place():
    assert read(f"<meta charset=utf-8>{table(RUSSIAN)}".encode() + b"<footer>\xa9 2020</footer>")[0] == RUSSIAN


def test_a_named_encoding_beats_the_label():
    assert read(f"<meta charset=latin1>{table(RUSSIAN)}".encode("koi8-r"), encoding="koi8-r")[0] == RUSSIAN


def single_file(page, *related, **options):
    message = EmailMessage()
    message["From"] = "<Saved by Blink>"
    message.set_content(page, "html", **options)
    for subtype, address, text in related:
        message.add_related(text, subtype, headers=[f"Content-Location: {address}"])
    return message.as_bytes()


@pytest.mark.parametrize("transfer", ["quoted-printable", "base64", "8bit"])
def test_a_single_file_with_its_styles(transfer):
    page = "<link rel=stylesheet href=cid:1>" + table(RUSSIAN, "{}<span class=x>ряд</span>")
    data = single_file(page, ("css", "cid:1", ".x{display:none}"), charset="koi8-r", cte=transfer)
    assert read(data)[0] == RUSSIAN


def test_a_single_file_with_the_puzzle_in_a_frame():
    frames = [("html", "cid:1", "<p>Buy now"), ("html", "cid:2", GRID + LIST)]
    assert read(single_file("<h1>Games</h1><iframe src=cid:2></iframe>", *frames)) == (ROWS, WORDS)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=x\r\n\r\n--x", "MHTML .* holds no web page"),
        (
            plistlib.dumps({"WebMainResource": {"WebResourceData": GRID.encode()}}, fmt=plistlib.FMT_BINARY),
            "Safari web archive",
        ),
    ],
    ids=["mhtml", "safari"],
)
def test_refusals_name_the_kind_of_file(data, cause):
    with pytest.raises(PuzzleError, match=cause):
        read_puzzle(data)


def test_a_mail_of_plain_text():
    mail = EmailMessage()
    mail.set_content("\n".join([*map(" ".join, ROWS), "", *WORDS]))
    assert read(mail.as_bytes()) == (ROWS, WORDS)
