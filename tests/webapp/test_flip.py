"""Flipping a grid changes how it is drawn, and nothing else."""

import lxml.html
import pytest

from tests.webapp.visitor import Visitor

HEBREW = "2 4\nלחמצ\nגשבט\nלחמ\nגשמ"
FLIP = "//button[starts-with(., 'Flip the grid')]"


def starts_on_the_left(html):
    (letters,) = html.xpath("//*[@class='letters']/g[1]")
    return int(letters[0].get("x")) < int(letters[-1].get("x"))


def flip(visitor):
    visitor.press(visitor.text(FLIP))


@pytest.fixture
def visitor(client):
    visitor = Visitor(client)
    visitor.solve(HEBREW)
    return visitor


def test_the_drawing_the_arrows_and_the_summary_follow_a_flip(visitor):
    report = visitor.download().data
    for is_flipped in (True, False):
        flip(visitor)
        assert starts_on_the_left(visitor.html) == is_flipped
        assert starts_on_the_left(lxml.html.fromstring(visitor.download("Download SVG").data)) == is_flipped
        assert visitor.find("//td[@data-arrow]").get("data-arrow")[0] == ("→" if is_flipped else "←")
        assert ("E runs left" in visitor.text("//*[@class='summary']")) != is_flipped
        assert visitor.download().data == report


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("cell", {"row": 2, "col": 3, "letter": "מ"}),
        ("edit", {"puzzle_text": "לחמ\nגשמ\nקטז"}),
        ("edit", {"words_text": "גש"}),
        ("removal", {"word": "גשמ"}),
    ],
)
def test_other_edits_keep_the_flip(visitor, client, action, fields):
    flip(visitor)
    visitor.go(client.post(f"{visitor.address}/{action}", data=fields).location)
    assert starts_on_the_left(visitor.html)


@pytest.mark.parametrize("is_flipped", [False, True])
def test_a_latin_grid_is_neither_mirrored_nor_offered_the_flip(visitor, client, is_flipped):
    if is_flipped:
        flip(visitor)
    visitor.go(client.post(f"{visitor.address}/edit", data={"puzzle_text": "CAT\nDOG"}).location)
    assert (starts_on_the_left(visitor.html), visitor.texts(FLIP)) == (True, [])
