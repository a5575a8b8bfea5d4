import re

import pytest

from solver import cli, limits, read_puzzle
from tests.helpers import ROOT
from webapp.serving import server

REFERENCE = (ROOT / "docs/reference.md").read_text("utf-8")


def blocks(language, text):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("example", blocks("puzzle", (ROOT / "docs/formats.md").read_text("utf-8")))
def test_the_format_examples_are_one_puzzle(example):
    puzzle = read_puzzle(example)
    assert (list(puzzle.grid.lines()), puzzle.words) == (["CATS", "OXEN", "WHEN"], ("CAT", "COW"))


def test_the_python_example_holds():
    (example,) = blocks("python", REFERENCE)
    exec(example)


def test_every_link_leads_to_a_heading():
    pages = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}
    for path, text in pages.items():
        for name, anchor in re.findall(r"\]\(([\w/.]*)#([\w-]+)\)", text):
            headings = re.findall(r"^#+ (.*)", pages[(path.parent / name).resolve() if name else path], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_limit_is_documented():
    values = [*vars(limits).values(), *limits.READING, *limits.SEARCHING]
    named = [value for value in values if isinstance(value, limits.Limit)]
    assert [limit for limit in named if str(limit) not in REFERENCE] == []


@pytest.mark.parametrize("command", [cli, server])
def test_every_flag_is_documented(command, capsys):
    with pytest.raises(SystemExit):
        command.main(["--help"])
    assert [flag for flag in re.findall(r"--[a-z][a-z-]+", capsys.readouterr().out) if flag not in REFERENCE] == []


def test_every_file_that_the_architecture_names_is_there():
    named = set(re.findall(r"`([\w/]+(?:\.py|\.js|\.html|/))`", (ROOT / "docs/architecture.md").read_text("utf-8")))
    paths = [path for top in ("solver", "webapp", "tests") for path in (ROOT / top, *(ROOT / top).rglob("*"))]
    endings = [path.as_posix() + ("/" if path.is_dir() else "") for path in paths]
    assert named
    assert [name for name in named if not any(ending.endswith(f"/{name}") for ending in endings)] == []
