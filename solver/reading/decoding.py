"""Bytes -> text with plain spaces and `\\n` line ends."""

import codecs
import re

from solver import limits
from solver.errors import PuzzleError

# UTF-32's marks come first, because one of them starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_DOCUMENTS = re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0|\{\\rtf|\s{0,99}<(!doctype|html|\?xml|svg)", re.IGNORECASE)
_PICTURES = {
    "PNG": rb"\x89PNG\r\n",
    "JPEG": rb"\xff\xd8\xff",
    "WebP": rb"RIFF....WEBP",
    "PDF": rb"\s{0,99}%PDF-",
    "HEIC": rb"\0...ftyp(hei|hev|mif1|msf1)",
    "AVIF": rb"\0...ftypavi",
    "GIF": rb"GIF8[79]a.{0,8}[\0-\x08\x80-\xff]",
    "TIFF": rb"II\*\0|MM\0\*",
    "BMP": rb"BM....\0\0\0\0",
}
READABLE_PICTURES = ("PNG", "JPEG", "WebP", "PDF")

_REPLACEMENTS = {
    "\r\n": "\n",
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys(["\xa0", "\u202f", "\u205f", "\u3000", *map(chr, range(0x2000, 0x200B))], " "),
    **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\xad", ""),
}
_CONTROLS = [chr(code) for code in (*range(0x20), *range(0x7F, 0xA0), 0xFFFE, 0xFFFF) if chr(code) not in "\t\n"]
_NOT_TEXT = "this is not a text file"


def picture_type(data: bytes) -> str | None:
    """Return the picture type that the content shows, whatever the file is called."""
    return next((name for name, magic in _PICTURES.items() if re.match(magic, data, re.DOTALL)), None)


def decode(data: bytes) -> tuple[str, tuple[str, ...]]:
    """Return the text, and a note if its encoding was assumed."""
    limits.FILE_BYTES.check(len(data), "the file has")
    if kind := picture_type(data):
        raise PuzzleError(f"{_NOT_TEXT} but a {kind} file. A word list must be text.")
    if _DOCUMENTS.match(data):
        raise PuzzleError(f"{_NOT_TEXT} but a document or an archive. Save the puzzle as plain text, CSV or PDF.")
    text, notes = _characters(data)
    text = text.rstrip("\x1a")  # DOS ends a file with it
    for old, new in _REPLACEMENTS.items():
        text = text.replace(old, new)
    if found := [index for index in map(text.find, _CONTROLS) if index >= 0]:
        cause = f"{_NOT_TEXT}: it holds the control character U+{ord(text[min(found)]):04X}."
        raise PuzzleError(cause, text.count("\n", 0, min(found)) + 1)
    if not text or text.isspace():
        raise PuzzleError("the file is empty.")
    return text, notes


def _characters(data: bytes) -> tuple[str, tuple[str, ...]]:
    marked = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    wide = None if marked else _unmarked_utf16(data)
    encoding = marked or wide or "utf-8"
    try:
        return data.decode(encoding), ("The text was read as UTF-16.",) if wide else ()
    except UnicodeDecodeError as error:
        if marked or wide or _mostly_utf8(data):
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
            raise PuzzleError(f"the {encoding.upper()} text is damaged here. Save the file again.", line) from None
    try:
        return data.decode("cp1252"), ("The text is not UTF-8, so it was read as Windows-1252.",)
    except UnicodeDecodeError:
        raise PuzzleError(f"{_NOT_TEXT} in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.") from None


def _unmarked_utf16(data: bytes) -> str | None:
    """Spaces and line ends put NULs on one side of the byte pairs."""
    even, odd = data[:4096:2].count(0), data[1:4096:2].count(0)
    if len(data) % 2 or min(even, odd) * 4 >= max(even, odd):
        return None
    encoding = "utf-16-be" if even > odd else "utf-16-le"
    return encoding if re.search("[\n\r ,]", data[:4096].decode(encoding, "replace")) else None


def _mostly_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - broken >= broken
