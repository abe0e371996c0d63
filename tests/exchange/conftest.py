import pytest

from tests.exchange.desk import Desk


@pytest.fixture
def gm(tmp_path):
    return Desk(tmp_path)


@pytest.fixture
def player(tmp_path):
    return Desk(tmp_path)


@pytest.fixture
def empty(tmp_path):
    """A campaign with no library."""
    return Desk(tmp_path, starter=False)
