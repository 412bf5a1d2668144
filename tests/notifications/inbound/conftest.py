import pytest

from tests.support import replies


@pytest.fixture
def game(clock):
    return replies.first_turn()


@pytest.fixture
def turn(game):
    """Bob's letter for the first turn. He is a hunter."""
    return replies.latest("Bob")
