"""Connections and transactions, and all that differs between SQLite and PostgreSQL."""

import math
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from copy import copy
from pathlib import Path
from typing import Any

import platformdirs
from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url
from sqlalchemy.pool import ConnectionPoolEntry

from ratlight.store.errors import StoreError, Unavailable

PATIENCE = 5.0
"""Seconds to wait for a lock or a connection before telling the player."""
TCP_OPTIONS: dict[str, Any] = {
    "connect_timeout": int(PATIENCE),
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 2,
    "tcp_user_timeout": 20_000,
}
"""Without these, a PostgreSQL host that vanishes holds its callers for many minutes."""

_TRUSTED_SECONDS = 0.05
"""A connection that worked this recently is taken to work still."""
_LOCKED = "The database is locked or very busy. Try again in a moment."


def default_path() -> Path:
    return platformdirs.user_data_path("ratlight", appauthor=False) / "ratlight.db"


class Database:
    def __init__(self, location: str | None = None) -> None:
        """`location` is a file's path or a URL. The default is a file in the user's data folder."""
        self.url = _url(location or str(default_path()))
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = _sqlite(self.url) if self.is_sqlite else _postgresql(self.url)
        self._writer = threading.Lock()

    def __str__(self) -> str:
        if self.is_sqlite:
            return str(self.url.database)
        return self.url.set(drivername="postgresql", query={}).render_as_string()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection on which each statement stands alone."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except exc.IntegrityError:
            raise
        except (exc.DBAPIError, exc.TimeoutError) as error:
            raise _explain(error) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, on disk by the time that the block ends."""
        with self._turn_to_write(), self.reading() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN")
            try:
                yield connection
                connection.exec_driver_sql("COMMIT")
            except BaseException:
                _roll_back(connection)
                raise

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """A connection that sees one moment throughout, and holds up no writer."""
        with self.reading() as connection:
            isolated = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
            connection.exec_driver_sql("BEGIN" if self.is_sqlite else isolated)
            try:
                yield connection
            finally:
                _roll_back(connection)

    def use_write_ahead_log(self) -> None:
        """Changes the file, so it waits until the file is known to be ours to change."""
        deadline = time.monotonic() + PATIENCE
        while self.is_sqlite:
            try:
                with self.reading() as connection:
                    connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                return
            except Unavailable:
                # This pragma does not wait for a process that is starting at the same moment.
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def read_only(self) -> "Database":
        """The same SQLite file, through connections that cannot change it."""
        view = copy(self)
        uri = f"{Path(str(self)).absolute().as_uri()}?mode=ro"
        view.engine = create_engine(
            "sqlite://",
            creator=lambda: sqlite3.connect(uri, uri=True, timeout=PATIENCE),
            isolation_level="AUTOCOMMIT",
        )
        return view

    def close(self) -> None:
        self.engine.dispose()

    def _turn_to_write(self) -> AbstractContextManager[None]:
        # SQLite waits for its lock by sleeping and polling. Queueing here is far quicker.
        return _holding(self._writer) if self.is_sqlite else nullcontext()


def _roll_back(connection: Connection) -> None:
    # A full disk or a lost connection has rolled it back already.
    with suppress(exc.SQLAlchemyError):
        connection.exec_driver_sql("ROLLBACK")


@contextmanager
def _holding(lock: threading.Lock) -> Iterator[None]:
    if not lock.acquire(timeout=PATIENCE):
        raise Unavailable(_LOCKED)
    try:
        yield
    finally:
        lock.release()


def _url(location: str) -> URL:
    if "://" not in location:
        return URL.create("sqlite", database=str(Path(location).expanduser().absolute()))
    try:
        url = make_url(location)
    except (exc.ArgumentError, ValueError):
        raise StoreError("The database's URL cannot be read.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise StoreError("The database must be a file's path or a postgresql:// URL.")


def _sqlite(url: URL) -> Engine:
    folder = Path(str(url.database)).parent
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f"The folder {folder} cannot be made: {error.strerror}.") from None
    engine = create_engine(
        url,
        isolation_level="AUTOCOMMIT",
        connect_args={"timeout": PATIENCE},
        max_overflow=-1,
        pool_size=16,
        pool_use_lifo=True,
        pool_reset_on_return=None,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA fullfsync=ON")
        connection.execute("PRAGMA foreign_keys=ON")

    return engine


def _postgresql(url: URL) -> Engine:
    try:
        engine = create_engine(
            url,
            isolation_level="AUTOCOMMIT",
            connect_args=TCP_OPTIONS,
            pool_size=8,
            max_overflow=8,
            pool_timeout=PATIENCE,
            pool_use_lifo=True,
            hide_parameters=True,
        )
    except ImportError:
        raise StoreError(
            "PostgreSQL needs its driver. Install Ratlight with the extra “postgres”."
        ) from None

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        connection.execute(f"SET lock_timeout = {int(PATIENCE * 1000)}")
        # A process that hangs in mid-move must not keep its table from the others.
        connection.execute("SET idle_in_transaction_session_timeout = '1min'")

    @event.listens_for(engine, "checkin")
    def rest(_: object, pooled: ConnectionPoolEntry) -> None:
        pooled.info["used_at"] = time.monotonic()

    @event.listens_for(engine, "checkout")
    def ping(connection: Any, pooled: ConnectionPoolEntry, _: object) -> None:
        # `pool_pre_ping` would do this every time: three more round trips for each move.
        if time.monotonic() - pooled.info.get("used_at", math.inf) > _TRUSTED_SECONDS:
            try:
                connection.execute("SELECT 1")
            except engine.dialect.loaded_dbapi.Error as error:
                raise exc.InvalidatePoolError from error

    return engine


def _explain(error: exc.SQLAlchemyError) -> StoreError:
    fault = getattr(error, "orig", error)
    cause = str(fault).strip().partition("\n")[0]
    code = getattr(fault, "sqlite_errorname", None) or getattr(fault, "sqlstate", None) or ""
    if code in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "53100"):
        return Unavailable("The server's disk is full. Nothing can be saved until it has room.")
    if code.startswith(("SQLITE_BUSY", "55P03")) or isinstance(error, exc.TimeoutError):
        return Unavailable(_LOCKED)
    if code.startswith(("SQLITE_IOERR", "SQLITE_READONLY", "25006")):
        return Unavailable("The database cannot be written to. Its disk may be full.", cause)
    if isinstance(error, exc.OperationalError | exc.InterfaceError) or code == "25P03":
        return Unavailable("The database cannot be reached. Try again in a moment.", cause)
    return StoreError("The database is damaged, or is not Ratlight's.", cause)
