"""A game outlasts tabs, Back and a bad connection, and a class plays without spoiling anything."""

import json
import random

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect
from werkzeug.test import Client

from tests.browser.steps import centres, drag, menu, settle, show, struck, violations
from tests.browser.tabs import PATIENCE
from tests.helpers import sized
from webapp import create_app
from webapp.serving.gate import Gate

WORDS = ["tiger", "heron", "otter", "zebra", "camel", "moose"]
ZOO = sized([word.upper() + "Q" for word in WORDS]) + "\n".join(WORDS)


@pytest.fixture
def person(browser, server):
    """Return a function that gives a browser of its own. A script error fails the test."""
    contexts, errors = [], []

    def new(**settings):
        contexts.append(context := browser.new_context(base_url=server.url, **settings))
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: errors.append(error.error))
        return context

    yield new
    for context in contexts:
        context.close()
    assert errors == []


def trace(page, word):
    drag(page, *centres(page, (WORDS.index(word), 0), (WORDS.index(word), 4)))


def box(page, word):
    return page.get_by_role("checkbox", name=f"Found {word}")


def lose_answer(route):
    route.fetch()
    route.abort()


class Chaos:
    """Does at random what people and networks do to two tabs, and knows which words must be marked."""

    def __init__(self, context, seed):
        self.context, self.rng, self.marked, self.is_offline = context, random.Random(seed), set(), False
        self.tabs = [context.new_page(), context.new_page()]
        show(self.tabs[0], ZOO, hints="on")
        self.bookmark = self.tabs[0].url
        self.tabs[1].goto(self.bookmark)

    def step(self):
        tab, steps = self.rng.choice(self.tabs), [self.trace, self.trace, self.tick, self.hint, self.switch_network]
        if not self.is_offline:
            steps += [self.correct, self.go_back, self.reload, self.lose_answer]
        tab.bring_to_front()
        self.rng.choice(steps)(tab, self.rng.choice(WORDS))
        settle(tab)

    def trace(self, tab, word):
        trace(tab, word)
        self.marked.add(word)

    def tick(self, tab, word):
        name = box(tab, word).evaluate("(box) => { const { name } = box; box.click(); return name; }")
        (self.marked.add if name == "tick" else self.marked.discard)(word)

    def hint(self, tab, word):
        tab.get_by_role("button", name=word).dispatch_event("click")

    def switch_network(self, _tab, _word):
        self.is_offline = not self.is_offline
        self.context.set_offline(self.is_offline)

    def correct(self, tab, word):
        tab.mouse.dblclick(*centres(tab, (WORDS.index(word), 5))[0])
        tab.keyboard.type(self.rng.choice("JXZ") + "\n")

    def go_back(self, tab, _word):
        if tab.evaluate("navigation.canGoBack"):
            with tab.expect_event("load"):
                tab.evaluate("history.back()")
        else:
            tab.goto(self.bookmark)

    def reload(self, tab, _word):
        tab.reload()

    def lose_answer(self, tab, word):
        tab.route("**/move?*", lose_answer, times=1)
        self.tick(tab, word)

    def check(self):
        self.is_offline = False
        self.context.set_offline(False)
        for tab in self.tabs:
            tab.reload()
            settle(tab)
            expect(struck(tab)).to_have_text([word for word in WORDS if word in self.marked])


@pytest.mark.parametrize("seed", [11, 54])
def test_random_moves_from_two_tabs_never_lose_a_mark(person, seed):
    chaos = Chaos(person(), seed)
    for _ in range(3):
        for _ in range(12):
            chaos.step()
        chaos.check()


@pytest.mark.parametrize("way", ["by itself", "Try again", "after the tab was closed"])
def test_every_move_made_offline_is_sent_later(person, way):
    context = person()
    show(page := context.new_page(), ZOO, hints="on")
    address = page.url
    context.route("**/move?*", lambda route: route.abort())
    for word in WORDS[:3]:
        trace(page, word)
    box(page, "zebra").click()
    expect(page.locator("#trouble")).to_contain_text("will be sent later")
    expect(page.locator("#tracing polyline")).to_have_count(3)
    expect(struck(page)).to_have_text(["zebra"])
    if way == "after the tab was closed":
        page.close()
    context.unroute_all()
    if page.is_closed():
        (page := context.new_page()).goto(address)
    elif way == "Try again":
        page.get_by_role("button", name=way).dispatch_event("click")
    else:
        page.evaluate("dispatchEvent(new Event('online'))")
    expect(struck(page)).to_have_text(WORDS[:4])
    expect(page.locator("#trouble")).to_be_hidden()


