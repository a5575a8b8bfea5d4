"""The few things that a web page's styles say of a puzzle: direction, emphasis, and what does not show.

Only rules that hold on a wide screen are used.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import tinycss2
from cssselect2 import ElementWrapper, parser
from cssselect2.compiler import CompiledSelector
from lxml.html import HtmlElement

Declarations = dict[str, str]
_Nodes = list[Any]  # as tinycss2 gives them: tokens, declarations or rules

_PROPERTIES = {
    *("display", "visibility", "opacity", "animation", "animation-name", "clip", "clip-path", "left", "max-height"),
    *("mso-list", "direction", "white-space", "font-weight", "text-decoration", "background"),
}
_LONG_FORMS = {"background-color": "background", "text-decoration-line": "text-decoration"}
_GROUPS = ("media", "supports", "layer", "container")  # the at-rules that hold other rules
_NOT_WIDE_SCREEN = re.compile(r"max-|width\s*<|print|speech|portrait|\bnot\b", re.IGNORECASE)
# A rule with no string, comment or block in it, and no brackets in its selectors. Cutting one out changes no other.
_PLAIN_RULE = re.compile(r"""(?<=[{}])((?:[\w\s.#:>+~,-]|\\[:./])++)\{[^{}"'/\\]*+\}""", re.ASCII)
_CLASS = re.compile(r"(?<!\\)\.((?:[\w-]|\\.)+)")
# cssselect2 has an error of its own for most selectors that it cannot read, but not for all.
_BAD_SELECTOR = (ValueError, NotImplementedError, AttributeError, SyntaxError, StopIteration, RecursionError)


class _DeclarationBlock(NamedTuple):
    """What a rule or a style attribute declares."""

    normal: Declarations
    important: Declarations


class _StyleRule(NamedTuple):
    selectors: _Nodes
    block: _DeclarationBlock
    is_layered: bool  # in an `@layer`, which yields to the rules outside


class Stylesheet:
    """A page's rules, matched once against the page as it came: taking an element out would change `:last-child`."""

    def __init__(self, page: HtmlElement, sheets: Iterable[str]) -> None:
        self._normal: dict[HtmlElement, Declarations] = defaultdict(dict)
        self._important: dict[HtmlElement, Declarations] = defaultdict(dict)
        self._attribute = cache(lambda style: _block(tinycss2.parse_blocks_contents(style, skip_comments=True)))
        classes = {name for names in page.xpath("//@class", smart_strings=False) for name in names.split()}
        parsed = (tinycss2.parse_stylesheet(_trimmed(sheet, classes), skip_comments=True) for sheet in sheets)
        rules = [rule for nodes in parsed for rule in _rules(nodes)]
        if rules:
            self._apply(rules, _ElementIndex(page))

    def of(self, element: HtmlElement) -> Declarations:
        """Return what the rules and the element's own style attribute declare for it, without what it inherits."""
        style = element.get("style", "")
        if not style and element not in self._important:
            return self._normal.get(element, {})
        own = self._attribute(style)
        return {**self._normal.get(element, {}), **own.normal, **self._important.get(element, {}), **own.important}

    def inline(self, element: HtmlElement) -> Declarations:
        """Return what the element's style attribute alone declares."""
        own = self._attribute(element.get("style", ""))
        return own.normal | own.important

    def _apply(self, rules: list[_StyleRule], index: "_ElementIndex") -> None:
        selectors = [(selector, rule) for rule in rules for selector in _selectors(rule.selectors)]
        selectors.sort(key=lambda pair: (not pair[1].is_layered, pair[0].specificity))  # the last one wins
        for selector, rule in selectors:
            normal, important = rule.block
            for element in index.matches(selector):
                self._normal[element].update(normal)
                if important:
                    self._important[element].update(important)


def holds_on_wide_screen(condition: str) -> bool:
    """Return whether a list of media, such as `print, screen and (min-width: 40em)`, takes in a wide screen."""
    return not all(map(_NOT_WIDE_SCREEN.search, condition.split(",")))


def _trimmed(sheet: str, classes: set[str]) -> str:
    """Drop plain rules for classes that the page lacks. They are most of a site's sheet, and a megabyte takes 1 s."""

    def may_match(selector: str) -> bool:
        return all(name.replace("\\", "") in classes for name in _CLASS.findall(selector))

    return _PLAIN_RULE.sub(lambda rule: rule[0] if any(map(may_match, rule[1].split(","))) else "", sheet)


def _rules(nodes: _Nodes, outer: _Nodes | None = None, is_layered: bool = False) -> Iterator[_StyleRule]:
    """Yield the rules that hold and declare something of use. `outer` are the selectors of the rule around them."""
    if outer and any(block := _block(nodes)):
        yield _StyleRule(outer, block, is_layered)
    for node in nodes:
        if node.type == "qualified-rule":
            selectors = _nested(node.prelude, outer) if outer else node.prelude
            yield from _rules(tinycss2.parse_blocks_contents(node.content), selectors, is_layered)
        elif node.type == "at-rule" and node.lower_at_keyword in _GROUPS and node.content:
            is_layer = node.lower_at_keyword == "layer"
            if is_layer or holds_on_wide_screen(tinycss2.serialize(node.prelude)):
                yield from _rules(tinycss2.parse_blocks_contents(node.content), outer, is_layered or is_layer)


def _block(nodes: _Nodes) -> _DeclarationBlock:
    block = _DeclarationBlock({}, {})
    for node in nodes:
        if node.type == "declaration" and (name := _LONG_FORMS.get(node.lower_name, node.lower_name)) in _PROPERTIES:
            declarations = block.important if node.important else block.normal
            declarations[name] = tinycss2.serialize(node.value).strip().lower()
    return block


def _nested(selectors: _Nodes, outer: _Nodes) -> _Nodes:
    """Return a nested rule's selectors in full: inside `ul`, both `li` and `& li` are `:is(ul) li`."""
    colon, space, comma = tinycss2.parse_component_value_list(": ,")
    parent = [colon, tinycss2.ast.FunctionBlock(0, 0, "is", outer)]
    whole: _Nodes = []
    for tokens in _between_commas(selectors):
        whole += [] if "&" in tokens else [*parent, space]
        whole += [part for token in tokens for part in (parent if token == "&" else [token])]
        whole.append(comma)
    return whole[:-1]


def _between_commas(tokens: _Nodes) -> list[_Nodes]:
    return [list(group) for is_comma, group in groupby(tokens, lambda token: token == ",") if not is_comma]


def _selectors(tokens: _Nodes) -> Iterator[parser.Selector]:
    """Yield the selectors of whole elements. One that is unknown here spoils no other, since a browser may know it."""
    for each in _between_commas(tokens):
        try:
            (selector,) = parser.parse(each)
        except _BAD_SELECTOR:
            continue
        if selector.pseudo_element is None:
            yield selector


class _Wrapper(ElementWrapper):  # type: ignore[misc]
    """cssselect2 keeps these two as tuples, built by recursion, which a long list or a deep page would exhaust."""

    @property
    def ancestors(self) -> Iterator[ElementWrapper]:
        each = self
        while (each := each.parent) is not None:
            yield each

    @property
    def previous_siblings(self) -> Iterator[ElementWrapper]:
        each = self
        while (each := each.previous) is not None:
            yield each


class _ElementIndex:
    """A page's elements by tag, id and class, so that a selector is tried only where it has a chance."""

    def __init__(self, page: HtmlElement) -> None:
        self._page = page
        self._wrappers = {page: _Wrapper.from_html_root(page)}
        self._named: dict[str, list[HtmlElement]] = defaultdict(list)
        for element in page.iter():
            self._named[str(element.tag)].append(element)
            if name := element.get("id"):
                self._named[f"#{name}"].append(element)
            for name in element.get("class", "").split():
                self._named[f".{name}"].append(element)

    def matches(self, selector: parser.Selector) -> list[HtmlElement]:
        try:
            candidates = self._candidates(selector)
            test = CompiledSelector(selector).test if candidates else None
            return [element for element in candidates if test and test(self._wrapped(element))]
        except _BAD_SELECTOR:
            return []

    def _candidates(self, selector: parser.Selector) -> list[HtmlElement]:
        """Return the elements that have the selector's rarest name, or that lie below or beside those that do."""
        needs = [(self._named.get(name, []), combinator) for name, combinator in _names(selector.parsed_tree)]
        anchors, combinator = min(needs, key=lambda need: len(need[0]), default=([self._page], " "))
        if not combinator:
            return anchors
        if combinator in "+~":
            anchors = [parent for anchor in anchors if (parent := anchor.getparent()) is not None]
        below: dict[HtmlElement, None] = {}
        for anchor in anchors:
            if anchor not in below:
                below |= dict.fromkeys(anchor.iter())
        return min([list(below), *(named for named, combinator in needs if not combinator)], key=len)

    def _wrapped(self, element: HtmlElement) -> ElementWrapper:
        """Return the element as cssselect2 needs it. Only the parts of the page that a rule may reach are wrapped."""
        if element not in self._wrappers:
            for ancestor in reversed(list(element.iterancestors())):
                if ancestor[0] not in self._wrappers:
                    self._wrappers |= {child.etree_element: child for child in self._wrappers[ancestor]}
        return self._wrappers[element]


def _names(tree: Any, combinator: str = "") -> Iterator[tuple[str, str]]:
    """Yield each name that a selector needs, with the combinator after it: `.bank > li` has (".bank", ">")."""
    if isinstance(tree, parser.CombinedSelector):
        yield from _names(tree.right, combinator)
        yield from _names(tree.left, tree.combinator)
        return
    for part in tree.simple_selectors:
        if isinstance(part, parser.LocalNameSelector):
            yield part.lower_local_name, combinator
        elif isinstance(part, parser.IDSelector):
            yield f"#{part.ident}", combinator
        elif isinstance(part, parser.ClassSelector):
            yield f".{part.class_name}", combinator
