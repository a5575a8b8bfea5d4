"""The main journey in a second browser."""

import pytest

from tests.firefox import firefox
from tests.get_browser import installed_firefox
from tests.helpers import COMEDY, COMEDY_REPORT

SETTLED = "main:not([aria-busy])"


@pytest.mark.skipif(not installed_firefox(), reason="Firefox is not installed")
def test_upload_click_a_word_sort_and_download(server, tmp_path):
    with firefox(tmp_path) as tab:
        tab.go(server.url)
        tab.choose_file(".scripted #puzzle", COMEDY)
        tab.click(".submit button")
        tab.wait_for_address("/puzzles/")
        assert "9 of 10 words found" in tab.texts(".scripted .summary")[0]

        tab.click("#results [data-word=RUR] .word")
        assert tab.texts(f"{SETTLED} #status > span") == ["RUR\noccurs 2 times."]
        assert len(tab.texts("#grid [data-word=RUR][data-selected]")) == 2

        tab.click("#results th:last-child a")
        assert tab.texts(f"{SETTLED} th[aria-sort]") == ["Length"]
        lengths = tab.texts("#results td:last-child")
        assert lengths == sorted(lengths, key=int)

        assert tab.download("#download") == COMEDY_REPORT
