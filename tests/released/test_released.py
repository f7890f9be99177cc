"""Games stored by each released format, stopped in every procedure, open whole and play on."""

import json
import lzma
from contextlib import closing
from pathlib import Path

import pytest

from ratlight.engine.events import Prose
from ratlight.hosting import amending, moves, reading
from ratlight.hosting.access import digest
from ratlight.hosting.host import Host
from ratlight.hosting.opening import open_record
from ratlight.story.exports import FORMATS, export
from ratlight.story.record import FORMAT
from ratlight.story.saves import read_save

pytestmark = pytest.mark.parametrize("version", range(1, FORMAT + 1))


def kept(version, name):
    folder = Path(__file__).with_name(f"format-{version}")
    return lzma.decompress((folder / f"{name}.xz").read_bytes())


def facts(host, table):
    """What must be the same in every release. Wording may change, so none is here."""
    told = reading.between(host, table, 0, table.seq)
    return {
        "scene": table.game.scene(table.state),
        "awaited": list(table.awaited),
        "names": table.room.names,
        "oracles": sorted(table.oracles),
        "figures": {key: figure.value for key, figure in table.game.figures(table.state).items()},
        "events": len(told),
        "prose": [h.event.text for h in told if isinstance(h.event, Prose) and not h.undone],
    }


def check_whole(host, table, expected):
    found = facts(host, table)
    # A later release may put more numbers on its sheets.
    assert found.pop("figures").items() >= expected["figures"].items()
    assert found == {key: expected[key] for key in found}
    for name in FORMATS:
        assert export(reading.record(host, table), name).text


def play_on(host, table):
    for _ in range(8):
        if table.state.result:
            return
        before, seat = table.seq, table.awaited[0]
        offer_id, offer = next(iter(table.offers(seat).items()))
        table = host.change(table.id, lambda d: moves.move(d, seat, offer_id, offer.args()))  # noqa: B023
        table.game.check(table.state)
        assert table.seq == before + 1


def test_a_database_opens_and_plays_on(version, tmp_path):
    (tmp_path / "old.db").write_bytes(kept(version, "ratlight.db"))
    tables = json.loads(kept(version, "facts.json"))
    with closing(Host(str(tmp_path / "old.db"))) as host:
        assert len(host.tables.load_all()) == len(tables)
        for expected in tables.values():
            table = host.load(expected["id"])
            assert host.credentials.of_token(digest(expected["host"])).table_id == table.id
            check_whole(host, table, expected)
            play_on(host, table)

        group = host.load(tables["cranium-rats lived in"]["id"])
        assert group.orders("enlightened").pass_unless_spent
        assert (group.room.motion.matter.seat, group.room.clock_minutes) == ("player3", 1440)
        solo = host.load(tables["light-and-shadow lived in"]["id"])
        while solo.can_undo("player"):
            solo = host.change(solo.id, lambda draft: amending.undo(draft, host, "player"))
            solo.game.check(solo.state)
        assert solo.view.peril == 0


def test_saves_import_and_play_on(version, sqlite_database):
    tables = json.loads(kept(version, "facts.json"))
    with closing(Host(sqlite_database)) as host:
        for name, save in json.loads(kept(version, "saves.json")).items():
            table = open_record(host, read_save(save.encode())).table
            check_whole(host, table, tables[name])
            play_on(host, table)
