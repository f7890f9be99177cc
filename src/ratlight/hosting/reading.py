"""Reading a table's history back. Only `record` costs more as the game grows long."""

from collections.abc import Sequence

from ratlight.engine.display import Plot
from ratlight.hosting.host import Host
from ratlight.hosting.table import Table
from ratlight.story.entries import Mark, Said
from ratlight.story.history import Happening, happenings, standing
from ratlight.story.record import Player, Record

TALK_SHOWN = 60


def between(host: Host, table: Table, after: int, last: int) -> list[Happening]:
    """What happened in the entries past `after`, up to `last`. Undone moves are flagged."""
    entries = host.entries(table, after, last)
    later = entries if last >= table.seq else host.marked(table, Mark.AMENDMENT, after)
    return list(happenings(entries, later))


def talk(host: Host, table: Table) -> list[Said]:
    entries = host.marked(table, Mark.TALK, newest=TALK_SHOWN)
    return [event for entry in entries for event in entry.events if isinstance(event, Said)]


def plots(host: Host, table: Table) -> Sequence[Plot]:
    openings = standing(host.marked(table, Mark.SCENE), host.marked(table, Mark.AMENDMENT))
    return table.game.plot(table.state, [happening.event for happening in openings])


def record(host: Host, table: Table) -> Record:
    room = table.room
    return Record(
        table.game,
        room.title,
        {seat: Player(holder.name, holder.bot) for seat, holder in room.seats.items()},
        room.manual_dice,
        room.voice,
        tuple(table.oracles.values()),
        table.state,
        tuple(entry for entry in host.entries(table, 0, table.seq) if entry.events),
    )
