"""A zip or OLE file -> Lines: tells the kinds apart by content, and names those that cannot be read."""

from collections.abc import Iterable
from io import BytesIO

from solver.errors import PuzzleError
from solver.reading.documents.archive import Archive, tag
from solver.reading.documents.opendocument import read_opendocument
from solver.reading.documents.passages import Passage, as_lines
from solver.reading.documents.spreadsheet import read_xls, read_xlsx
from solver.reading.documents.word import read_docx
from solver.reading.text.lines import Line

_MANIFEST = "META-INF/manifest.xml"
_PASTE = "or copy the puzzle and paste it as text."
_LOCKED = "the document is locked with a password. Open it, and save a copy without the password."
_DAMAGED = f"this Word, spreadsheet or zip file is damaged. Download it again, or open it and save a new copy, {_PASTE}"
_OLD_WORD = f"this is an old Word file (.doc), which cannot be read. Save it as .docx, {_PASTE}"
_SLIDES = f"this is a PowerPoint or other presentation or drawing, which cannot be read. Export it as PDF, {_PASTE}"
_APPLE = f"this is a Pages, Numbers or Keynote file, which cannot be read. Export it as .docx, .xlsx or PDF, {_PASTE}"
_OTHER = f"this kind of Office file cannot be read. Save it as .docx, .xlsx or PDF, {_PASTE}"
_ZIP = "this is a zip archive, not a document. Unpack it, and choose the puzzle's own file."
_NO_TEXT = (
    "the document holds no text. If the puzzle is a picture in it, "
    "save that picture or export the document as PDF, and choose that file."
)


def read_office(data: bytes) -> list[Line]:
    """Return the lines of a .docx, .odt, .xlsx, .ods or .xls file."""
    try:
        lines = as_lines(_zipped(Archive(data)) if data.startswith(b"PK") else _compound(data))
    except PuzzleError:
        raise
    except Exception as error:  # damaged bytes make the libraries raise nearly anything
        # Neither zipfile nor xlrd has a type of error for a password.
        raise PuzzleError(_LOCKED if "encrypted" in str(error) else _DAMAGED) from error
    if not lines:
        raise PuzzleError(_NO_TEXT)
    return lines


def _zipped(archive: Archive) -> Iterable[Passage]:
    if _MANIFEST in archive.names and b"encryption-data" in archive.read(_MANIFEST):
        raise PuzzleError(_LOCKED)
    if "content.xml" in archive.names:
        return _opendocument(archive)
    if parts := list(archive.related("", "officeDocument").values()):
        return _open_xml(archive, parts[0])
    if "word/document.xml" in archive.names:
        return _open_xml(archive, "word/document.xml")
    is_apple = any(name.endswith((".iwa", "Index.zip", "buildVersionHistory.plist")) for name in archive.names)
    raise PuzzleError(_APPLE if is_apple else _ZIP)


def _open_xml(archive: Archive, part: str) -> Iterable[Passage]:
    if not part.endswith(".xml"):  # such as a binary workbook, .xlsb
        raise PuzzleError(_OTHER)
    root = archive.xml(part)
    if tag(root) == "document":
        return read_docx(archive, part, root)
    if tag(root) == "workbook":
        return read_xlsx(archive, part)
    raise PuzzleError(_SLIDES)


def _opendocument(archive: Archive) -> Iterable[Passage]:
    content = archive.xml("content.xml")
    if content.find("{*}body/{*}text") is None and content.find("{*}body/{*}spreadsheet") is None:
        raise PuzzleError(_SLIDES)
    return read_opendocument(archive, content)


def _compound(data: bytes) -> Iterable[Passage]:
    """Read an OLE file: the container of Office before 2007, and of any locked Office file since."""
    from olefile import OleFileIO

    with OleFileIO(BytesIO(data)) as file:
        for stream in ("Workbook", "Book"):
            if file.exists(stream):
                return read_xls(file.openstream(stream).read())
        kinds = {"EncryptedPackage": _LOCKED, "WordDocument": _OLD_WORD, "PowerPoint Document": _SLIDES}
        raise PuzzleError(next((cause for stream, cause in kinds.items() if file.exists(stream)), _OTHER))
