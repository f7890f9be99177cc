"""Making, keeping and taking away a table, and what its host sets."""

from typing import Annotated, Any, Literal

from litestar import Request, Response, delete, get, patch, post, put
from litestar.handlers import BaseRouteHandler
from litestar.params import Parameter
from msgspec import Struct

from ratlight.hosting import housekeeping, notices, opening, reading
from ratlight.hosting.access import Role
from ratlight.hosting.opening import Opened, Plan
from ratlight.oracles.limits import MAX_BYTES
from ratlight.oracles.reading import read_with_warnings
from ratlight.oracles.table import Oracle
from ratlight.story.exports import export
from ratlight.story.saves import SAVE_LIMIT, read_save
from ratlight.web import addresses
from ratlight.web.api.documents import NewTable, TableDocument, new_table
from ratlight.web.api.play import seen
from ratlight.web.site import Connection, Visit, site_of

Filename = Annotated[str, Parameter(max_length=200)]


class NewReceiver(Struct, forbid_unknown_fields=True):
    service: Literal["discord", "ntfy"]
    url: str


class OracleList(Struct):
    tables: list[Oracle]
    warnings: list[str] = []
    """Whatever had to be judged in reading the file."""


def may_create(connection: Connection, _: BaseRouteHandler) -> None:
    site_of(connection).admit_new_table(connection)


def _announce(connection: Connection, opened: Opened) -> NewTable:
    return new_table(opened, addresses.for_links(connection.scope, site_of(connection).config))


@post("/api/tables", guards=[may_create], sync_to_thread=True)
def create_table(request: Request[Any, Any, Any], data: Plan) -> NewTable:
    """Opens a table for a new game."""
    return _announce(request, opening.open_table(site_of(request).host, data))


@post(
    "/api/tables/import", guards=[may_create], request_max_body_size=SAVE_LIMIT, sync_to_thread=True
)
def import_table(request: Request[Any, Any, Any], body: bytes) -> NewTable:
    """Opens a table, with fresh links, for the save file in the body."""
    return _announce(request, opening.open_record(site_of(request).host, read_save(body)))


@post("/sequel", guards=[may_create], sync_to_thread=True)
def start_sequel(visit: Visit) -> NewTable:
    """Opens a table for the story that follows this one."""
    return _announce(visit.connection, opening.open_sequel(visit.host, visit.table(Role.SEAT)))


@patch("/", sync_to_thread=True)
def configure_table(visit: Visit, data: housekeeping.Settings) -> TableDocument:
    """Changes the table's settings. For the host."""
    return seen(visit, visit.change(lambda draft: housekeeping.configure(draft, data), Role.HOST))


@delete("/", sync_to_thread=True)
def delete_table(visit: Visit) -> None:
    """Deletes the table and its whole history. For the host."""
    visit.held.require(Role.HOST)
    visit.host.tables.delete(visit.table_id)


@get("/export", sync_to_thread=True)
def export_table(
    visit: Visit, format: str = "markdown", mechanics: bool = True, scene: int | None = None
) -> Response[str]:
    """The story as `markdown`, `html` or `lonelog`, or the whole game as a `json` save."""
    record = reading.record(visit.host, visit.table())
    file = export(record, format, mechanics=mechanics, scene=scene)
    headers = {"content-disposition": f'attachment; filename="{file.filename}"'}
    return Response(file.text, media_type=file.media_type, headers=headers)


@get("/oracles", sync_to_thread=True)
def list_oracles(visit: Visit) -> OracleList:
    """The random tables that players have brought."""
    return OracleList(list(visit.table().oracles.values()))


@post("/oracles", request_max_body_size=MAX_BYTES, sync_to_thread=True)
def keep_oracles(visit: Visit, body: bytes, filename: Filename = "", name: str = "") -> OracleList:
    """Keeps the random tables of the file in the body. `name` renames a file's only table."""
    seat = visit.seat
    read, warnings = read_with_warnings(body, filename)
    oracles = housekeeping.renamed(read, name)
    visit.change(lambda draft: housekeeping.keep_oracles(draft, seat, oracles))
    return OracleList(list(oracles), list(warnings))


@delete("/oracles", sync_to_thread=True)
def remove_oracle(visit: Visit, name: str) -> None:
    """Takes away a random table that a player brought."""
    visit.change(lambda draft: housekeeping.remove_oracle(draft, visit.seat, name))


@put("/notices", status_code=204, sync_to_thread=True)
def set_receiver(visit: Visit, data: NewReceiver) -> None:
    """Sets where turn notices go: Discord or ntfy. For the host."""
    config = visit.site.config
    page = f"{addresses.for_friends(visit.connection.scope, config).url}/tables/{visit.table_id}"
    visit.change(
        lambda d: notices.set_receiver(d, data.service, data.url, page, config.notice_hosts),
        Role.HOST,
    )


@delete("/notices", sync_to_thread=True)
def clear_receiver(visit: Visit) -> None:
    """Stops turn notices. For the host."""
    visit.change(lambda draft: draft.set(receiver=None), Role.HOST)


@post("/notices/test", status_code=204, sync_to_thread=True)
def test_receiver(visit: Visit) -> None:
    """Sends a trial notice. For the host."""
    notices.send_test(visit.table(Role.HOST), visit.site.config.notice_hosts)


SERVER_ROUTES = (create_table, import_table)
ROUTES = (
    start_sequel,
    configure_table,
    delete_table,
    export_table,
    list_oracles,
    keep_oracles,
    remove_oracle,
    set_receiver,
    clear_receiver,
    test_receiver,
)
