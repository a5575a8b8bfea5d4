import pytest

from tests.webapp.play.player import Player


@pytest.fixture
def play(client, upload):
    """Return a function that uploads a puzzle with its answers hidden, and opens it."""
    return lambda puzzle, **options: Player(client, upload(puzzle, hints="on", **options))
