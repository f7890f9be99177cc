"""Seeing a table and playing at it."""

from typing import Annotated, Any

from litestar import get, post, put
from litestar.params import Parameter
from msgspec import Meta, Struct
from msgspec.structs import replace

from ratlight.engine.display import Figure
from ratlight.engine.events import Line
from ratlight.engine.offers import Action, Offer
from ratlight.hosting import amending, housekeeping, motions, moves, reading
from ratlight.hosting.access import MEMBERS, Role
from ratlight.hosting.table import Table
from ratlight.web.api.documents import EventDocument, EventsPage, TableDocument, table_document
from ratlight.web.site import Visit

Seq = Annotated[int, Parameter(ge=0, le=2**31 - 1)]
Key = Annotated[str, Meta(min_length=1, max_length=200)]

EVENTS_PAGE = 200


class Answer(Struct, forbid_unknown_fields=True):
    offer: str
    args: dict[str, Any] = {}
    key: Key | None = None
    """Any text of the sender's choosing. One that this seat has used already changes nothing."""


class Repeatable(Struct, forbid_unknown_fields=True):
    key: Key | None = None


class Words(Struct, forbid_unknown_fields=True):
    text: str
    key: Key | None = None


class Orders(Struct, forbid_unknown_fields=True):
    args: dict[str, Any] = {}


class Pause(Struct, forbid_unknown_fields=True):
    paused: bool


class Correction(Struct, forbid_unknown_fields=True):
    numbers: dict[str, int]
    reason: str = ""


class Handover(Struct, forbid_unknown_fields=True):
    seat: str
    bot: str | None = None
    """Left out, the seat is opened to a substitute."""


class Vote(Struct, forbid_unknown_fields=True):
    motion: int
    agree: bool


class Preview(Struct):
    lines: list[Line]


def seen(visit: Visit, table: Table) -> TableDocument:
    return table_document(table, visit.viewpoint)


@get("/", sync_to_thread=True)
def see_table(visit: Visit) -> TableDocument:
    """The table as this seat sees it."""
    return seen(visit, visit.table())


@post("/moves", status_code=200, sync_to_thread=True)
def make_move(visit: Visit, data: Answer) -> TableDocument:
    """Answers an offer. 409 if the offer is gone, 422 if the arguments are not legal."""
    return seen(visit, play_move(visit, data))


def play_move(visit: Visit, answer: Answer) -> Table:
    seat = visit.seat
    return visit.host.change_once(
        visit.table_id,
        seat,
        answer.key,
        lambda draft: moves.move(draft, seat, answer.offer, answer.args),
    )


@post("/preview", status_code=200, sync_to_thread=True)
def preview_move(visit: Visit, data: Answer) -> Preview:
    """The odds, cost or outcome of a move, without making it."""
    table, _, action = half_filled(visit, data)
    return Preview(list(table.preview(visit.seat, action)))


def half_filled(visit: Visit, answer: Answer) -> tuple[Table, Offer, Action]:
    """Empty fields take the suggestion, and rules across fields wait for the move itself."""
    table = visit.table(Role.SEAT)
    offer = moves.offer_by_id(table, visit.seat, answer.offer)
    given = {name: value for name, value in answer.args.items() if value != ""}
    return table, offer, replace(offer, check=None).accept(offer.args() | given)


@get("/events", sync_to_thread=True)
def list_events(visit: Visit, after: Seq = 0) -> EventsPage:
    """The history past `after`, oldest first."""
    table = visit.table()
    names = table.state.around.names
    last = min(after + EVENTS_PAGE, table.seq)
    events = [
        EventDocument(
            h.id,
            h.entry.seq,
            h.entry.at,
            h.entry.scene,
            h.entry.seat,
            h.undone,
            h.event,
            h.lines(names),
        )
        for h in reading.between(visit.host, table, after, last)
    ]
    return EventsPage(events, last, last < table.seq)


@post("/undo", status_code=200, sync_to_thread=True)
def undo_move(visit: Visit, data: Repeatable) -> TableDocument:
    """Takes back this seat's last move."""
    host, seat = visit.host, visit.seat
    table = host.change_once(visit.table_id, seat, data.key, lambda d: amending.undo(d, host, seat))
    return seen(visit, table)


@put("/prose/{prose_id:str}", sync_to_thread=True)
def correct_prose(visit: Visit, prose_id: str, data: Words) -> TableDocument:
    """Corrects narration that this seat wrote. The id is its event's."""
    host, seat = visit.host, visit.seat
    return seen(visit, visit.change(lambda d: amending.rewrite(d, host, seat, prose_id, data.text)))


@put("/orders", sync_to_thread=True)
def give_orders(visit: Visit, data: Orders) -> TableDocument:
    """Sets this seat's standing orders, which no other seat can see."""
    return seen(visit, visit.change(lambda draft: moves.set_orders(draft, visit.seat, data.args)))


@post("/talk", status_code=200, sync_to_thread=True)
def talk(visit: Visit, data: Words) -> TableDocument:
    """Says something to the whole table."""
    seat = visit.seat
    table = visit.host.change_once(
        visit.table_id, seat, data.key, lambda draft: housekeeping.say(draft, seat, data.text)
    )
    return seen(visit, table)


@put("/pause", sync_to_thread=True)
def pause(visit: Visit, data: Pause) -> TableDocument:
    """Pauses or resumes play. Who did so is not recorded."""
    return seen(visit, visit.change(lambda d: housekeeping.pause(d, data.paused), *MEMBERS))


@get("/figures", sync_to_thread=True)
def list_figures(visit: Visit) -> dict[str, Figure]:
    """The numbers that a correction can change."""
    table = visit.table()
    return dict(table.game.figures(table.state))


@post("/corrections", status_code=200, sync_to_thread=True)
def propose_correction(visit: Visit, data: Correction) -> TableDocument:
    """Proposes new numbers on the sheets. They stand once every person has agreed."""
    table = visit.change(
        lambda draft: motions.propose_correction(draft, visit.seat, data.numbers, data.reason)
    )
    return seen(visit, table)


@post("/handovers", status_code=200, sync_to_thread=True)
def propose_handover(visit: Visit, data: Handover) -> TableDocument:
    """Proposes giving a silent player's seat to a bot or a substitute."""
    table = visit.change(lambda d: motions.propose_handover(d, visit.seat, data.seat, data.bot))
    return seen(visit, table)


@post("/votes", status_code=200, sync_to_thread=True)
def vote(visit: Visit, data: Vote) -> TableDocument:
    """Answers a proposed correction or handover."""
    return seen(visit, visit.change(lambda d: motions.vote(d, visit.seat, data.motion, data.agree)))


ROUTES = (
    see_table,
    make_move,
    preview_move,
    list_events,
    undo_move,
    correct_prose,
    give_orders,
    talk,
    pause,
    list_figures,
    propose_correction,
    propose_handover,
    vote,
)
