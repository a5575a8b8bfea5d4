"""An error on the upload page loses nothing."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from solver import limits
from tests.browser.steps import solve

GRID, BAD_GRID = "2 3\nCAT\nDOG\n", "2 3\nCAT\nDO\n"
LONG_LIST = "cat\nemu\n" + ("# " + "x" * 1021 + "\n") * (limits.RETURNED_BYTES.most // 1024)
PASTE = """([target, text]) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File(["picture"], "image.png", {type: "image/png"}));
    clipboardData.setData("text/plain", text);
    const event = new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true});
    return document.querySelector(target).dispatchEvent(event);
}"""


@pytest.fixture(params=[True, False], ids=["scripts", "no scripts"])
def either_page(request, open_page):
    return open_page(java_script_enabled=request.param)


def choose(page, part, name, text):
    page.set_input_files(f"#{part}", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def press_solve(page):
    page.get_by_role("button", name="Solve", exact=True).click()


def refused(page, message):
    press_solve(page)
    expect(page.get_by_role("alert")).to_contain_text(message, timeout=30_000)


def chosen(page, part):
    return page.input_value(f"#{part}").rpartition("\\")[2]


def fail_with_a_long_list(page):
    choose(page, "puzzle", "pets.txt", BAD_GRID)
    choose(page, "words", "long.txt", LONG_LIST)
    refused(page, "pets.txt, line 3")
    page.fill("#puzzle_text", GRID)


def test_a_long_word_list_stays_chosen(page):
    fail_with_a_long_list(page)
    assert chosen(page, "words") == "long.txt"
    assert Axe().run(page).violations_count == 0
    press_solve(page)
    expect(page.locator(".summary")).to_contain_text("1 of 2 words found", timeout=30_000)


def test_without_scripts_a_dropped_list_is_asked_for_until_it_is_given_up(open_page):
    page = open_page(java_script_enabled=False)
    fail_with_a_long_list(page)
    expect(page.get_by_text("Choose long.txt again")).to_be_visible()
    refused(page, "long.txt is missing")
    page.get_by_label("Go on without it").check()
    press_solve(page)
    expect(page.locator("h1")).to_have_text("pets")


@pytest.mark.parametrize("label", ["First only", "NW"])
def test_options_in_force_are_unfolded(either_page, label):
    option = either_page.get_by_label(label)
    either_page.get_by_text("Options").click()
    option.click()
    either_page.get_by_text("Options").click()
    refused(either_page, "Choose a puzzle file")
    expect(option).to_be_visible()
    expect(option).to_be_checked(checked=label == "First only")


def test_options_that_back_restores_are_unfolded(page):
    page.get_by_text("Options").click()
    page.get_by_label("What the words are").fill("pets")
    solve(page, GRID + "cat")
    page.go_back()
    expect(page.get_by_label("What the words are")).to_have_value("pets")
    expect(page.get_by_label("What the words are")).to_be_visible()


def test_typed_text_stays_in_sight_when_a_file_is_chosen(page):
    page.fill("#puzzle_text", "typed")
    choose(page, "puzzle", "pets.txt", GRID + "cat")
    expect(page.get_by_text("This text is left out").first).to_be_visible()
    press_solve(page)
    expect(page.locator("main")).to_contain_text("Pasted puzzle: left out")


def test_a_bad_file_does_not_replace_typed_text(either_page):
    either_page.fill("#puzzle_text", "typed")
    choose(either_page, "puzzle", "pets.txt", BAD_GRID)
    refused(either_page, "pets.txt, line 3")
    expect(either_page.locator("#puzzle_text")).to_have_value("typed")


@pytest.mark.parametrize("target", ["#puzzle_text", "#words_text", "h1"])
def test_pasted_cells_are_taken_as_text_and_not_as_their_picture(page, target):
    assert page.evaluate(PASTE, [target, "cat\tdog"])
    assert chosen(page, "puzzle") == chosen(page, "words") == ""


@pytest.mark.parametrize("text", ["", "image.png"])
def test_a_pasted_picture_is_chosen(page, text):
    page.evaluate(PASTE, ["#puzzle_text", text])
    assert chosen(page, "puzzle") == "image.png"


def test_the_cameras_input_is_in_the_document(open_page):
    page = open_page(has_touch=True, is_mobile=True)
    with page.expect_file_chooser() as opened:
        page.get_by_role("button", name="Take a photo").click()
    assert opened.value.element.evaluate("input => input.isConnected")
    opened.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": b"photo"})
    assert chosen(page, "puzzle") == "photo.jpg"


@pytest.mark.parametrize(("text", "title"), [(GRID, "pets"), ("2 3\nEMU\nOWL\nowl", "Word search")])
def test_a_files_name_stays_with_its_correction_and_not_with_another_puzzle(either_page, text, title):
    choose(either_page, "puzzle", "pets.txt", BAD_GRID)
    refused(either_page, "line 3")
    either_page.fill("#puzzle_text", text)
    press_solve(either_page)
    expect(either_page.locator("h1")).to_have_text(title)


def test_swapped_files_take_the_title_from_the_grid(page):
    choose(page, "puzzle", "list.txt", "cat\ngo\ndog\n")
    choose(page, "words", "pets.txt", GRID)
    press_solve(page)
    expect(page.locator("h1")).to_have_text("pets")


@pytest.mark.parametrize("form", ["#upload", "#edit"])
def test_repeated_clicks_send_once(page, form):
    if form == "#edit":
        solve(page, GRID + "cat")
        page.goto(page.url.partition("?")[0] + "/edit")
    page.fill("#puzzle_text", "DOG\nCAT" if form == "#edit" else GRID)
    page.evaluate(
        """form => document.querySelector(form).addEventListener("submit", () => {
        sessionStorage.sent = Number(sessionStorage.sent ?? 0) + 1;
    })""",
        form,
    )
    with page.expect_navigation():
        page.locator(f"{form} [type=submit]").evaluate("button => [1, 2, 3].forEach(() => button.click())")
    assert page.evaluate("sessionStorage.sent") == "1"


def test_a_cut_network_keeps_the_form(page):
    choose(page, "puzzle", "pets.txt", GRID + "cat")
    page.context.set_offline(True)
    refused(page, "No answer came from the server")
    page.context.set_offline(False)
    press_solve(page)
    expect(page.locator("h1")).to_have_text("pets")


def test_a_file_that_has_gone_is_not_blamed_on_the_network(page, tmp_path):
    (path := tmp_path / "pets.txt").write_text(GRID)
    page.set_input_files("#puzzle", path)
    path.unlink()
    refused(page, "pets.txt has changed or moved")


def test_a_file_over_the_limit_is_refused_before_it_is_sent(page, tmp_path):
    with (path := tmp_path / "huge.txt").open("wb") as file:
        file.truncate(limits.FILE_BYTES.most + 1)
    page.set_input_files("#puzzle", path)
    page.context.set_offline(True)
    refused(page, "huge.txt: the file has")
