"""The zip of XML parts that holds an Office or OpenDocument file."""

import posixpath
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from solver import limits

Element = etree._Element
_ADVICE = "Copy just the puzzle into a new file, or save it as plain text."


class Archive:
    """Unpacks only the parts that are asked for, within the limits."""

    def __init__(self, data: bytes) -> None:
        self._zip = ZipFile(BytesIO(data))
        self.names = set(self._zip.namelist())
        self._bytes = self._tags = 0

    def read(self, name: str) -> bytes:
        """Return a part's bytes."""
        entry = self._zip.getinfo(name)
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile cannot bound the other methods
            raise BadZipFile(name)
        self._bytes += entry.file_size
        limits.UNPACKED_BYTES.check(self._bytes, "the file unpacks to at least", _ADVICE)
        with self._zip.open(entry) as part:
            return part.read(entry.file_size)

    def xml(self, name: str) -> Element:
        """Return a part's root element."""
        data = self.read(name)
        self._tags += data.count(b"<")
        limits.TAGS.check(self._tags, "the document has at least", _ADVICE)
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))

    def related(self, name: str, kind: str) -> dict[str, str]:
        """Return, by id, the parts of one kind that an Office part refers to. The name "" is the file itself."""
        folder, file = posixpath.split(name)
        index = posixpath.join(folder, "_rels", f"{file}.rels")
        return {
            link.attrib["Id"]: posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"])).lstrip("/")
            for link in (self.xml(index) if index in self.names else ())
            if link.get("Type", "").endswith(f"/{kind}")
        }


def tag(element: Element) -> str:
    """Return an element's name without its namespace, which differs between versions of a format."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str | None:
    """Return an attribute's value, in whatever namespace."""
    items = () if element is None else element.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), None)


def outermost(element: Element, *tags: str) -> Iterator[Element]:
    """Yield the elements with these tags, through any wrappers, but none that is inside another."""
    for child in element:
        if tag(child) in tags:
            yield child
        else:
            yield from outermost(child, *tags)
