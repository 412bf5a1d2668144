import pytest

from tests.api.callers import caller


@pytest.fixture
def ann(commits):
    return caller("Ann")


@pytest.fixture
def bob(commits):
    return caller("Bob")