def test_a_phone_is_told_what_to_do_when_it_is_no_longer_paired(page, tmp_path):
    refusal = Client(Gate(create_app(tmp_path), lambda: "")).post("/puzzles").text
    show(page, ZOO, hints="on")
    address = page.url
    for posted in ("**/move?*", "**/puzzles"):
        page.route(posted, lambda route: route.fulfill(status=403, body=refusal))
    trace(page, "tiger")
    expect(page.locator("#trouble")).to_contain_text("Scan the QR code")
    page.goto("/")
    page.get_by_role("button", name="One file").click()
    expect(page.locator(".error")).to_contain_text("Scan the QR code")
    page.unroute_all()
    page.goto(address)
    expect(struck(page)).to_have_text(["tiger"])


def test_the_marks_that_a_release_kept_in_the_browser_are_taken_in(page):
    show(page, "3 5\nCATXW\nOQQQO\nWQQQC\ncat\ncow\nemu", hints="on")
    family = page.locator("#hints").get_attribute("data-family")
    other = ["another.1.5", "nl5Dqt"]
    games = [[f"{family}.1.2064979492", "mdQ_n2-4a2"], other, [f"{family}.1.77", "QWFAgt"]]
    page.evaluate("(games) => localStorage.setItem('wordsearch.progress', games)", json.dumps(games))
    page.reload()
    expect(struck(page)).to_have_text(["cow", "emu"])
    settle(page)
    assert json.loads(page.evaluate("localStorage['wordsearch.progress']")) == [other]


def test_a_teacher_and_two_pupils(person):
    teacher = person().new_page()
    show(teacher, f"{ZOO}\n\n2 4\nHARE\nMOLE\nhare\nmole")
    menu(teacher, "Hide the answers")
    trace(teacher, "moose")
    menu(teacher, "Send to players")
    picture = cv2.imdecode(np.frombuffer(teacher.locator("#link svg").screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    link = cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]
    assert link == teacher.locator("#link code").inner_text() and violations(teacher) == []

    ann, ben = person().new_page(), person(viewport={"width": 390, "height": 750}).new_page()
    for pupil, word in [(ann, "tiger"), (ben, "heron")]:
        pupil.goto(link)
        trace(pupil, word)
        expect(struck(pupil)).to_have_text([word])
        expect(pupil.locator("[data-hit]")).to_have_count(1)
    assert ben.request.post(f"{link}/delete").status == 403
    expect(ben.locator("#delete")).to_have_count(0)
    menu(ben, "Take it off my list")
    expect(ben.get_by_text("off your list")).to_be_visible()
    expect(ben.locator("#recent")).to_be_hidden()

    menu(ann, "Show all answers")
    ann.get_by_label("Next puzzle").click()
    box(ann, "mole").click()
    settle(ann)
    ann.goto("/")
    expect(ann.locator("#recent li")).to_contain_text("Puzzle 2 · 1 of 2 words found")
    ann.locator("#recent a").click()
    expect(struck(ann)).to_have_text(["mole"])

    teacher.get_by_text("Back to the puzzle").click()
    expect(struck(teacher)).to_have_text(["moose"])
    menu(teacher, "Continue on another device")
    (phone := person().new_page()).goto(teacher.locator("#link code").inner_text())
    expect(struck(phone)).to_have_text(["moose"])


def test_moves_that_wait_are_kept_although_their_version_was_deleted(page):
    show(page, ZOO, hints="on")
    old = page.url
    new = page.request.post(f"{old}/cell", form={"row": 1, "col": 6, "letter": "Z"}).url
    page.route("**/move?*", lambda route: route.abort())
    trace(page, "otter")
    settle(page)
    page.goto("/")
    page.unroute_all()
    page.request.post(f"{old}/delete")
    page.goto(new)
    expect(struck(page)).to_have_text(["otter"])
