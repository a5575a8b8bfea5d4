"""A saved web page's bytes -> its text, decoded as a browser would. A single file (MHTML) has styles and frames too."""

import email
import html
import re
from collections.abc import Mapping
from email.message import Message
from typing import NamedTuple
from urllib.parse import urljoin

import webencodings

from solver.errors import PuzzleError
from solver.reading.source import WESTERN, encoding_of

_LABEL = re.compile(rb"""<(?:meta\b[^<>]*?charset|\?xml\b[^<>]*?encoding)\s*=[\s"']*+([\w.:-]{1,40})""", re.IGNORECASE)
_LABEL_BYTES = 2**16  # at the start of a page, where its label is looked for


class SavedSheets(NamedTuple):
    """The style sheets that were saved with a page."""

    base: str  # the page's own address
    texts: Mapping[str, str]  # by whole address

    def at(self, address: str) -> str | None:
        return self.texts.get(_whole(self.base, address))


class SavedPage(NamedTuple):
    texts: list[str]  # the page, and then its frames
    sheets: SavedSheets


def open_html(data: bytes, encoding: str | None) -> SavedPage:
    return SavedPage([_decoded(data, encoding)], SavedSheets("", {}))


def open_mhtml(data: bytes, encoding: str | None) -> SavedPage:
    try:
        parts = list(email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf")).walk())
    except RecursionError:
        parts = []
    texts = [_text_of(part, encoding) for part in parts if part.get_content_type() == "text/html"]
    plain = [_text_of(part, encoding) for part in parts if part.get_content_type() == "text/plain"]
    texts += [f"<pre>{html.escape(text)}</pre>" for text in plain if text.strip()]  # as in a mail
    if not texts:
        raise PuzzleError("this MHTML or mail file holds no web page. Open it, copy the puzzle and paste it as text.")
    return SavedPage(texts, _sheets(parts))


def _sheets(parts: list[Message]) -> SavedSheets:
    """Return the style sheets among the parts. A link may name one by its address, or by its id."""
    base = next((str(part.get("Content-Location", "")) for part in parts if part.get_content_type() == "text/html"), "")
    texts: dict[str, str] = {}
    for part in parts:
        if part.get_content_type() == "text/css":
            addresses = [str(part["Content-Location"]), "cid:" + str(part["Content-ID"]).strip("<> ")]
            texts |= dict.fromkeys((_whole(base, address) for address in addresses), _text_of(part, None))
    return SavedSheets(base, texts)


def _whole(base: str, address: str) -> str:
    try:
        return urljoin(base, address.strip())
    except ValueError:
        return address


def _text_of(part: Message, encoding: str | None) -> str:
    data = part.get_payload(decode=True)
    return _decoded(data, encoding, part.get_content_charset("")) if isinstance(data, bytes) else ""


def _decoded(data: bytes, encoding: str | None, outer_label: str = "") -> str:
    """Return the text, with bad bytes replaced: they are mostly in a script or a footer."""
    codec = encoding_of(data.rstrip(bytes(range(0x80, 0x100))), encoding)  # a download may end in mid-character
    is_unicode = codec != WESTERN and not (codec == "utf_8" and data.isascii())
    if codec and (encoding or is_unicode):  # a page saved as Unicode often keeps its old label
        return data.decode(codec, "replace").removeprefix("\ufeff")
    return webencodings.decode(data, _labelled(data, outer_label))[0]


def _labelled(data: bytes, outer_label: str) -> webencodings.Encoding | str:
    """Return what browsers take the page's label to mean: Shift_JIS, for one, is Windows' wider form of it."""
    for label in [outer_label, *map(bytes.decode, _LABEL.findall(data[:_LABEL_BYTES]))]:
        if found := webencodings.lookup(label):
            return "utf-8" if found.name.startswith("utf-16") else found  # or the label could not have been read
    return "windows-1252"
