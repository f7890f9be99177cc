"""The WebSocket at which pages and scripts hear of changes."""

import asyncio
from contextlib import suppress
from typing import Any

import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect

from ratlight.engine.errors import Refusal
from ratlight.store.errors import StoreError
from ratlight.web.allowance import Allowance, client_of
from ratlight.web.config import SOCKETS
from ratlight.web.hub import Hub
from ratlight.web.regions import Viewpoint
from ratlight.web.site import Visit
from ratlight.web.viewer import Viewer

_REFUSED = 1008
_TRY_LATER = 1013
_PRESENCE = ("hello", "here", "writing")
_PONG = '{"pong":true}'

Socket = WebSocket[Any, Any, Any]


@websocket("/api/tables/{table_id:str}/live")
async def live(
    socket: Socket,
    table_id: str,
    seat: str | None = None,
    page: int | None = None,
    screen: str | None = None,
) -> None:
    """A script is sent `{"seq": N}`. A page, which gives the `seq` it shows, is sent its HTML."""
    hub: Hub = socket.app.state.hub
    client = client_of(socket.scope)
    if client and hub.sockets[client] >= SOCKETS:
        await socket.accept()
        return await socket.close(_TRY_LATER, f"The limit is {SOCKETS} open sockets.")
    visit = Visit(socket, table_id, seat)
    hub.sockets[client or ""] += 1
    try:
        viewer = await asyncio.to_thread(_admit, visit, page, screen)
        await socket.accept()
        await _serve(socket, hub, visit, viewer)
    except (Refusal, StoreError) as error:
        await socket.close(_REFUSED if isinstance(error, Refusal) else _TRY_LATER)
    finally:
        hub.sockets[client or ""] -= 1
        if not hub.sockets[client or ""]:
            del hub.sockets[client or ""]


def viewpoint_of(visit: Visit, screen: str | None) -> Viewpoint:
    return Viewpoint(visit.viewpoint, visit.held.seats, follows=screen == "one")


def _admit(visit: Visit, page: int | None, screen: str | None) -> Viewer:
    table = visit.table()
    viewpoint = None if page is None else viewpoint_of(visit, screen)
    # Counted as unchecked, in case a revocation came between the two reads above.
    return Viewer(visit, viewpoint, max(0, min(page or 0, table.seq + 1)), checked=0)


async def _serve(socket: Socket, hub: Hub, visit: Visit, viewer: Viewer) -> None:
    hub.join(visit.table_id, viewer)
    sender = asyncio.create_task(_send(socket, viewer))
    seats = visit.held.seats if viewer.viewpoint else ()
    chatter = Allowance(burst=20, per_second=2)
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            word = message.get("text")
            if not chatter.spend("socket"):
                continue
            if word == "ping":
                viewer.post(_PONG)
            elif word in _PRESENCE and viewer.viewpoint:
                writer = viewer.viewpoint.seat
                who = (writer,) if word == "writing" and writer else seats
                await hub.whisper(visit.table_id, _presence(word, who))
    except WebSocketDisconnect:
        pass
    finally:
        sender.cancel()
        hub.leave(visit.table_id, viewer)
    if seats:
        await hub.whisper(visit.table_id, _presence("gone", seats))


async def _send(socket: Socket, viewer: Viewer) -> None:
    # The reader in `_serve` sees the same disconnection, and does the clearing up.
    with suppress(WebSocketDisconnect, RuntimeError, OSError):
        while (text := await viewer.outbox.get()) is not None:
            await socket.send_text(text)
        await socket.close(_REFUSED)


def _presence(word: object, seats: tuple[str, ...]) -> str:
    return msgspec.json.encode({"presence": word, "seats": seats}).decode()
