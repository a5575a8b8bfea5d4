import pytest
from playwright.sync_api import expect

from tests.benchmarks.measure import english_puzzle, english_words
from tests.browser.steps import cell_centre, column, selected, settle, upload


@pytest.fixture(scope="module")
def address(uploader):
    return upload(uploader, english_puzzle(300), english_words())


@pytest.fixture
def huge(page, address):
    page.goto(address)
    return page


def corner(page):
    settle(page)
    return [int(page.get_attribute("#viewport", f"data-{side}")) for side in ("top", "left")]


def test_sorting_and_paging_cover_all_hits_with_few_elements(huge):
    huge.locator("thead").get_by_role("link", name="Row").click()
    assert column(huge, 2)[0] == "0"
    huge.locator("#table").get_by_label("Last page").click()
    assert column(huge, 2)[-1] == "299"
    first = huge.locator("#not-found li").first.text_content()
    huge.locator("#missing").get_by_label("Next page").click()
    expect(huge.locator("#not-found li").first).not_to_have_text(first)
    assert huge.locator("*").count() < 30_000


def test_selecting_a_hit_brings_it_into_view(huge):
    row = huge.locator("#results tbody tr").nth(9)
    row.locator("td").last.click()
    expect(selected(huge)).to_have_attribute("data-hit", row.get_attribute("data-key"))
    top, left = corner(huge)
    assert 0 <= int(selected(huge).get_attribute("data-row")) - top < 20
    assert 0 <= int(selected(huge).get_attribute("data-col")) - left < 20


def test_panning_by_box_keys_drag_and_overview(huge):
    huge.get_by_label("Go to row").fill("110")
    huge.get_by_label("and column").fill("210")
    huge.get_by_role("button", name="Go", exact=True).click()
    assert corner(huge) == [100, 200]
    expect(huge.locator("#grid [data-hit]").nth(9)).to_be_attached()
    huge.locator("#viewport").press("ArrowDown")
    assert corner(huge) == [104, 200]
    start, stop = cell_centre(huge, 10, 10), cell_centre(huge, 7, 15)
    huge.mouse.move(*start)
    huge.mouse.down()
    huge.mouse.move(*stop, steps=4)
    huge.mouse.up()
    assert corner(huge) == [107, 195]
    huge.click("#overview", position={"x": 1, "y": 1})
    assert corner(huge) == [0, 0]


def test_a_new_order_starts_at_its_top_whatever_is_selected(huge):
    huge.locator("#results .place").nth(4).click()
    huge.locator("thead").get_by_role("link", name="Column").click()
    assert column(huge, 3)[0] == "0"
