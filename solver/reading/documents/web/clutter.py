"""What on a web page is not the puzzle: code, menus, controls and whatever is hidden."""

import re
from itertools import islice

import regex
from lxml import etree
from lxml.html import HtmlElement

from solver.reading.documents.web.stylesheet import Declarations, Stylesheet

# fmt: off
_NEVER_TEXT = {
    "script", "style", "title", "meta", "link", "template", "xml", "select", "datalist",
    "iframe", "object", "audio", "video", "canvas", "rt", "img",
    "defs", "desc", "metadata", "rect", "line", "path", "circle", "ellipse", "polygon", "polyline",
}
# fmt: on
_FURNITURE_TAGS = {"nav", "footer", "dialog", "noscript"}
_FURNITURE_ROLES = {"navigation", "contentinfo", "menu", "menubar", "toolbar", "dialog", "search"}
# The names of classes stand in for a style sheet that was not saved with the page.
_FURNITURE_NAMES = re.compile(r"((site|page|main|top)[-_]?)?(nav|navbar|navigation|menu|footer)|breadcrumb|modal")
_HIDDEN_NAMES = {"hidden", "d-none", "is-hidden"}
_SPOKEN_NAMES = re.compile(r"sr-only|(cdk-)?visually-?hidden|screen-?reader(-text|-only)?|show-for-sr|offscreen")
_CLIPPED = re.compile(r"rect\([01px, ]+\)|inset\((50|100)%\)")
_OFF_SCREEN = re.compile(r"-\d{3,}r?em|-\d{4,}px|-999px")
_WORD_LIST = re.compile(r"words?([-_]?(list|bank|item))?")
_LETTER = regex.compile(r"\X?")


def remove_clutter(page: HtmlElement, styles: Stylesheet, with_hidden: bool) -> None:
    """Leave in the page only what may be a title, a cell or a word. `with_hidden` spares its hidden parts and menus."""
    for element in list(page.iterdescendants()):
        if element.tag == "input":
            element.text = element.get("value", "")
        declared = styles.of(element)
        is_spared = with_hidden and not _is_remark(element, declared)
        is_aside = element.tag != "body" and (_is_hidden(element, declared) or _is_furniture(element))
        if _is_never_text(element, declared) or (is_aside and not is_spared):
            element.tag = "clutter"
        elif not is_spared and _is_invisible(declared):  # it keeps its place in a row
            element.clear(keep_tail=True)
        elif element.tag == "a" and not _leads_away(element):
            element.tag = "span"
    etree.strip_elements(page, "clutter", with_tail=False)


def letter(element: HtmlElement) -> str | None:
    """Return the one letter in an element, "" if it is empty, or None if it holds more."""
    texts = [text.strip() for text in islice(filter(str.strip, element.itertext()), 2)]
    return "".join(texts) if len(texts) < 2 and _LETTER.fullmatch("".join(texts)) else None


def has_own_text(element: HtmlElement) -> bool:
    return any(text and text.strip() for text in [element.text, *(child.tail for child in element)])


def _names(element: HtmlElement) -> list[str]:
    return f"{element.get('id', '')} {element.get('class', '')}".lower().split()


def _is_never_text(element: HtmlElement, declared: Declarations) -> bool:
    is_bullet = declared.get("mso-list") == "ignore"  # as Word writes one
    return element.tag in _NEVER_TEXT or is_bullet or _is_replaced(element) or _is_control(element)


def _is_replaced(element: HtmlElement) -> bool:
    """Tell <del>cta</del><ins>cat</ins> from a word that is struck out because it was found."""
    if element.tag != "del" or (element.tail or "").strip():
        return False
    following = element.getnext()
    return following is not None and following.tag == "ins"


def _is_hidden(element: HtmlElement, declared: Declarations) -> bool:
    if element.get("hidden") is not None or _is_only_spoken(element, declared):
        return True
    if "display" in declared:
        return declared["display"] == "none"
    return not _HIDDEN_NAMES.isdisjoint(_names(element)) and not letter(element)  # "hidden" may mark an answer


def _is_invisible(declared: Declarations) -> bool:
    fades_in = "animation" in declared or "animation-name" in declared
    is_clear = declared.get("opacity") == "0" and not fades_in
    is_folded = declared.get("max-height") in ("0", "0px")
    return is_clear or is_folded or declared.get("visibility") in ("hidden", "collapse")


def _is_only_spoken(element: HtmlElement, declared: Declarations) -> bool:
    """Tell whether this is text for screen readers, which a page clips or moves off the screen."""
    return bool(
        any(_CLIPPED.fullmatch(declared.get(name, "")) for name in ("clip", "clip-path"))
        or _OFF_SCREEN.fullmatch(declared.get("left", ""))
        or any(map(_SPOKEN_NAMES.fullmatch, _names(element)))
    )


def _is_remark(element: HtmlElement, declared: Declarations) -> bool:
    """Tell a few words about a cell or an entry, such as "row 1", from a part of the page that may hold the puzzle."""
    parent = element.getparent()
    if len(element) or parent is None:
        return False
    return _is_only_spoken(element, declared) or bool((parent.text or "").strip() or (element.tail or "").strip())


def _is_furniture(element: HtmlElement) -> bool:
    return (
        element.tag in _FURNITURE_TAGS
        or element.get("role") in _FURNITURE_ROLES
        or (any(map(_FURNITURE_NAMES.fullmatch, _names(element))) and not letter(element))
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
