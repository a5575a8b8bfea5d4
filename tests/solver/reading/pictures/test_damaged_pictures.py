import random
import struct

import pytest
from PIL import ExifTags, Image, ImageOps

from solver import PuzzleError, read_puzzle
from solver.reading import Cursor
from solver.reading.pdf import PdfReader
from solver.reading.pictures.loading import load_picture
from tests.drawing import ROWS, draw_sheet, encoded, pdf

NOISE = Image.frombytes("RGB", (24, 16), random.Random(1).randbytes(24 * 16 * 3))
Tag = ExifTags.Base


def exif(*entries):
    """Return tags, each given as its number, type and four bytes, however ill they fit."""
    packed = b"".join(struct.pack("<HHI4s", tag, kind, 1, value) for tag, kind, value in entries)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(entries)) + packed + bytes(4)


def with_boxes(boxes):
    return pdf(draw_sheet).replace(b"/MediaBox [ 0 0 612 792 ]", boxes.encode())


@pytest.mark.parametrize("orientation", range(10))
def test_every_orientation(orientation):
    tags = exif((Tag.Orientation, 3, bytes([orientation])))
    tagged = NOISE.copy()
    tagged.info["exif"] = tags
    assert load_picture(encoded(NOISE, "PNG", exif=tags)).tobytes() == (ImageOps.exif_transpose(tagged).tobytes())


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WebP"])
def test_a_mistyped_tag_does_not_stop_the_turn(kind):
    for tag in (Tag.Make, Tag.XResolution, Tag.ResolutionUnit, Tag.ExifOffset, Tag.GPSInfo):
        for wrong_type in range(1, 13):
            tags = exif((Tag.Orientation, 3, b"\6"), (tag, wrong_type, b"\x08"))
            assert load_picture(encoded(NOISE, kind, exif=tags)).size == (16, 24)


@pytest.mark.parametrize("tags", [b"Exif\0\0nonsense", exif((Tag.Orientation, 2, b"6"))])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WebP"])
def test_an_unreadable_orientation_is_ignored(kind, tags):
    assert load_picture(encoded(NOISE, kind, exif=tags)).size == (24, 16)


@pytest.mark.parametrize("crop", ["700 900 800 1000", "612 0 700 792", "5 5 5 5"])
def test_a_crop_box_that_leaves_nothing_is_ignored(crop):
    data = with_boxes(f"/MediaBox [0 0 612 792] /CropBox [{crop}]")
    assert PdfReader(data, None, Cursor()).picture(1) == PdfReader(pdf(draw_sheet), None, Cursor()).picture(1)


def test_a_page_with_an_empty_box_is_read():
    assert list(read_puzzle(with_boxes("/MediaBox [0 0 0 0]")).grid.lines()) == list(ROWS)


def test_an_endless_page():
    with pytest.raises(PuzzleError, match="Page 1 has no size"):
        read_puzzle(with_boxes(f"/MediaBox [0 0 {'9' * 39}.0 9]"))


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 20_000), (20_000, 1)])
def test_a_strip_has_no_grid(width, height):
    for data in (encoded(Image.new("L", (width, height)), "PNG"), with_boxes(f"/MediaBox [0 0 {width} {height}]")):
        with pytest.raises(PuzzleError, match="no grid"):
            read_puzzle(data)


def test_a_webp_past_pillows_own_limit():
    data = bytearray(encoded(NOISE, "WebP"))
    data[26:30] = struct.pack("<HH", 16_000, 16_000)
    with pytest.raises(PuzzleError, match="pixels; the limit is"):
        load_picture(bytes(data))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WebP"])
def test_a_truncated_picture_is_read_or_refused(kind):
    data, refused = encoded(NOISE, kind, exif=exif((Tag.Orientation, 3, b"\1"))), 0
    for end in range(12, len(data)):  # with fewer bytes, it is not known to be a picture
        try:
            assert load_picture(data[:end]).size == NOISE.size
        except PuzzleError:
            refused += 1
    assert refused > len(data) / 2
