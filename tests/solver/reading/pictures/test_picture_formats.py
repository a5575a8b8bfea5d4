import io

import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageChops

from solver import PuzzleError, limits, read_puzzle
from solver.reading.pictures.loading import load_picture
from solver.reading.source import picture_format
from tests.drawing import ROWS, encoded, picture

KINDS = ["HEIC", "AVIF", "GIF", "TIFF", "BMP"]


def saved(image, kind, **settings):
    if kind != "HEIC":
        return encoded(image, kind, **settings, **({"speed": 10} if kind == "AVIF" else {}))
    buffer = io.BytesIO()
    pillow_heif.from_pillow(image).save(buffer, enc_params={"preset": "ultrafast"}, **settings)
    return buffer.getvalue()


def cornered(size=(96, 64)):
    """Return a white picture whose top left quarter is black."""
    image = Image.new("RGB", size, "white")
    image.paste("black", (0, 0, size[0] // 2, size[1] // 2))
    return image


def dark_quarters(image):
    return (np.asarray(image.convert("L").resize((2, 2), Image.Resampling.BOX)) < 20).tolist()


@pytest.fixture(scope="module")
def worksheet():
    return picture()


@pytest.mark.parametrize("kind", KINDS)
def test_a_worksheet_is_known_by_its_content_and_keeps_its_letters(worksheet, kind):
    data = saved(worksheet, kind)
    assert picture_format(data) == kind
    difference = ImageChops.difference(load_picture(data), worksheet)
    assert np.asarray(difference).max() < 128  # no ink has become paper, and no paper ink


def test_a_phones_photo_is_read(worksheet):
    """Past the loader all kinds are alike, so one stands for the rest."""
    assert list(read_puzzle(saved(worksheet, "HEIC"), "otter").grid.lines()) == list(ROWS)


@pytest.mark.parametrize("kind", ["HEIC", "AVIF", "TIFF", "JPEG"])
def test_a_photo_is_turned_once(kind):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    image = load_picture(saved(cornered(), kind, exif=tags.tobytes()))
    assert (image.size, dark_quarters(image)) == ((64, 96), [[False, True], [False, False]])


@pytest.mark.parametrize("kind", [*KINDS, "JPEG", "PNG", "WebP"])
def test_a_large_picture_is_reduced(kind):
    image = load_picture(saved(cornered((6402, 320)), kind))
    assert (image.size, dark_quarters(image)) == ((2000, 100), [[True, False], [False, False]])


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGBA", "CMYK"])
def test_every_picture_format_colour(mode):
    image = load_picture(saved(cornered().convert(mode), "TIFF"))
    assert image.tobytes() == cornered().tobytes()


@pytest.mark.parametrize("order", "<>")
def test_sixteen_bits_of_grey(order):
    grey = Image.fromarray(np.full((4, 4), 0x8000, f"{order}u2"))
    assert load_picture(saved(grey, "TIFF")).getpixel((0, 0)) == (128, 128, 128)


def test_a_clear_gif_lies_on_white():
    data = saved(Image.new("P", (4, 4)), "GIF", transparency=0)
    assert load_picture(data).getpixel((0, 0)) == (255, 255, 255)


@pytest.mark.parametrize("frames", [[], [Image.new("RGB", (4, 4), "blue")]])
@pytest.mark.parametrize(("colour", "seen"), [("#ff0000", (255, 0, 0)), ("#ff000000", (255, 255, 255))])
def test_the_colours_of_a_webp(frames, colour, seen):
    data = saved(Image.new("RGBA", (4, 4), colour), "WebP", lossless=True, save_all=True, append_images=frames)
    assert load_picture(data).getpixel((0, 0)) == seen


def test_a_jpeg_of_200_megapixels():
    assert load_picture(encoded(Image.new("L", (16_320, 12_240)))).size == (2000, 1500)


@pytest.mark.parametrize("kind", KINDS)
def test_too_many_pixels(kind, monkeypatch):
    monkeypatch.setattr(limits, "PIXELS", limits.PIXELS._replace(most=6000))
    with pytest.raises(PuzzleError, match="6,144 pixels; the limit is 6,000"):
        load_picture(saved(cornered(), kind))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", KINDS)
def test_a_cut_off_picture_is_refused(kind):
    data = saved(cornered(), kind)
    for tenths in range(1, 10):
        with pytest.raises(PuzzleError, match=f"{kind} picture is damaged"):
            load_picture(data[: len(data) * tenths // 10])
