"""The worker that moves for bots and for the clock. No game depends on a browser being open."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

from ratlight.engine.bots import Turn
from ratlight.engine.offers import Action, Offer
from ratlight.hosting import clock, moves
from ratlight.hosting.draft import Draft
from ratlight.hosting.errors import NoSuchTable
from ratlight.hosting.host import Host
from ratlight.hosting.table import Table
from ratlight.store.errors import StoreError
from ratlight.story.entries import Entry

LEASE_SECONDS = 3.0
"""How long a table waits for a worker that has died before another takes over."""
_POLL_SECONDS = 0.5

log = logging.getLogger(__name__)


class _Overtaken(Exception):
    """The table changed while the bot was thinking."""


def attend(host: Host, table_id: str) -> bool:
    """Makes one move that is due, and says whether there may be another.

    A move is stored only against the `seq` that it was chosen at, so it happens once however
    many workers try.
    """
    table = host.load(table_id)
    due_at = clock.due_at(table, now := host.now())
    if due_at is None or due_at > now:
        return False
    seat = clock.awaited_bot(table)
    choice = _think(table, seat) if seat else None

    def act(draft: Draft) -> None:
        if draft.before.seq != table.seq:
            raise _Overtaken
        if seat and choice:
            draft.seat = seat
            moves.play(draft, seat, *choice)
        else:
            clock.tick(draft)

    try:
        after = host.change(table_id, act, lease=LEASE_SECONDS)
    except _Overtaken:
        return True
    due_at = clock.due_at(after, now := host.now())
    return due_at is not None and due_at <= now


def _think(table: Table, seat: str) -> tuple[Offer, Action]:
    game, state = table.game, table.state
    turn = Turn(game, state, seat, Random())
    try:
        move = game.bot(table.room.seats[seat].bot or "").move(turn)
        voiced = game.voice(state, seat, move.offer.accept(move.args))
        return move.offer, move.offer.accept(move.offer.args(voiced))
    except Exception:
        log.exception("The bot in %s at table %s failed, and takes the suggestion", seat, table.id)
        return turn.offers[0], turn.offers[0].suggested


class Steward:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._busy: set[str] = set()
        self._wake = threading.Event()
        self._stopping = False
        # One thread: a bot's search holds the interpreter, and more would only slow people's moves.
        self._pool = ThreadPoolExecutor(1, "bots")
        self._thread = threading.Thread(target=self._run, name="steward", daemon=True)

    def start(self) -> None:
        self._host.watchers.append(self._notice)
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        self._wake.set()
        self._thread.join()
        self._pool.shutdown(cancel_futures=True)

    def _notice(self, table: Table, _: Entry) -> None:
        if table.id not in self._busy and clock.awaited_bot(table):
            self._wake.set()

    def _run(self) -> None:
        while not self._stopping:
            self._wake.clear()
            try:
                now = self._host.now()
                for table_id in set(self._host.tables.lease_due(now, now + LEASE_SECONDS)):
                    if table_id not in self._busy:
                        self._busy.add(table_id)
                        self._pool.submit(self._work, table_id)
            except StoreError as error:
                log.warning("Bots and clocks are waiting for the database: %s", error)
            self._wake.wait(_POLL_SECONDS)

    def _work(self, table_id: str) -> None:
        more = False
        try:
            more = attend(self._host, table_id)
        except NoSuchTable:
            pass
        except Exception:
            log.exception("Table %s could not be attended to, and will be tried again", table_id)
        if more and not self._stopping:
            # To the back of the queue, so that a table of bots cannot starve the rest.
            self._pool.submit(self._work, table_id)
        else:
            self._busy.discard(table_id)
            self._wake.set()
