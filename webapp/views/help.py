"""Help: the manual in docs/, at addresses under which its own links work."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Response, abort, render_template, send_from_directory
from markdown_it import MarkdownIt
from markupsafe import Markup

_PACKED = Path(__file__).parents[1] / "docs"  # in a wheel
DOCS = _PACKED if _PACKED.is_dir() else Path(__file__).parents[2] / "docs"

blueprint = Blueprint("help", __name__, url_prefix="/help")


class Page(NamedTuple):
    title: str
    body: Markup


@blueprint.get("/", defaults={"name": "README"})
@blueprint.get("/<name>.md")
def page(name: str) -> str:
    if name not in {path.stem for path in DOCS.glob("*.md")}:
        abort(404, "Help has no such page.")
    return render_template("help.html", page=_page(name), name=name)


@blueprint.get("/images/<name>")
def image(name: str) -> Response:
    return send_from_directory(DOCS / "images", name)


@cache
def _page(name: str) -> Page:
    """Return the page with its first heading apart. The others get the ids that GitHub gives them."""
    markdown = MarkdownIt("js-default")  # it has tables, and escapes HTML
    _, title, _, *tokens = markdown.parse((DOCS / f"{name}.md").read_text("utf-8"))
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", re.sub(r"[^\w -]", "", following.content.lower()).replace(" ", "-"))
    return Page(title.content, Markup(markdown.renderer.render(tokens, markdown.options, {})))
