import pytest

from solver import PuzzleError, read_puzzle
from solver.reading.source import decode


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "assumed"),
    [("utf-8", 0), ("utf-8-sig", 0), ("utf-16", 0), ("utf-32", 0), ("cp1252", 1)],
)
def test_encodings_and_line_ends(encoding, assumed, end):
    text, notes = decode(f"NIÑO{end}A\xa0B{end}".encode(encoding))
    assert (text, len(notes)) == ("NIÑO\nA B\n", assumed)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"AB\nC\0\0\0\0D", "line 2: this is not a text file"),
        (b"PK\x03\x04", "damaged"),
        (b"{\\rtf1 CAT}", "Rich Text.*Save it as .docx"),
        (b"\x81\x8d\x8f", "Save it as UTF-8"),
        ("ÄÖÜ\nÄÖÜ".encode("utf-8-sig")[:-1], "line 2: the UTF-8 text is damaged"),
        ("CAT\nDOG".encode("utf-16")[:-1], "line 2: the UTF-16 text is damaged"),
        (b"CAT\n\x81", "line 2: the UTF-8 text is damaged"),
        ("КОТ\nДОМ".encode("utf-16-le"), "If it is UTF-16 text"),
        ("学校\nCAT".encode("utf-16-le"), "If it is UTF-16 text"),
    ],
)
def test_refusals(data, message):
    with pytest.raises(PuzzleError, match=message):
        read_puzzle(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    ["é", "1 1\nÖ\n", "Ü Ä\nÖ Ä\n", "4 4\n" + "É|Ö|Ñ|Ö\n" * 4, "Ç N C L\nÀ L Ê Œ", "? # é", "coding: utf-8\nNIÑO"],
)
def test_a_grid_need_not_look_like_prose(text, encoding):
    assert decode(text.encode(encoding))[0] == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_huge_file_whose_only_accent_is_at_the_end(encoding):
    text, notes = decode(("ABCDEFGHIJ\n" * 1_000_000 + "café").encode(encoding))
    assert (text[-5:], bool(notes)) == ("\ncafé", encoding == "cp1252")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["CAT\nDOG", "NIÑO", "КОШКА\nСОБАКА"])
def test_utf_16_without_a_mark_is_read_if_it_is_named(text, encoding):
    assert decode(text.encode(encoding), encoding) == (text, ())


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("text", ["CAT\nDOG", "ÑU", "2 3\nКОТ\nДОМ"])
def test_utf_16_without_a_mark_is_known_if_it_starts_with_a_latin_letter_or_a_digit(text, encoding):
    assert decode(text.encode(encoding)) == (text, ())


def test_text_that_is_not_in_the_named_encoding_is_refused_at_its_line():
    with pytest.raises(PuzzleError, match="line 2: the UTF-8 text is damaged"):
        decode("CAT\nÄÖÜ".encode("cp1252"), "utf-8")


def test_a_web_page_that_ends_in_mid_character_is_still_utf_8():
    page = "<html><pre>É T É X\nA B C D\nN O Ë L\n\nété\nnoël</pre><p>é".encode()[:-1]
    assert read_puzzle(page).words == ("été", "noël")


def test_a_named_encoding_beats_bytes_that_are_utf_8_by_chance():
    puzzle = read_puzzle("2 2\n学校\n山水".encode("gbk"), "学校".encode("gbk"), encoding="gbk")
    assert (list(puzzle.grid.lines()), puzzle.words) == (["学校", "山水"], ("学校",))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_byte_order_mark_beats_a_named_encoding(encoding):
    assert decode("кот".encode(encoding), "cp1251") == ("кот", ())


def test_a_named_encoding_leaves_the_other_file_alone_if_that_is_surely_utf_8():
    puzzle = read_puzzle("1 5\nКОШКА".encode("cp1251"), "кошка\nсобака".encode(), encoding="cp1251")
    assert (list(puzzle.grid.lines()), puzzle.words) == (["КОШКА"], ("кошка", "собака"))


def test_a_named_encoding_leaves_a_string_alone():
    grid = "1 3\nКОТ".encode("cp1251")
    assert "--encoding" in read_puzzle(grid, "кот").notes[0]
    puzzle = read_puzzle(grid, "кот", encoding="cp1251")
    assert (list(puzzle.grid.lines()), puzzle.words, puzzle.notes) == (["КОТ"], ("кот",), ())
    with pytest.raises(PuzzleError, match="not an encoding"):
        read_puzzle(grid, encoding="base64")
