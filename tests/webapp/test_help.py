"""Help is the manual, whole and offline, and each task has an example."""

from urllib.parse import urldefrag, urljoin

import lxml.html
import pytest

from tests.helpers import ROOT


def page_at(client, address):
    reply = client.get(address)
    assert reply.status_code == 200, address
    return lxml.html.fromstring(reply.text)


def test_every_page_is_reached_and_its_links_and_pictures_work(client):
    pages, wanted = {}, page_at(client, "/").xpath("//nav/a[.='Help']/@href")
    while wanted:
        address, anchor = urldefrag(wanted.pop())
        if address not in pages:
            page = pages[address] = page_at(client, address)
            links = [urljoin(address, link) for link in page.xpath("//article//a[not(@class)]/@href")]
            wanted += [link for link in links if not link.startswith("https://")]
            for source in page.xpath("//article//img/@src"):
                assert client.get(urljoin(address, source)).mimetype in ("image/png", "image/jpeg")
        assert not anchor or pages[address].xpath(f"//*[@id='{anchor}']"), f"{address}#{anchor}"
    assert {page.findtext(".//h1") for page in pages.values()} == {
        path.read_text("utf-8").partition("\n")[0].removeprefix("# ") for path in (ROOT / "docs").glob("*.md")
    }


@pytest.mark.parametrize("address", ["/help/nothing.md", "/help/..%2FREADME.md", "/help/images/..%2Fsolve.md"])
def test_it_gives_no_other_file(client, address):
    assert client.get(address).status_code == 404


@pytest.mark.parametrize(
    ("task", "shown"),
    [
        ("solve", "//*[@id='photo']"),
        ("check", "//*[@id='check']//button[contains(., 'Mend the grid')]"),
        ("play", "//*[@id='hints']"),
        ("diff", "//*[@id='download']"),
        ("make", "//*[@id='preview']//*[local-name()='svg']"),
    ],
)
def test_a_tasks_example_opens_where_its_walk_through_goes_on(client, task, shown):
    control = page_at(client, f"/help/{task}.md").xpath("//*[@id='example']/*[@class='button']")[0]
    assert control.text in page_at(client, "/").text_content()
    address = control.get("href") or client.post("/puzzles", data={"example": control.get("value")}).location
    assert page_at(client, address).xpath(shown)
