import pytest

from solver import PuzzleError
from solver.reading.decoding import decode


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "assumed"),
    [("utf-8", 0), ("utf-8-sig", 0), ("utf-16", 0), ("utf-32", 0), ("utf-16-le", 1), ("utf-16-be", 1), ("cp1252", 1)],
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
        (b"PK\x03\x04", "document or an archive"),
        (b"{\\rtf1 CAT}", "document or an archive"),
        (b"\x81\x8d\x8f", "Save it as UTF-8"),
        ("ÄÖÜ\nÄÖÜ".encode()[:-1], "line 2: the UTF-8 text is damaged"),
    ],
)
def test_refusals(data, message):
    with pytest.raises(PuzzleError, match=message):
        decode(data)
