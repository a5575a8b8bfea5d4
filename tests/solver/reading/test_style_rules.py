"""A web page's style rules are followed as a browser follows them."""

import time
from email.message import EmailMessage

import pytest

from solver import read_puzzle
from solver.reading.documents.web.html import read_html

LIST = "<ul id=bank><li>CAT<li class=mid>COW<li class='a b' id=last data-off data-state=gone>HEN</ul>"


def shown(rules, body=LIST):
    return [line.text for line in read_html(f"<style>{rules}</style>{body}")]


@pytest.mark.parametrize(
    "rules",
    [
        "[data-off]{display:none}",
        "li[data-state^='go']{display:none}",
        "li:last-child{display:none}",
        "#bank>:nth-child(n+3){display:none}",
        "li:nth-of-type(3){display:none}",
        ".mid+li{display:none}",
        ".mid~*{display:none}",
        "li:not(:first-child,.mid){display:none}",
        "ul:has(.mid) :is(.a,.z){display:none}",
        "UL LI.a{DISPLAY:NONE}",
        'p::after{content:"}"}.a{display:none}',
        '.a{content:"{;";display:none}',
        '.z{content:"/*"}.a{display:none}.z{content:"*/"}',
        ".z{background:url(data:a;b{)}.a{display:/* off */none}",
        "<!-- .a{display:none} -->",
        ".a{display:none ! important}#last{display:block}",
        ".a{display:none!important;display:block}",
        "#last{display:none}.a.b{display:block}",
        "li[data-off]{display:none}.a{display:block}",
        ".a{display:block}.b{display:none}",
        ".a,li:-moz-focusring{display:none}",
        "@media screen{@supports (display:grid){.a{display:none}}}",
        "@media print,(min-width:40em){.a{display:none}}",
        ".a{display:none}@layer base{#last{display:block}}",
        "ul{color:red;.a{display:none}}",
        "li{&.a{@media (width>=48rem){display:none}}}",
        ".a{visibility:collapse}",
        ".a{opacity:0}",
        ".a{max-height:0;overflow:hidden}",
        ".a{display:none",
        "p{}.z{color:red}.z,.a{display:none}.z{color:red}",
        "p{}li:not(.z).a{display:none}",
        r"p{}.\61 {display:none}",
        'p{content:"}.z{"}.a{display:none}p{content:"}"}',
        "p{}/*}.z{*/.a{display:none}",
    ],
)
def test_a_rule_hides_an_entry(rules):
    assert shown(rules) == ["CAT", "COW"]


@pytest.mark.parametrize(
    "rules",
    [
        "li::before,li:after,li::marker{display:none}",
        "li:hover{display:none}",
        "ol li,body>li,.a+li{display:none}",
        '.a{content:";display:none;"}',
        "@media print{.a{display:none}}",
        "@media (max-width:600px){.a{display:none}}",
        "@keyframes fade{li{display:none}}",
        "li{opacity:0;animation:fade 1s forwards}",
        "li{display:none}#bank li{display:block}",
        "</style><style media='(max-width:600px)'>.a{display:none}",
        "[*|a],li:lang(a (b)),li:nth-child(+),li:nth-child(n+),>,:not(){display:none}",
        ":not(" * 300 + "p" + ")" * 300 + "{display:none}",
    ],
    ids=lambda rules: rules[:50],
)
def test_a_rule_hides_nothing(rules):
    assert shown(rules) == ["CAT", "COW", "HEN"]


def test_a_style_attribute_yields_only_to_an_important_rule():
    body = (
        "<p style='display:block'>CAT<p class=a style='display:block'>COW<p class=a style='display:block!important'>HEN"
    )
    assert shown("p{display:none}.a{display:none!important}", body) == ["CAT", "HEN"]


def test_rules_see_the_page_with_its_clutter():
    assert shown("p:last-child{display:none}", "<div><p>CAT</p><p>COW</p><script></script></div>") == ["CAT", "COW"]


def test_a_rule_for_the_siblings_of_a_long_list():
    assert shown(".end~p{display:none}", "<p>CAT" * 1200 + "<p class=end>COW<p>HEN")[-2:] == ["CAT", "COW"]


def test_many_rules_on_many_elements_are_quick():
    rules = "".join(f".box{number} div,.unused{number} div{{display:none}}" for number in range(800))
    boxes = "".join(f"<div class=box{number}><div>COW</div><div></div><div></div></div>" for number in range(800))
    start = time.process_time()
    assert shown(rules, "<div>" * 20 + f"<p>CAT</p>{boxes}") == ["CAT"]
    assert time.process_time() - start < 2


@pytest.mark.parametrize("address", ["https://example.com/css/a.css", "../css/a.css", "/css/a.css", "cid:sheet"])
def test_a_single_file_finds_its_sheet_by_any_of_its_addresses(address):
    page = f"<link rel=stylesheet href={address}><pre>CATS\nOXEN\nWHEN</pre>{LIST}"
    file = EmailMessage()
    file.set_content(page, "html", headers=["Content-Location: https://example.com/farm/"])
    file.add_related(
        ".a{display:none}", "css", cid="<sheet>", headers=["Content-Location: https://example.com/css/a.css"]
    )
    assert read_puzzle(file.as_bytes()).words == ("CAT", "COW")


def bold(page):
    return [line.text for line in read_html(page) if "bold" in line.styles]


@pytest.mark.parametrize(
    "heading",
    [
        "<p><u>Birds</u>",
        "<p><mark>Birds</mark>",
        "<p><span style='text-decoration:underline'>Birds</span>",
        "<p style='background-color:#ddd'>Birds",
        "<style>.head{background:silver}</style><p class=head>Birds",
        "<style>p:first-of-type{text-decoration-line:underline}</style><p>Birds",
    ],
)
def test_an_underlined_or_shaded_heading_counts_as_bold(heading):
    assert bold(f"<div style='background:ivory'>{heading}<p>Hen<p>Owl</div>") == ["Birds"]


@pytest.mark.parametrize(
    ("rules", "heading"),
    [
        ("", "<tr bgcolor=silver><td>Birds<td>Beasts"),
        ("", "<tr><td bgcolor=pink><p>Birds</p><td bgcolor=tan>Beasts"),
        ("", "<tr><td><u>Birds</u><td><u>Beasts</u>"),
        ("thead{background:#eee}", "<thead><tr><td>Birds<td>Beasts</thead>"),
        ("tr:first-child{font-weight:bold}", "<tr><td>Birds<td>Beasts"),
        ("td{background:ivory}tr:first-child td{background:tan}", "<tr><td>Birds<td>Beasts"),
    ],
)
def test_a_marked_first_row_is_no_part_of_the_list(rules, heading):
    words = f"<table>{heading}<tr><td>Hen<td>Cat<tr><td>Owl<td>Cow</table>"
    puzzle = read_puzzle(f"<style>{rules}</style><pre>CATS\nOWLN\nWHEN</pre>{words}")
    assert sorted(puzzle.words) == ["Cat", "Cow", "Hen", "Owl"]


@pytest.mark.parametrize(
    "rules",
    ["td{background:tan}", "tr:nth-child(even){background:#eee}", "table{background:tan}", "td{background:#FFF}"],
)
def test_shading_that_sets_nothing_apart_is_not_bold(rules):
    rows = "".join(f"<tr><td>{word}" for word in ["<b>Birds</b>", "Hen", "Owl", "Emu", "Jay"])
    assert bold(f"<style>{rules}</style><table>{rows}</table>") == ["Birds"]
