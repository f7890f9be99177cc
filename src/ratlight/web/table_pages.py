"""A table's page, and the pieces of it that are fetched when they are wanted."""

from litestar import Response, get, post
from litestar.exceptions import NotFoundException
from msgspec.structs import replace

from ratlight.hosting import housekeeping, moves, reading
from ratlight.hosting.access import MEMBERS, Role
from ratlight.hosting.table import Table
from ratlight.oracles.limits import MAX_BYTES
from ratlight.oracles.reading import read_with_warnings
from ratlight.story.exports import FORMATS
from ratlight.story.sheets import sheets_html
from ratlight.web import addresses
from ratlight.web.api.keeping import Filename
from ratlight.web.api.play import Answer, Seq, half_filled, play_move
from ratlight.web.api.seats import LinkWanted, issue_link
from ratlight.web.live import viewpoint_of
from ratlight.web.markup import macros, render
from ratlight.web.pages import html, self_contained
from ratlight.web.regions import Open, Snapshot, Update, log_html, news_of, talk_html
from ratlight.web.site import Visit, device_cookie, device_of
from ratlight.web.viewer import CATCH_UP_LIMIT

LOG_PAGE = 60
"""Entries of history in a page's first load, and in each load as it scrolls back."""

_PANELS = {
    "menu": (),
    "export": (),
    "about": (),
    "invite": MEMBERS,
    "seats": MEMBERS,
    "orders": (Role.SEAT,),
    "correct": (Role.SEAT,),
    "oracles": (Role.SEAT,),
    "settings": (Role.HOST,),
}
"""Each panel, with the roles that may open it. None listed means all who can see the table."""


@get("/", sync_to_thread=True)
def table_page(visit: Visit, screen: str | None = None) -> Response[str]:
    table = visit.table()
    viewpoint = viewpoint_of(visit, screen).at(table)
    regions, sides = Snapshot(table).seen_from(viewpoint)
    page = render(
        "table.html",
        t=table,
        held=visit.held,
        viewpoint=viewpoint,
        regions=regions,
        sides=sides,
        log=_older(visit, table, table.seq + 1),
        talk=talk_html(table, reading.talk(visit.host, table)),
    )
    device = device_of(visit.connection)
    return html(page, cookies=[device_cookie(visit.connection, device)] if device else [])


@get("/log", sync_to_thread=True)
def older_log(visit: Visit, before: Seq) -> Response[str]:
    return html(_older(visit, visit.table(), before))


def _older(visit: Visit, table: Table, before: int) -> str:
    last = min(before - 1, table.seq)
    after = max(0, last - LOG_PAGE)
    more = macros("history.html").earlier(after + 1) if after else ""
    return str(more) + log_html(table, reading.between(visit.host, table, after, last))


@get("/update", sync_to_thread=True)
def update(visit: Visit, after: Seq, screen: str | None = None) -> Update:
    """What a push would bring, for a page whose socket will not open."""
    table = visit.table()
    story = reading.between(visit.host, table, max(after, table.seq - CATCH_UP_LIMIT), table.seq)
    news = Snapshot(table).update(viewpoint_of(visit, screen).at(table), news_of(table, story))
    news.reload = not 0 <= table.seq - after <= CATCH_UP_LIMIT
    return news


@post("/moves", status_code=200, sync_to_thread=True)
def move(visit: Visit, data: Answer) -> dict[str, int]:
    """The API's move without its document, since a page learns the result from its push."""
    return {"seq": play_move(visit, data).seq}


@get("/forms/{offer_id:str}", sync_to_thread=True)
def offer_form(visit: Visit, offer_id: str) -> Response[str]:
    table = visit.table(Role.SEAT)
    offer = Open(offer_id, moves.offer_by_id(table, visit.seat, offer_id))
    return html(macros("forms.html").offer_panel(table, visit.seat, offer))


@post("/preview", status_code=200, sync_to_thread=True)
def preview(visit: Visit, data: Answer) -> dict[str, object]:
    table, offer, action = half_filled(visit, data)
    words = table.suggestion(visit.seat, replace(offer, suggested=action))
    return {
        "html": str(macros("forms.html").consequence(table, visit.seat, action)),
        "ideas": {
            name: value for name, value in offer.args(words).items() if value != data.args.get(name)
        },
    }


@get("/plot", sync_to_thread=True)
def plot(visit: Visit) -> Response[str]:
    return html(render("plot.html", plots=reading.plots(visit.host, visit.table())))


@get("/sheets", sync_to_thread=True)
def filled_sheets(visit: Visit) -> Response[str]:
    table = visit.table()
    return self_contained(sheets_html(table.game, table.state))


@get("/panels/{name:str}", sync_to_thread=True)
def panel(visit: Visit, name: str) -> Response[str]:
    if name not in _PANELS:
        raise NotFoundException
    table = visit.table(*_PANELS[name])
    config = visit.site.config
    page = render(
        f"panels/{name}.html",
        t=table,
        held=visit.held,
        seat=visit.viewpoint,
        config=config,
        address=addresses.for_friends(visit.connection.scope, config),
        formats=FORMATS,
    )
    return html(page)


@post("/link", status_code=200, sync_to_thread=True)
def link_card(visit: Visit, data: LinkWanted) -> Response[str]:
    link = issue_link(visit, data).link
    name = data.seat and visit.table().name(data.seat)
    return html(render("panels/link.html", link=link, wanted=data, name=name))


@post("/oracles", status_code=200, request_max_body_size=MAX_BYTES, sync_to_thread=True)
def preview_oracles(
    visit: Visit, body: bytes, filename: Filename = "", name: str = ""
) -> Response[str]:
    table = visit.table(Role.SEAT)
    read, warnings = read_with_warnings(body, filename)
    oracles = housekeeping.renamed(read, name)
    replaced = housekeeping.replaced_by(table, oracles)
    page = render(
        "panels/oracle-preview.html", oracles=oracles, replaced=replaced, warnings=warnings
    )
    return html(page)


ROUTES = (
    table_page,
    older_log,
    update,
    move,
    offer_form,
    preview,
    plot,
    filled_sheets,
    panel,
    link_card,
    preview_oracles,
)
