"""An input: what kind of file it is, and its bytes as text. Nothing else guesses at a file's kind."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from os import PathLike, fspath, fstat
from typing import NamedTuple

import charset_normalizer

from solver import limits
from solver.cells import FORBIDDEN, INVISIBLE, check_marks
from solver.errors import PuzzleError, quoted
from solver.notes import Note


class Kind(Enum):
    TEXT = auto()  # in any layout, CSV and JSON included
    HTML = auto()
    MHTML = auto()  # a web page with its styles and frames in one file
    WEB_ARCHIVE = auto()  # Safari's
    OFFICE = auto()
    RTF = auto()
    PDF = auto()
    PICTURE = auto()


# How the files begin.
_PICTURES = {
    "PNG": rb"\x89PNG\r\n",
    "JPEG": rb"\xff\xd8\xff",
    "WebP": rb"RIFF....WEBP",
    "HEIC": rb"\0...ftyp(hei|hev|mif1|msf1)",
    "AVIF": rb"\0...ftypavi",
    "GIF": rb"GIF8[79]a.{0,8}[\0-\x08\x80-\xff]",
    "TIFF": rb"II\*\0|MM\0\*",
    "BMP": rb"BM....\0\0\0\0",
}
_SIGNATURES = {
    Kind.PICTURE: b"|".join(_PICTURES.values()),
    Kind.PDF: rb"\s{0,99}%PDF-|.{0,1024}?%PDF-\d\.\d\s.{0,999}\d+ \d+ obj",
    Kind.OFFICE: rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    Kind.RTF: rb"\{\\rtf",
    Kind.MHTML: rb"(?i)(?:\xef\xbb\xbf)?(?:(?:[\w-]{1,99}:|[ \t])[^\n]{0,9999}+\n){0,99}?MIME-Version: *1\.0",
    Kind.WEB_ARCHIVE: rb"bplist00.*?WebMainResource",
}
_BLANK = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*+")  # in any Unicode encoding, with its byte-order mark
_MARKUP = re.compile(
    rb"""
    \s*+ (?:[^<\n]{0,99}\n)? \s*+  # perhaps below one line of other text,
    (?: <(?:!doctype|!--|\?xml|html|head|body|meta|table|div|pre|svg|(?:[ph]\d?|style|script|link)\b)  # a page's tag,
      | <[a-z] .* <(?:table|tr|div|pre|p|li|br|span|style|script)\b  # or any tag, if one that lays text out follows;
    )
    | [^<{]*+ <table\b .* <tr\b  # or a table below any text
    """,
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_UTF_8_BY_CHANCE = 8  # continuation bytes. A few Chinese characters in GBK can be valid UTF-8 too.
WESTERN = "cp1252"
_ENCODING_ADVICE = "Save it as UTF-8, or name its encoding with --encoding."
_REPLACEMENTS = {
    "\r\n": "\n",
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys(["\xa0", "\u202f", "\u205f", "\u3000", *map(chr, range(0x2000, 0x200B))], " "),
    **dict.fromkeys(INVISIBLE, ""),
}
_CONTROLS = [character for character in FORBIDDEN if character not in "\t\n"]


class Source(NamedTuple):
    """The content of a file, with the name that messages give it."""

    name: str
    data: bytes


Input = Source | PathLike[str] | bytes | str | Sequence[str | Sequence[str]]


def as_source(given: Input) -> Source:
    """Return the input as a Source: a path is read, and a string is the text itself."""
    if isinstance(given, Source):
        return given
    if isinstance(given, bytes):
        return Source("", given)
    if isinstance(given, str):
        return typed_source("", given)
    if isinstance(given, PathLike):
        return file_source(fspath(given))
    return typed_source("", json.dumps(list(given), ensure_ascii=False))


def file_source(path: str) -> Source:
    name = path.encode(errors="replace").decode()
    with open(path, "rb") as file, blaming(name):
        limits.FILE_BYTES.check(fstat(file.fileno()).st_size, "the file has")
        return Source(name, file.read(limits.FILE_BYTES.most + 1))


def typed_source(name: str, text: str) -> Source:
    """Return text that never was a file. Its byte-order mark keeps a named encoding from being applied to it."""
    return Source(name, text.encode("utf-8-sig", errors="replace"))


@contextmanager
def blaming(name: str, part: str = "puzzle") -> Iterator[None]:
    """Put the file's name into any PuzzleError raised inside."""
    try:
        yield
    except PuzzleError as error:
        error.file, error.part = name or None, part
        raise


def kind_of(data: bytes) -> Kind:
    """Return the kind of a file by its content, whatever it is called."""
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return kind
    blank = _BLANK.match(data)
    start = blank.end() if blank else 0
    ascii_only = re.sub(rb"[^\t-~]", b"", data[start : start + 4096])
    return Kind.HTML if _MARKUP.match(ascii_only) else Kind.TEXT


def picture_format(data: bytes) -> str:
    """Return the name of a picture's format, such as PNG."""
    return next(name for name, signature in _PICTURES.items() if re.match(signature, data, re.DOTALL))


def check_encoding(name: str) -> None:
    try:
        "A".encode(name)
    except (LookupError, ValueError):
        raise PuzzleError(f"{quoted(name)} is not an encoding. Give one such as cp1251, koi8-r or shift_jis.") from None


def encoding_of(data: bytes, named: str | None = None) -> str | None:
    """Return the encoding that the bytes are in, or None if they are neither Unicode nor Windows-1252.

    The one that the user named holds unless this file is surely Unicode, since it may be meant for the other file.
    """
    if (by_start := json.detect_encoding(data)) != "utf-8":  # by a byte-order mark, or by where the zero bytes are
        return by_start
    # With no sample to weigh, the first encoding that fits every byte wins. Weighed as prose, a grid looks like noise:
    # one with many accents would be refused, or taken for another encoding.
    found = charset_normalizer.from_bytes(
        data, cp_isolation=["utf-8", WESTERN], steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if named and (found is None or len(data) - len(str(found)) <= _UTF_8_BY_CHANCE):
        return named
    return found.encoding if found else None


def decode(data: bytes, encoding: str | None = None) -> tuple[str, tuple[Note, ...]]:
    """Return the text, and a note if its code page was assumed."""
    data = data.removesuffix(b"\x1a")  # DOS ends a file with it
    codec = encoding_of(data, encoding) or "utf-8"  # which fails, and so names the line
    is_assumed = codec == WESTERN and not encoding
    try:
        text = plain_text(data.decode(codec))
    except UnicodeError as error:
        name = codec.upper().removesuffix("-SIG")
        cause = f"the {name} text is damaged here, or this is not such text. {_ENCODING_ADVICE}"
        raise PuzzleError(cause, data.count(b"\n", 0, getattr(error, "start", 0)) + 1) from None
    if not text or text.isspace():
        raise PuzzleError("the file is empty.")
    note = f"The text is not Unicode, so it was read as Windows-1252. Do letters look wrong? {_ENCODING_ADVICE}"
    return text, (Note(note),) if is_assumed else ()


def plain_text(text: str) -> str:
    """Return the text with plain spaces and `\\n` line ends, or refuse it for a control character or endless marks."""
    for old, new in _REPLACEMENTS.items():
        text = text.replace(old, new)
    if found := [index for index in map(text.find, _CONTROLS) if index >= 0]:
        cause = f"this is not a text file: it holds the control character U+{ord(text[min(found)]):04X}."
        if "\0" in text:
            cause += " If it is UTF-16 text, save it as UTF-8, or name its encoding, such as utf-16-le."
        raise PuzzleError(cause, text.count("\n", 0, min(found)) + 1)
    check_marks(text)
    return text
