from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from ratlight.store.errors import LostRace
from ratlight.store.notices import Notices
from ratlight.store.rows import Credential
from tests.store.ledger import Ledger, contents


def test_a_change_that_loses_the_race_or_repeats_a_key_writes_nothing(ledger):
    ledger.write(key=b"k")
    before = contents(ledger.database)
    extras = {"undo_depth": 0, "undo_step": b"step", "notice": b"n", "oracles": b"o"}
    for change in (ledger.change(2, **extras), ledger.change(3, key=b"k", **extras)):
        with pytest.raises(LostRace):
            ledger.tables.commit(change)
    assert contents(ledger.database) == before


def test_a_fault_in_the_last_write_of_a_change_takes_back_the_first(ledger):
    before = contents(ledger.database)
    with pytest.raises(LostRace):
        ledger.write(issued=(Credential(b"t", "t", "host", None),))
    assert contents(ledger.database) == before


def test_a_key_belongs_to_one_table(ledger):
    ledger.write(key=b"k")
    other = Ledger(ledger.database, "other")
    assert not other.tables.has_key("other", b"k")
    other.write(key=b"k")
    assert other.tables.has_key("other", b"k")


def test_undo_steps_that_differ_little_take_little_room(ledger):
    state = Random(1).randbytes(4000)
    for depth in range(34):
        ledger.write(undo_depth=depth, undo_step=state + bytes([depth]))
    assert [ledger.tables.undo_step("t", d) for d in (0, 31, 32, 33)] == [
        state + bytes([d]) for d in (0, 31, 32, 33)
    ]
    assert sum(len(row.data) for row in contents(ledger.database)["undo_steps"]) < 3 * len(state)
    ledger.write(undo_depth=5)
    with pytest.raises(LostRace):
        ledger.tables.undo_step("t", 5)


def test_what_is_due_is_leased_to_one_worker(ledger):
    ledger.write(due_at=10.0, notice=b"n")
    notices = Notices(ledger.database)
    assert ledger.tables.lease_due(9, 20) == notices.lease_due(1, 20) == []
    with ThreadPoolExecutor(4) as pool:
        for queue in (ledger.tables, notices):
            assert sum(map(len, pool.map(queue.lease_due, [10] * 4, [20] * 4))) == 1
    assert ledger.tables.lease_due(20, 30) == ["t"]
