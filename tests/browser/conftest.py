import pytest

from tests.browser.tabs import FLAGS, Tabs
from tests.server import CACHING_COMMAND, chromium, serving


@pytest.fixture(scope="session")
def data_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="session")
def server(data_folder):
    with serving(data_folder, command=CACHING_COMMAND) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium(*FLAGS) as launched:
        yield launched


@pytest.fixture(scope="session")
def tabs(browser, server):
    return Tabs(browser, server.url)


@pytest.fixture(scope="session")
def uploader(browser, server):
    """Sends the puzzles that several tests share."""
    return browser.new_context(base_url=server.url).request


@pytest.fixture
def open_page(tabs):
    """Return a function that gives a blank tab: see `Tabs.lend`. A script error or a broken policy fails the test."""
    yield tabs.lend
    assert tabs.take_back() == []


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def form(page):
    """The upload page."""
    page.goto("/")
    return page
