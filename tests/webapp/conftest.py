import pytest

from webapp import create_app


@pytest.fixture
def app(tmp_path):
    return create_app(tmp_path)


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def upload(client):
    """Return a function that pastes a puzzle and returns its address."""

    def paste(puzzle, words="", **fields):
        response = client.post("/puzzles", data={"puzzle_text": puzzle, "words_text": words, **fields})
        assert response.status_code == 303, response.text
        return response.location

    return paste
