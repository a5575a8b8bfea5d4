import re

import pytest
from werkzeug.test import Client

from tests.webapp.stores import titled
from webapp.serving.maker import COOKIE
from webapp.storage.store import Store

CAT = "1 3\nCAT\ncat"


def edited(client, address):
    return client.post(f"{address}/cell", data={"row": 1, "col": 1, "letter": "B"}).location.split("?")[0]


def alive(client, *addresses):
    return [client.get(address).status_code == 200 for address in addresses]


def delete(client, address, **fields):
    return client.post(f"{address}/delete", data=fields, follow_redirects=True).text


@pytest.fixture
def versions(client, upload):
    first = upload(CAT)
    second = edited(client, first)
    return first, second, edited(client, second)


def test_earlier_versions_go_too_and_other_puzzles_stay(client, upload):
    other, first = upload(CAT), upload(CAT)
    undone, last = edited(client, first), edited(client, first)
    assert "the 2 earlier versions" in client.get(last).text
    assert "deleted, with 2 earlier versions." in delete(client, last, earlier="on")
    assert alive(client, other, first, undone, last) == [True, False, False, False]


def test_later_versions_stay_and_the_form_says_so(client, versions):
    assert "1 later version that you made will stay" in client.get(versions[1]).text
    assert "deleted, with 1 earlier version." in delete(client, versions[1], earlier="on")
    assert alive(client, *versions) == [False, False, True]


def test_the_bare_route_deletes_one_version_and_says_only_what_happened(client, versions):
    assert "The puzzle was deleted." in delete(client, versions[2])
    assert "already gone" in delete(client, versions[2], earlier="on")
    assert alive(client, *versions) == [True, True, False]


def test_a_visitor_neither_sees_nor_removes_the_other_versions(app, client, versions):
    visitor = app.test_client()
    page = visitor.get(versions[1]).text
    assert not re.search("(earlier|later) version", page)
    assert [address.split("/")[-1] in page for address in versions] == [False, True, False]
    assert 'id="delete"' not in page and "Take it off my list" in page
    edited(visitor, versions[1])  # which gives them a cookie
    for stranger in (visitor, app.test_client()):
        assert "Only the browser that made" in delete(stranger, versions[1], earlier="on")
    assert alive(client, *versions) == [True, True, True]


def test_anyone_may_delete_a_version_that_was_stored_with_no_cookie(client, tmp_path):
    address = f"/puzzles/{Store(tmp_path).add([titled('Old')])}"
    assert 'id="delete"' in client.get(address).text
    assert "The puzzle was deleted." in delete(client, address)


def test_the_computer_may_delete_what_its_phones_made_and_nothing_else(app, client, upload, phones):
    phone, other_phone = Client(phones.gate), Client(phones.gate)
    for each in (phone, other_phone):
        each.get("/?" + phones.url_of("/").partition("?")[2])
    computers, its = upload(CAT), phone.post("/puzzles", data={"puzzle_text": CAT}).location
    for stranger, address in [(phone, computers), (other_phone, its), (app.test_client(), computers)]:
        assert stranger.post(f"{address}/delete").status_code == 403
    phones.forget()
    assert "The puzzle was deleted." in delete(client, its)


def test_each_maker_removes_only_their_own(app, client, versions):
    visitor = app.test_client()
    theirs = edited(visitor, versions[2])
    delete(visitor, edited(visitor, theirs), earlier="on")
    assert alive(client, *versions, theirs) == [True, True, True, False]


def test_the_cookie_comes_with_the_first_puzzle_and_is_not_stored(app, client, upload):
    client.get("/")
    assert client.get_cookie(COOKIE) is None
    upload(CAT)
    cookie = client.get_cookie(COOKIE)
    assert (cookie.http_only, cookie.same_site, cookie.max_age) == (True, "Lax", 400 * 24 * 3600)
    assert cookie.value.encode() not in app.extensions["puzzles"].store.path.read_bytes()


@pytest.mark.parametrize("part", ["", "/edit", "/export/json", "/stored"])
def test_nothing_of_a_puzzle_may_be_cached(client, upload, part):
    assert client.get(upload(CAT) + part).headers["Cache-Control"] == "no-store"
