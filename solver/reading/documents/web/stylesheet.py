"""The few things that a web page's styles say of a puzzle: direction, weight, font, and what does not show.

Only rules that hold on a wide screen are used, and of those the ones whose selectors are tags, classes and ids.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lxml.html import HtmlElement

Declarations = dict[str, str]

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_BLOCK_EDGE = re.compile(r"([^{}]*+)([{}]|\Z)")
_DECLARATION = re.compile(
    r"(?:^|;)\s*+(direction|display|visibility|white-space|font-weight|font-family|clip|clip-path|left|mso-list)"
    r"\s*+:([^;]*+)",
    re.IGNORECASE,
)
_NOT_WIDE_SCREEN = re.compile(r"max-|width\s*<|print|speech|portrait|\bnot\b|keyframes", re.IGNORECASE)
_SIMPLE_SELECTOR = re.compile(r"(?:[\w.#\s>-]|\\:)++")
_CHILD = re.compile(r">\s*+[^\s>]++\s*+$")
_IMPORTANT = re.compile(r"\s*+!\s*+important$")
_NAME = re.compile(r"[.#]?[\w:-]+")


class _Rule(NamedTuple):
    weight: tuple[int, int, int, int]  # its ids, classes and tags, and its place: the heaviest rule wins
    own: set[str]  # the names that an element must have, such as "td" and ".cell"
    outer: list[set[str]]  # those of elements around it
    parent: set[str]  # those of the one right around it, after a `>`
    declarations: Declarations


class Stylesheet:
    def __init__(self, sheets: Iterable[str]) -> None:
        self._rules: dict[str, list[_Rule]] = defaultdict(list)  # by one of the names that they need
        for place, (selector, declarations) in enumerate(rule for sheet in sheets for rule in _rules(sheet)):
            steps = [set(_NAME.findall(step)) for step in selector.replace("\\", "").replace(">", " ").split()]
            if steps and all(steps):
                *outer, own = steps
                weight = (selector.count("#"), selector.count("."), len(steps), place)
                parent = outer[-1] if outer and _CHILD.search(selector) else set()
                self._rules[min(own)].append(_Rule(weight, own, outer, parent, declarations))

    def of(self, element: HtmlElement) -> Declarations:
        """Return what the rules and the element's own style attribute declare for it, without what it inherits."""
        cascade = [rule.declarations for rule in self._rules_for(element)] + [_declarations(element.get("style", ""))]
        values = [item for declarations in cascade for item in declarations.items()]
        values.sort(key=lambda item: bool(_IMPORTANT.search(item[1])))  # the last one wins
        return {name: _IMPORTANT.sub("", value) for name, value in values}

    def _rules_for(self, element: HtmlElement) -> list[_Rule]:
        if not self._rules:
            return []
        names = _names(element)
        rules = [rule for name in names for rule in self._rules.get(name, ()) if rule.own <= names]
        return sorted((rule for rule in rules if _is_inside(element, rule)), key=lambda rule: rule.weight)


def inline_style(element: HtmlElement) -> Declarations:
    return {name: _IMPORTANT.sub("", value) for name, value in _declarations(element.get("style", "")).items()}


def _declarations(text: str) -> Declarations:
    return {name.lower(): value.strip().lower() for name, value in _DECLARATION.findall(text)}


def _rules(sheet: str) -> Iterator[tuple[str, Declarations]]:
    """Yield each simple selector of the rules that hold, with what it declares."""
    opened: list[str] = []
    for text, edge in _BLOCK_EDGE.findall(_COMMENT.sub("", sheet)):
        if edge == "{":
            opened.append(text.rpartition(";")[2])
        elif opened:
            selectors, declarations = opened.pop(), _declarations(text)
            if declarations and all(map(_holds, opened)):
                yield from ((each, declarations) for each in selectors.split(",") if _SIMPLE_SELECTOR.fullmatch(each))


def _holds(condition: str) -> bool:
    """Return whether the rules inside an at-rule, such as `@media screen`, apply on a wide screen."""
    return condition.lstrip().startswith("@") and not _NOT_WIDE_SCREEN.search(condition)


def _names(element: HtmlElement) -> set[str]:
    return {str(element.tag), f"#{element.get('id', '')}", *(f".{name}" for name in element.get("class", "").split())}


def _is_inside(element: HtmlElement, rule: _Rule) -> bool:
    parent = element.getparent()
    if rule.parent and (parent is None or not rule.parent <= _names(parent)):
        return False
    ancestors = map(_names, element.iterancestors())
    return all(any(step <= names for names in ancestors) for step in reversed(rule.outer))
