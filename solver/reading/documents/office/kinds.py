"""A zip or OLE file -> Lines: tells the kinds apart by content, and names those that cannot be read."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from typing import NamedTuple

from solver.errors import PuzzleError
from solver.reading.documents.office.archive import Archive, tag
from solver.reading.documents.office.opendocument import read_opendocument
from solver.reading.documents.office.spreadsheet import read_xls, read_xlsx
from solver.reading.documents.office.word import read_docx
from solver.reading.documents.passages import BARE_FORMULAS, Passage, Pictures, as_lines
from solver.reading.lines import Line

_MANIFEST = "META-INF/manifest.xml"
_PASTE = "or copy the puzzle and paste it as text."
_LOCKED = "the document is locked with a password. Open it, and save a copy without the password."
_DAMAGED = f"this Word, spreadsheet or zip file is damaged. Download it again, or open it and save a new copy, {_PASTE}"
_OLD_WORD = f"this is an old Word file (.doc), which cannot be read. Save it as .docx, {_PASTE}"
_SLIDES = f"this is a PowerPoint or other presentation or drawing, which cannot be read. Export it as PDF, {_PASTE}"
_APPLE = f"this is a Pages, Numbers or Keynote file, which cannot be read. Export it as .docx, .xlsx or PDF, {_PASTE}"
_OTHER = f"this kind of Office file cannot be read. Save it as .docx, .xlsx or PDF, {_PASTE}"
_ZIP = "this is a zip archive, not a document. Unpack it, and choose the puzzle's own file."


class OfficeFile(NamedTuple):
    lines: list[Line]
    pictures: list[str]  # the parts that hold them, in the order in which they show
    has_bare_formulas: bool  # without their results


def read_office(data: bytes, grids: Mapping[str, list[Passage]] | None = None) -> OfficeFile:
    """Read a .docx, .odt, .xlsx, .ods or .xls file. `grids` stand in for the pictures that they were read from."""
    parts: list[str] = []

    def picture(part: str) -> list[Passage]:
        parts.append(part)
        return grids.get(part, []) if grids else []

    with _naming_damage():
        passages = list(_zipped(Archive(data), picture) if data.startswith(b"PK") else _compound(data))
        return OfficeFile(as_lines(passages), list(dict.fromkeys(parts)), BARE_FORMULAS in passages)


def unpacked(data: bytes, parts: list[str]) -> dict[str, bytes]:
    """Return the bytes of these parts. A picture that is only linked to is not in the file, and is left out."""
    with _naming_damage():
        archive = Archive(data)
        return {part: archive.read(part) for part in parts if part in archive.names}


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except PuzzleError:
        raise
    except Exception as error:  # damaged bytes make the libraries raise nearly anything
        # Neither zipfile nor xlrd has a type of error for a password.
        raise PuzzleError(_LOCKED if "encrypted" in str(error) else _DAMAGED) from error


def _zipped(archive: Archive, pictures: Pictures) -> Iterable[Passage]:
    if _MANIFEST in archive.names and b"encryption-data" in archive.read(_MANIFEST):
        raise PuzzleError(_LOCKED)
    if "content.xml" in archive.names:
        return _opendocument(archive, pictures)
    if parts := list(archive.related("", "officeDocument").values()):
        return _open_xml(archive, parts[0], pictures)
    if "word/document.xml" in archive.names:
        return _open_xml(archive, "word/document.xml", pictures)
    is_apple = any(name.endswith((".iwa", "Index.zip", "buildVersionHistory.plist")) for name in archive.names)
    raise PuzzleError(_APPLE if is_apple else _ZIP)


def _open_xml(archive: Archive, part: str, pictures: Pictures) -> Iterable[Passage]:
    if not part.endswith(".xml"):  # such as a binary workbook, .xlsb
        raise PuzzleError(_OTHER)
    root = archive.xml(part)
    if tag(root) == "document":
        return read_docx(archive, part, root, pictures)
    if tag(root) == "workbook":
        return read_xlsx(archive, part, pictures)
    raise PuzzleError(_SLIDES)


def _opendocument(archive: Archive, pictures: Pictures) -> Iterable[Passage]:
    content = archive.xml("content.xml")
    if content.find("{*}body/{*}text") is None and content.find("{*}body/{*}spreadsheet") is None:
        raise PuzzleError(_SLIDES)
    return read_opendocument(archive, content, pictures)


def _compound(data: bytes) -> Iterable[Passage]:
    """Read an OLE file: the container of Office before 2007, and of any locked Office file since."""
    from olefile import OleFileIO

    with OleFileIO(BytesIO(data)) as file:
        for stream in ("Workbook", "Book"):
            if file.exists(stream):
                return read_xls(file.openstream(stream).read())
        kinds = {"EncryptedPackage": _LOCKED, "WordDocument": _OLD_WORD, "PowerPoint Document": _SLIDES}
        raise PuzzleError(next((cause for stream, cause in kinds.items() if file.exists(stream)), _OTHER))
