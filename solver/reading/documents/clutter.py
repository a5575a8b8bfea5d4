"""What on a web page is not the puzzle: code, menus, controls and whatever is hidden."""

import re
from itertools import islice

import regex
from lxml import etree
from lxml.html import HtmlElement

# fmt: off
_TAGS = {
    "script", "style", "title", "meta", "link", "noscript", "template", "xml", "nav", "footer", "select", "datalist",
    "dialog", "iframe", "object", "audio", "video", "canvas", "del", "rt", "img",
    "defs", "desc", "metadata", "rect", "line", "path", "circle", "ellipse", "polygon", "polyline",
}
# fmt: on
_ROLES = {"navigation", "contentinfo", "menu", "menubar", "toolbar", "dialog", "search"}
_NAMES = re.compile(r"((site|page|main|top)[-_]?)?(nav|navbar|navigation|menu|footer)|breadcrumb|modal|hidden|sr-only")
_UNSEEN = re.compile(r"display\s*:\s*none|mso-list\s*:\s*ignore", re.IGNORECASE)  # the second is Word's bullet
_BLANKED = re.compile(r"visibility\s*:\s*hidden", re.IGNORECASE)
_WORD_LIST = re.compile(r"words?([-_]?(list|bank|item))?")
_LETTER = regex.compile(r"\X?")


def remove_clutter(page: HtmlElement) -> None:
    """Leave in the page only what may be a title, a cell or a word."""
    for element in list(page.iterdescendants()):
        if element.tag == "input":
            element.text = element.get("value", "")
        if _BLANKED.search(element.get("style", "")):  # it keeps its place in a row
            element.clear(keep_tail=True)
        elif element.tag != "body" and (_is_furniture(element) or _is_control(element)):
            element.tag = "clutter"
        elif element.tag == "a" and not _leads_away(element):
            element.tag = "span"
    etree.strip_elements(page, "clutter", with_tail=False)


def letter(element: HtmlElement) -> str | None:
    """Return the one letter in an element, "" if it is empty, or None if it holds more."""
    texts = [text.strip() for text in islice(filter(str.strip, element.itertext()), 2)]
    return "".join(texts) if len(texts) < 2 and _LETTER.fullmatch("".join(texts)) else None


def _names(element: HtmlElement) -> list[str]:
    return f"{element.get('id', '')} {element.get('class', '')}".lower().split()


def _is_furniture(element: HtmlElement) -> bool:
    return (
        element.tag in _TAGS
        or element.get("role") in _ROLES
        or element.get("hidden") is not None
        or bool(_UNSEEN.search(element.get("style", "")))
        or (any(map(_NAMES.fullmatch, _names(element))) and not letter(element))  # "hidden" may mark an answer
    )


def _is_control(element: HtmlElement) -> bool:
    """Tell <button>New game</button> from a button or a field that is a cell or a word."""
    if element.tag == "input" and element.get("type", "text").lower() not in ("text", "button", "submit"):
        return True
    return element.tag in ("button", "input") and letter(element) is None and not _in_word_list(element)


def _leads_away(link: HtmlElement) -> bool:
    """Tell <a href="/">Home</a> from a link that is a cell, a word or the heading."""
    target = link.get("href")
    is_cell = letter(link) is not None and (target or "").startswith(("#", "javascript:"))
    is_heading = link.find("h1") is not None or next(link.iterancestors("h1"), None) is not None
    return bool(target) and not (is_cell or is_heading or _in_word_list(link))


def _in_word_list(element: HtmlElement) -> bool:
    """Tell whether the page itself calls this a word, as in <ul id="word-list"><li><a>."""
    nearby = [element, *islice(element.iterancestors(), 3)]
    return any(_WORD_LIST.fullmatch(name) for each in nearby for name in _names(each))
