from contextlib import ExitStack

import pytest
from sqlalchemy import update

from ratlight.hosting import housekeeping
from ratlight.hosting.steward import FAULT_SECONDS, LEASE_SECONDS, Steward, attend
from ratlight.store.schema import tables
from tests.engine.ferry import SEATS, Steady
from tests.hosting.sitting import Sitting, eventually

BOTS = dict.fromkeys(SEATS, "steady")


@pytest.fixture
def start_steward(new_host):
    def start(host):
        steward = Steward(host)
        steward.start()
        running.callback(steward.stop)

    with ExitStack() as running:
        yield start


def test_bots_answer_a_person_with_no_browser_open(alone, start_steward):
    start_steward(alone.host)
    alone.play("bow", "tell")
    alone.bid("bow")
    eventually(lambda: alone.world.scene == 2 and alone.table.awaited == ("bow",))
    assert "The river ran high." in alone.history()


def test_with_two_workers_racing_each_bot_move_happens_once(host, new_host, start_steward):
    table = Sitting(host, bots=BOTS, rules={"scenes": 10})
    start_steward(new_host())
    table.attend()
    eventually(lambda: table.table.state.result)
    assert table.table.seq == 1 + 10 * 4
    assert table.history().count("mast bids 1") == 10


def test_a_choice_made_before_the_table_changed_is_thrown_away(host, monkeypatch):
    table = Sitting(host, bots=BOTS)
    choose = Steady.move

    def slowly(bot, turn):
        table.do(housekeeping.pause, True)
        return choose(bot, turn)

    monkeypatch.setattr(Steady, "move", slowly)
    table.attend()
    assert table.history() == ["Scene 1", "Someone paused play."]


def test_another_process_takes_over_from_a_worker_that_died(host, new_host, start_steward):
    table = Sitting(host, bots=BOTS, rules={"scenes": 1})
    assert attend(host, table.id)
    assert host.tables.lease_due(host.now(), 0) == []
    start_steward(new_host())
    host.now.seconds += LEASE_SECONDS
    assert eventually(lambda: table.table.state.result).ending == "ashore"


def test_the_steward_finds_a_clock_that_has_run(three, start_steward):
    three.configure(clock_minutes=2)
    three.host.now.seconds += 60
    start_steward(three.host)
    eventually(lambda: three.history()[-1] == "The turn clock reminds Ada.")
    assert three.room.waits["bow"].reminded


def test_a_faulty_bot_takes_the_suggestion(host, caplog):
    table = Sitting(host, bots=BOTS | {"mast": "broken"}, rules={"scenes": 2})
    table.attend()
    assert table.table.state.result
    assert "This bot is broken." in caplog.text


def test_a_damaged_or_endless_table_leaves_the_others_running(host, start_steward, caplog):
    damaged, endless = Sitting(host, bots=BOTS), Sitting(host, bots=BOTS)
    with host.database.writing() as connection:
        connection.execute(update(tables).where(tables.c.id == damaged.id).values(state=b"?"))
    start_steward(host)
    eventually(lambda: endless.table.seq > 1)
    sound = Sitting(host, bots=BOTS, rules={"scenes": 2})
    eventually(lambda: sound.table.state.result)
    assert caplog.text.count(f"Table {damaged.id} could not be attended to") == 1
    assert host.tables.load(damaged.id).due_at == host.now() + FAULT_SECONDS
