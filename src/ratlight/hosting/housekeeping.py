"""Changes to a table that are no move in its game: talk, pausing, settings, random tables."""

from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from ratlight.engine.asks import Number, Text
from ratlight.engine.errors import Refusal
from ratlight.hosting.draft import Draft
from ratlight.hosting.table import Table
from ratlight.oracles.checking import check_references
from ratlight.oracles.errors import BadTable
from ratlight.oracles.limits import MAX_NAME
from ratlight.oracles.table import Oracle, Oracles, key_of
from ratlight.story.entries import Mark, OraclesChanged, PauseSet, Said
from ratlight.story.record import TITLE_LIMIT

TITLE = Text(label="The title", needed=True, limit=TITLE_LIMIT)
TALK = Text(label="The message", needed=True, limit=2000)
_CLOCK = Number(label="The turn clock, in minutes", least=1, most=30 * 24 * 60)
_ORACLE_NAME = Text(label="The table's name", limit=MAX_NAME)
ORACLE_LIMIT = 200
ORACLE_ROW_LIMIT = 100_000
ORACLE_TEXT_LIMIT = 20_000_000

Dice = Literal["server", "manual"]


class Settings(Struct, forbid_unknown_fields=True):
    """Whatever is left out stays as it is."""

    title: str | UnsetType = UNSET
    dice: Dice | UnsetType = UNSET
    voice: bool | UnsetType = UNSET
    clock_minutes: int | UnsetType | None = UNSET
    archived: bool | UnsetType = UNSET


def configure(draft: Draft, settings: Settings) -> None:
    if settings.title is not UNSET:
        draft.set(title=TITLE.accept(settings.title))
    if settings.voice is not UNSET:
        draft.set(voice=settings.voice)
    if settings.archived is not UNSET:
        draft.set(archived=settings.archived)
    minutes = settings.clock_minutes
    if minutes is not UNSET and minutes != draft.room.clock_minutes:
        draft.set(clock_minutes=None if minutes is None else _CLOCK.accept(minutes))
        draft.wind_clock()
    if settings.dice is not UNSET:
        draft.set(manual_dice=settings.dice == "manual")
        draft.reconcile()


def say(draft: Draft, seat: str, text: str) -> None:
    draft.seat, draft.mark = seat, Mark.TALK
    draft.events.append(Said(seat, TALK.accept(text)))


def pause(draft: Draft, paused: bool) -> None:
    """Takes no seat, so that not even the database knows who asked."""
    if paused != draft.room.paused:
        draft.set(paused=paused)
        draft.events.append(PauseSet(paused))


def keep_oracles(draft: Draft, seat: str, oracles: Sequence[Oracle]) -> None:
    """A table takes the place of any other of its name, the game's own included."""
    _set_oracles(draft, {**draft.oracles, **{key_of(oracle.name): oracle for oracle in oracles}})
    draft.events.append(OraclesChanged(seat, tuple(oracle.name for oracle in oracles), kept=True))


def renamed(oracles: Sequence[Oracle], name: str) -> Sequence[Oracle]:
    """A file's one table under `name`, if one is given. That is how it replaces a game's own."""
    if not name.strip():
        return oracles
    if len(oracles) != 1:
        raise Refusal(f"That holds {len(oracles)} tables, and one name cannot serve them all.")
    return [replace(oracles[0], name=_ORACLE_NAME.accept(name))]


def replaced_by(table: Table, oracles: Sequence[Oracle]) -> list[str]:
    """The names of the tables that keeping `oracles` would replace. Refuses as keeping would."""
    new = {key_of(oracle.name): oracle for oracle in oracles}
    check_oracles(table.game.oracles(), {**table.oracles, **new})
    return [oracle.name for key, oracle in table.state.around.oracles.items() if key in new]


def remove_oracle(draft: Draft, seat: str, name: str) -> None:
    gone = draft.oracles.get(key_of(name))
    if gone is None:
        raise Refusal(f"Nobody has brought a random table called “{name}”.")
    _set_oracles(draft, {key: kept for key, kept in draft.oracles.items() if kept is not gone})
    draft.events.append(OraclesChanged(seat, (gone.name,), kept=False))


def check_oracles(game_oracles: Oracles, own: Oracles) -> None:
    rows = [row for oracle in own.values() for row in oracle.rows]
    size = sum(len(row.text) for row in rows)
    if len(own) > ORACLE_LIMIT or len(rows) > ORACLE_ROW_LIMIT or size > ORACLE_TEXT_LIMIT:
        raise Refusal(
            f"One story can keep {ORACLE_LIMIT} random tables, with {ORACLE_ROW_LIMIT:,} rows and "
            f"{ORACLE_TEXT_LIMIT:,} characters in all. Take some away first."
        )
    try:
        check_references({**game_oracles, **own})
    except BadTable as fault:
        raise Refusal(str(fault)) from None


def _set_oracles(draft: Draft, own: Oracles) -> None:
    if draft.game.dice(draft.state):
        raise Refusal("Enter the dice that the table is waiting for before changing its tables.")
    check_oracles(draft.game.oracles(), own)
    draft.oracles = own
    draft.set(oracles_seq=draft.seq)
    draft.reconcile()
