"""The pages speak of their own controls, and space a hidden message."""

import ast
import io
import random
import re
from string import ascii_uppercase

import pytest

from solver.dictionary.spacing import words_of_message
from tests.helpers import ROOT, sized
from tests.webapp.visitor import Visitor
from webapp.wording import without_flags

FLAG = re.compile(r"(?<![\w-])--[a-z]")
# Their messages go to the terminal alone, or to the command and the API.
NOT_FOR_PAGES = ("solver/cli/", "webapp/serving/server.py", "webapp/wording.py", "training/")


def test_no_message_names_a_flag_once_it_is_on_a_page():
    paths = [path for folder in ("solver", "webapp") for path in (ROOT / folder).rglob("*.py")]
    trees = [ast.parse(p.read_text("utf-8")) for p in paths if not any(part in p.as_posix() for part in NOT_FOR_PAGES)]
    texts = [node.value for tree in trees for node in ast.walk(tree) if isinstance(getattr(node, "value", 0), str)]
    texts += [path.read_text("utf-8") for path in (ROOT / "webapp/templates").rglob("*.html")]
    named = [text for text in texts if FLAG.search(without_flags(text)) and "--puzzle" not in text]
    assert named == []


def test_a_note_loses_its_flag_on_the_page_and_keeps_it_in_the_download(client):
    file = (io.BytesIO("1 4\nCAFÉ\ncafé".encode("cp1252")), "old.txt")
    address = client.post("/puzzles", data={"puzzle": file}).location
    assert "or name its encoding." in client.get(address).text and not FLAG.search(client.get(address).text)
    assert "--encoding" in client.get(f"{address}/export/json").text


@pytest.mark.parametrize(
    ("message", "language"),
    [
        ("A STITCH IN TIME SAVES NINE", "en"),
        ("DONT GIVE UP IN 2027", "en"),
        ("photosynthesis", "en"),
        ("FELIZ CUMPLEAÑOS AMIGO", "es"),
        ("JOYEUX NOEL A TOUS", "fr"),
        ("WELL DONE", "es"),
    ],
)
def test_a_message_gets_its_spaces_back(message, language):
    assert words_of_message(message.replace(" ", ""), language) == message.split()


def test_filler_is_left_as_it_is():
    rng = random.Random(1)
    fillers = ["".join(rng.choices(ascii_uppercase, k=rng.randint(8, 40))) for _ in range(100)]
    assert [words_of_message(filler, "en") for filler in fillers] == [[filler] for filler in fillers]


def test_the_page_spaces_a_message_and_the_downloads_do_not(client, upload):
    visitor = Visitor(client)
    visitor.go(upload(sized(["TIGERWELL", "HERONDONE"]) + "tiger\nheron"))
    assert visitor.texts("//*[@id='message']/bdi | //*[@class='letters-left']") == ["WELL DONE"] * 2
    assert visitor.download("Download JSON").json["leftover"] == "WELLDONE"
