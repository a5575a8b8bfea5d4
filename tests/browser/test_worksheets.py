"""Other alphabets, bent words, and the check."""

from playwright.sync_api import expect

from solver import read_puzzle, solve
from tests.browser.steps import cell_centre, column, download, menu, selected, settle, show, violations, word
from tests.documents import docx
from tests.helpers import sized


def test_hebrew_is_drawn_from_the_right_and_corrected_where_it_is_clicked(page):
    show(page, "ל ח מ צ\nק ט ז ד\nג ש ב ט\n\nלֶחֶם\nגשם")
    expect(page.locator(".summary")).to_contain_text("columns count from the right")
    assert cell_centre(page, 0, 0)[0] > cell_centre(page, 0, 3)[0]
    line = page.locator("#grid [data-hit] line")
    assert int(line.get_attribute("x1")) > int(line.get_attribute("x2"))
    assert page.get_attribute("td[data-arrow]", "data-arrow").startswith("←")
    page.mouse.dblclick(*cell_centre(page, 2, 2))
    page.keyboard.insert_text("מ")
    assert "גשם found at 3, 1: (direction = E)" in download(page).decode()


def test_a_flipped_grid_is_corrected_where_it_is_clicked_and_back_undoes_the_flip(page):
    show(page, "ל ח מ צ\nק ט ז ד\nג ש ב ט\n\nלֶחֶם\nגשם")
    menu(page, "Flip the grid")
    settle(page)
    page.mouse.dblclick(*cell_centre(page, 2, 2))
    page.keyboard.insert_text("מ")
    assert "גשם found at 3, 1: (direction = E)" in download(page).decode()
    assert cell_centre(page, 0, 0)[0] < cell_centre(page, 0, 3)[0]
    page.evaluate("history.go(-2)")
    expect(page.locator(".summary")).to_contain_text("columns count from the right")


def test_the_arrow_keys_follow_a_flip(page):
    show(page, sized(["לחם" * 40] * 3) + "לחם")
    menu(page, "Flip the grid")
    settle(page)
    page.locator("#viewport").press("ArrowRight")
    expect(page.locator("#viewport")).to_have_attribute("data-left", "4")


def test_cells_of_several_letters(page):
    show(page, "IJ S Q Z\nV X J B\nE W K X\nR Y P L\n\nIJVER\nBIJL")
    expect(page.locator("#notes .warning")).to_have_count(0)
    page.mouse.dblclick(*cell_centre(page, 2, 3))
    page.keyboard.type("ij\n")
    assert (column(page, 1), column(page, 5)) == (["BIJL", "IJVER"], ["3", "4"])


def test_bends_are_offered_and_drawn(open_page):
    page = open_page(360, 560)
    show(page, "4 4\nCAQO\nXTLW\nDOJZ\nKGVJ\ncat\nowl\ndog")
    page.get_by_role("button", name="Search with bends").click()
    assert column(page, 4) == ["E-S", "E-S", "S-W"]
    word(page, "cat").click()
    expect(selected(page).locator("polyline")).to_have_attribute("points", "20,20 60,20 60,60")
    assert b"cat found at 1, 1: (direction = E-S)\n" in download(page)
    expect(page.get_by_role("button", name="Search with bends")).to_have_count(0)


def test_from_a_word_worksheet_with_three_faults_to_a_pdf_that_reads_back_clean(open_page, tmp_path):
    words = ["HAMSTER", "RABBIT", "OTTER", "HERON", "BADGER"]
    rows = ["HAMSTERQ", "QZXPARCJ", "RABBXTVK", "JOTTERZQ", "KVQZXJWV", "HERONQZX", "ZQBADGER", "RETTOVKJ"]
    (sheet := tmp_path / "pets.docx").write_bytes(docx(["Furry friends", list(map(list, rows)), *words]))
    page = open_page(360, 560)
    show(page, sheet)
    expect(page.locator("#check")).to_be_hidden()
    menu(page, "Check this puzzle")
    expect(page.locator("#check li")).to_have_text(
        ["c••• is a rude word", "OTTER occurs again", "RABBIT was not found"]
    )
    page.get_by_role("link", name="c••• is a rude word").click()
    expect(selected(page)).to_have_attribute("data-hit", "1,6,W")
    assert "crap" not in page.content()
    page.get_by_role("link", name="Show the rude words").click()
    expect(page.locator("#check")).to_contain_text("crap")
    assert violations(page) == []

    page.get_by_role("button", name="Mend the grid").click()
    expect(page.locator("#check")).to_contain_text("No fault was found.")
    expect(page.locator("#grid [data-changed]")).to_have_count(3)
    page.wait_for_function(
        "() => remade.getBoundingClientRect().top >= document.querySelector('.board').getBoundingClientRect().bottom"
    )
    assert violations(page) == []
    page.go_back()
    expect(page.locator("#check li")).to_have_count(3)
    page.go_forward()
    page.locator("#remade").get_by_role("link", name="Print or save").click()
    printed = read_puzzle(download(page, "text=Download the PDF"))
    assert (printed.title, sorted(printed.words)) == ("Furry friends", sorted(words))
    assert solve(printed).faults == () and "".join(printed.grid.row(2)) == "RABBITVK"


def test_a_bare_word_list_leads_to_a_new_puzzle(open_page):
    page = open_page(360, 560)
    page.goto("/")
    page.fill("#puzzle_text", "Birds\n\nowl\nheron\nkestrel\nbarn swallow")
    page.get_by_role("button", name="Solve", exact=True).click()
    page.get_by_role("button", name="Make a puzzle from these words").click()
    page.get_by_text("Easy", exact=True).click()
    page.get_by_role("button", name="Save and open").click()
    expect(page.locator("#heading")).to_contain_text("4 of 4 words found")
    assert set(column(page, 4)) == {"E", "S"} and page.locator("h1").inner_text() == "Birds"
