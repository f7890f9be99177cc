from contextlib import ExitStack, closing

import pytest

from ratlight.games import GAMES
from ratlight.hosting.host import Host
from tests.engine.ferry import FERRY
from tests.hosting.sitting import ALONE, Clock, Fours, Sitting


@pytest.fixture
def ferry(monkeypatch):
    """Lets tables be opened for the tests' own small game."""
    monkeypatch.setitem(GAMES, FERRY.name, FERRY)


@pytest.fixture
def new_host(database, ferry):
    """Each host has connections and locks of its own, as another process would."""
    clock = Clock()
    with ExitStack() as hosts:
        yield lambda: hosts.enter_context(closing(Host(database, Fours(), clock)))


@pytest.fixture
def host(new_host):
    return new_host()


@pytest.fixture
def three(host):
    """Ada at the bow, Ben at the mast and Cy at the stern. Ada is to tell the first scene."""
    return Sitting(host).fill_seats()


@pytest.fixture
def alone(host):
    """Ada at the bow, with two bots."""
    return Sitting(host, bots=ALONE).fill_seats()
