"""Puts the server together."""

import gc
import os
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

import msgspec
from litestar import Litestar, Router, get
from litestar.config.compression import CompressionConfig
from litestar.datastructures import CacheControlHeader
from litestar.di import Provide
from litestar.static_files import create_static_files_router
from litestar.types import ASGIApp
from markupsafe import Markup

from ratlight.hosting.host import Host
from ratlight.hosting.notices import Courier
from ratlight.hosting.steward import Steward
from ratlight.web import errors, live, pages, table_pages
from ratlight.web.api import description, keeping, play, seats
from ratlight.web.bodies import JsonRequest
from ratlight.web.config import BODY_LIMIT, Config
from ratlight.web.gate import Gate
from ratlight.web.hub import Hub
from ratlight.web.site import Site, visit_of

CONFIG_VARIABLE = "_RATLIGHT_CONFIG"
"""How `serve` hands its options to worker processes."""


@get("/healthz", sync_to_thread=False)
def healthz() -> dict[str, str]:
    """Answers for as long as the process is up."""
    return {"status": "ok"}


def create_app(config: Config, host: Host | None = None) -> ASGIApp:
    at_table = {"visit": Provide(visit_of, sync_to_thread=False)}
    api = [*play.ROUTES, *seats.ROUTES, *keeping.ROUTES]
    app = Litestar(
        [
            healthz,
            description.describe,
            live.live,
            *keeping.SERVER_ROUTES,
            Router("/api/tables/{table_id:str}", route_handlers=api, dependencies=at_table),
            Router("/", route_handlers=pages.ROUTES, include_in_schema=False),
            Router(
                "/tables/{table_id:str}",
                route_handlers=table_pages.ROUTES,
                dependencies=at_table,
                include_in_schema=False,
            ),
            create_static_files_router(
                "/static",
                [Path(__file__).with_name("static")],
                cache_control=CacheControlHeader(no_cache=True),
            ),
        ],
        lifespan=[_running],
        request_class=JsonRequest,
        request_max_body_size=BODY_LIMIT,
        exception_handlers={Exception: errors.answer},
        compression_config=CompressionConfig(
            "gzip", gzip_compress_level=4, exclude="/(moves|live)$"
        ),
        openapi_config=description.configuration(),
        type_encoders={Markup: str},
        logging_config=None,
    )
    app.state.site = Site(config, host or Host(config.database))
    return Gate(app, config)


def app_from_environment() -> ASGIApp:
    """The app for a process that does nothing but serve it."""
    app = create_app(msgspec.json.decode(os.environ[CONFIG_VARIABLE], type=Config))
    # Otherwise each full collection stops every table while it walks all that was imported.
    gc.freeze()
    return app


@asynccontextmanager
async def _running(app: Litestar) -> AsyncIterator[None]:
    site: Site = app.state.site
    app.state.hub = hub = Hub(site.host)
    with ExitStack() as running:
        running.callback(site.host.close)
        courier = Courier(site.host, site.config.notice_hosts, site.config.public_url)
        for part in (hub, Steward(site.host), courier):
            part.start()
            running.callback(part.stop)
        yield
