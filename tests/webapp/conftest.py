from ipaddress import IPv4Address
from unittest.mock import Mock

import pytest

from webapp import create_app
from webapp.serving import listening, networks
from webapp.serving.phones import Phones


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


@pytest.fixture
def phones(app, monkeypatch):
    """The app's phones, whose gate is open at 127.0.0.2. No socket is: a test is a client of the gate itself."""
    monkeypatch.setattr(listening, "bound", Mock())
    monkeypatch.setattr(listening, "Listener", Mock())
    monkeypatch.setattr(networks, "local_addresses", lambda: {IPv4Address("127.0.0.2"): "wlan0"})
    phones = Phones(app, 80)  # the test client's port
    phones.invite(lasting=False)
    return phones
