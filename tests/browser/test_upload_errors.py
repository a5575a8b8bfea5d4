"""An error on the upload page loses nothing. tests/webapp/test_form.py checks the same without scripts."""

import pytest
from playwright.sync_api import expect

from solver import limits
from tests import documents
from tests.browser.steps import solve, upload, violations

GRID, BAD_GRID = "2 3\nCAT\nDOG\n", "2 3\nCAT\nDO\n"
LONG_LIST = "cat\nemu\n" + ("# " + "x" * 1021 + "\n") * (limits.RETURNED_BYTES.most // 1024)
PASTE = """([target, text]) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File(["picture"], "image.png", {type: "image/png"}));
    clipboardData.setData("text/plain", text);
    const event = new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true});
    return document.querySelector(target).dispatchEvent(event);
}"""


def choose(page, part, name, content):
    data = content.encode() if isinstance(content, str) else content
    page.set_input_files(f"#{part}", {"name": name, "mimeType": "text/plain", "buffer": data})


def selected_text(page):
    return page.locator("#puzzle_text").evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")


def press_solve(page):
    page.get_by_role("button", name="Solve", exact=True).click()


def refused(page, message):
    press_solve(page)
    expect(page.get_by_role("alert")).to_contain_text(message)


def chosen(page, part):
    return page.input_value(f"#{part}").rpartition("\\")[2]


def fail_with_a_long_list(page):
    choose(page, "puzzle", "pets.txt", BAD_GRID)
    choose(page, "words", "long.txt", LONG_LIST)
    refused(page, "pets.txt, line 3")
    page.fill("#puzzle_text", GRID)


def test_a_long_word_list_stays_chosen(form):
    fail_with_a_long_list(form)
    assert chosen(form, "words") == "long.txt"
    assert violations(form) == []
    press_solve(form)
    expect(form.locator(".summary")).to_contain_text("1 of 2 words found")


@pytest.mark.parametrize("label", ["First only", "NW"])
def test_options_in_force_are_unfolded(form, label):
    option = form.get_by_label(label)
    form.get_by_text("Options").click()
    option.click()
    form.get_by_text("Options").click()
    refused(form, "Choose a puzzle file")
    expect(option).to_be_visible()
    expect(option).to_be_checked(checked=label == "First only")


def test_options_that_back_restores_are_unfolded(form):
    form.get_by_text("Options").click()
    form.get_by_label("Words run").select_option("on")
    solve(form, GRID + "cat")
    form.go_back()
    expect(form.get_by_label("Words run")).to_have_value("on")
    expect(form.get_by_label("Words run")).to_be_visible()


def test_typed_text_stays_in_sight_when_a_file_is_chosen(form):
    form.fill("#puzzle_text", "typed")
    choose(form, "puzzle", "pets.txt", GRID + "cat")
    expect(form.get_by_text("This text is left out").first).to_be_visible()
    press_solve(form)
    expect(form.locator("main")).to_contain_text("Pasted puzzle: left out")


def test_a_bad_file_does_not_replace_typed_text(form):
    form.fill("#puzzle_text", "typed")
    choose(form, "puzzle", "pets.txt", BAD_GRID)
    refused(form, "pets.txt, line 3")
    expect(form.locator("#puzzle_text")).to_have_value("typed")


def test_pasted_cells_are_taken_as_text_and_not_as_their_picture(form):
    for target in ("#puzzle_text", "#words_text", "h1"):
        assert form.evaluate(PASTE, [target, "cat\tdog"]), target
        assert chosen(form, "puzzle") == chosen(form, "words") == "", target


@pytest.mark.parametrize("text", ["", "image.png"])
def test_a_pasted_picture_is_chosen(form, text):
    form.evaluate(PASTE, ["#puzzle_text", text])
    assert chosen(form, "puzzle") == "image.png"


@pytest.mark.parametrize(("part", "button"), [("puzzle", "Take a photo"), ("words", "Take a photo of the list")])
def test_each_cameras_input_is_in_the_document(open_page, part, button):
    page = open_page(touch=True)
    page.goto("/")
    page.get_by_text("Separate word list").click()
    with page.expect_file_chooser() as opened:
        page.get_by_role("button", name=button, exact=True).click()
    assert opened.value.element.evaluate("input => input.isConnected")
    opened.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": b"photo"})
    assert chosen(page, part) == "photo.jpg"


@pytest.mark.parametrize("target", ["#upload", "#edit"])
def test_repeated_clicks_send_once(page, target):
    page.goto(upload(page.request, GRID + "cat") + "/edit" if target == "#edit" else "/")
    page.fill("#puzzle_text", "DOG\nCAT" if target == "#edit" else GRID)
    page.evaluate(
        """form => document.querySelector(form).addEventListener("submit", () => {
        sessionStorage.sent = Number(sessionStorage.sent ?? 0) + 1;
    })""",
        target,
    )
    with page.expect_navigation():
        page.locator(f"{target} [type=submit]").evaluate("button => [1, 2, 3].forEach(() => button.click())")
    assert page.evaluate("sessionStorage.sent") == "1"


def test_a_cut_network_keeps_the_form(form):
    choose(form, "puzzle", "pets.txt", GRID + "cat")
    form.context.set_offline(True)
    refused(form, "No answer came from the server")
    form.context.set_offline(False)
    press_solve(form)
    expect(form.locator("h1")).to_have_text("pets")


def test_a_file_that_has_gone_is_not_blamed_on_the_network(form, tmp_path):
    (path := tmp_path / "pets.txt").write_text(GRID)
    form.set_input_files("#puzzle", path)
    path.unlink()
    refused(form, "pets.txt has changed or moved")


def test_a_file_over_the_limit_is_refused_before_it_is_sent(form, tmp_path):
    with (path := tmp_path / "huge.txt").open("wb") as file:
        file.truncate(limits.FILE_BYTES.most + 1)
    form.set_input_files("#puzzle", path)
    form.context.set_offline(True)
    refused(form, "huge.txt: the file has")


def test_a_new_encoding_reads_the_file_anew_until_its_text_is_edited(form):
    choose(form, "puzzle", "pets.txt", "2 3\nКОТ\nДО\nкот".encode("cp1251"))
    refused(form, "pets.txt, line 3")
    assert (chosen(form, "puzzle"), selected_text(form)) == ("pets.txt", "ÄÎ")
    form.get_by_text("Options").click()
    form.get_by_label("Encoding").fill("cp1251")
    refused(form, "pets.txt, line 3")
    assert selected_text(form) == "ДО"
    form.keyboard.insert_text("ДОМ")
    assert chosen(form, "puzzle") == ""
    press_solve(form)
    expect(form.locator(".summary")).to_contain_text("1 of 1 word found")


def test_a_second_bad_file_replaces_only_text_that_was_not_edited(form):
    choose(form, "puzzle", "pets.txt", BAD_GRID)
    refused(form, "pets.txt, line 3")
    choose(form, "puzzle", "farm.txt", "2 3\nOX\nHEN\n")
    refused(form, "farm.txt, line 2")
    assert selected_text(form) == "OX"
    form.keyboard.insert_text("COW")
    choose(form, "puzzle", "pets.txt", BAD_GRID)
    refused(form, "pets.txt, line 3")
    expect(form.locator("#puzzle_text")).to_have_value("2 3\nCOW\nHEN\n")


def test_a_bad_files_text_goes_with_the_file(form):
    choose(form, "puzzle", "pets.txt", BAD_GRID)
    refused(form, "pets.txt, line 3")
    form.get_by_role("button", name="Remove").click()
    expect(form.locator("#puzzle_text")).to_have_value("")


def test_a_files_text_is_not_taken_for_typed_text_when_the_file_is_read_at_last(form):
    choose(form, "puzzle", "pets.txt", "2 3\nCAT\nO山川\n山川".encode("euc_jp"))
    refused(form, "pets.txt, line")
    form.get_by_text("Options").click()
    form.get_by_label("Encoding").fill("euc_jp")
    press_solve(form)
    expect(form.locator(".summary")).to_contain_text("1 of 1 word found")
    expect(form.locator("main")).not_to_contain_text("Pasted puzzle")
    form.go_back()
    expect(form.locator("#puzzle_text")).to_have_value("")


@pytest.mark.parametrize(("scripts", "label"), [(True, "Shortest word"), (False, "Shortest word"), (False, "PDF page")])
def test_a_bad_number_in_folded_options_is_shown(open_page, scripts, label):
    form = open_page(scripts=scripts)
    form.goto("/")
    form.fill("#puzzle_text", GRID)
    form.get_by_text("Options").click()
    form.get_by_label(label).fill("0")
    form.get_by_text("Options").click()
    refused(form, 'must be a whole number from 1 up, not "0"')
    expect(form.get_by_label(label)).to_be_visible()


@pytest.mark.skip(reason="The reader of documents does not yet give an error its lines.")
def test_a_documents_damaged_row_is_corrected_in_the_box(form):
    choose(form, "puzzle", "farm.docx", documents.docx(["Farm", "C A T S", "O X E", "W H E N", "Q Z J K", "", "oxen"]))
    refused(form, "this row has 3 cells")
    assert selected_text(form) == "O X E"
    form.keyboard.insert_text("O X E N")
    press_solve(form)
    expect(form.locator(".summary")).to_contain_text("1 of 1 word found")
