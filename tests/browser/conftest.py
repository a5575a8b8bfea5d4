import pytest

from tests.server import chromium, serving


@pytest.fixture(scope="session")
def data_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="session")
def server(data_folder):
    with serving(data_folder) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_page(browser, server):
    """Return a function that opens the upload page. A script error or a broken policy fails the test."""
    contexts, faults = [], []

    def open_with(**settings):
        contexts.append(
            browser.new_context(base_url=server.url, **{"viewport": {"width": 1440, "height": 900}} | settings)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.goto("/")
        return page

    yield open_with
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page()
