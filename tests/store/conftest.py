from contextlib import closing

import pytest

from ratlight.store.database import Database
from ratlight.store.migrate import migrate
from tests.store.ledger import Ledger


@pytest.fixture
def ledger(database):
    with closing(Database(database)) as opened:
        migrate(opened)
        yield Ledger(opened)
