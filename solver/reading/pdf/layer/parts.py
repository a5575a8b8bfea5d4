"""The objects that a page draws, with what the file says of each."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

from pypdfium2 import PdfMatrix, raw

from solver.reading.pdf.layer.pixels import Rect

_DEEPEST = 6  # forms within forms
_LONGEST_SPELLING = 12  # characters; a longer replacement text stands for words


class ActualText(NamedTuple):
    """What the file says that some glyphs spell together: its `ActualText`."""

    key: bytes
    text: str


class PageObject(NamedTuple):
    handle: Any
    kind: int
    form: Any = None  # the matrix of the form that it is in, if any
    is_optional: bool = False  # it is on a layer, which may be switched off
    spelling: ActualText | None = None

    def bounds(self) -> Rect:
        """Return the rectangle around its ink."""
        left, bottom, right, top = (ctypes.c_float() for _ in range(4))
        raw.FPDFPageObj_GetBounds(self.handle, left, bottom, right, top)
        rect = left.value, bottom.value, right.value, top.value
        return self.form.on_rect(*rect) if self.form else rect

    def origin(self) -> tuple[float, float]:
        """Return where a text's baseline starts."""
        matrix = _matrix_of(self.handle)
        return self.form.on_point(matrix.e, matrix.f) if self.form else (matrix.e, matrix.f)


def key_of(handle: Any) -> bytes:
    """Return its address. PDFium gives a new handle each time that it is asked for the same thing."""
    return bytes(handle)


def parts_of(page: Any) -> list[PageObject]:
    """Return the objects in the order in which they are drawn. A form comes before what it holds."""
    handles = [raw.FPDFPage_GetObject(page.raw, index) for index in range(raw.FPDFPage_CountObjects(page))]
    return list(_parts(handles, None, _DEEPEST))


def _parts(handles: list[Any], form: Any, depth: int) -> Iterator[PageObject]:
    for handle in handles:
        kind = raw.FPDFPageObj_GetType(handle)
        part = PageObject(handle, kind, form)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            for index in range(raw.FPDFPageObj_CountMarks(handle)):
                part = _marked(part, raw.FPDFPageObj_GetMark(handle, index))
        yield part
        if kind == raw.FPDF_PAGEOBJ_FORM and depth:
            inner = [raw.FPDFFormObj_GetObject(handle, index) for index in range(raw.FPDFFormObj_CountObjects(handle))]
            matrix = _matrix_of(handle)
            yield from _parts(inner, matrix.multiply(form) if form else matrix, depth - 1)


def _matrix_of(handle: Any) -> Any:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, matrix)
    return PdfMatrix.from_raw(matrix)


def _marked(part: PageObject, mark: Any) -> PageObject:
    """Return the part with what one of its marks says. PDFium fills no buffer that is too short."""
    name, length = (ctypes.c_ushort * len("OC\0"))(), ctypes.c_ulong()
    raw.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), length)
    if bytes(name).decode("utf-16-le") == "OC\0":
        return part._replace(is_optional=True)
    value = (ctypes.c_ubyte * (2 + 2 * _LONGEST_SPELLING))()
    if not raw.FPDFPageObjMark_GetParamBlobValue(mark, b"ActualText", value, len(value), length):
        return part
    if length.value > len(value):
        return part
    data = bytes(value)[: length.value]
    text = data.decode("utf-16" if data.startswith(b"\xfe\xff") else "latin-1", "replace")
    return part._replace(spelling=ActualText(key_of(mark), text)) if text.split() == [text] else part
