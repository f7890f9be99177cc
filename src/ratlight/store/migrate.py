"""Bringing a database up to this release's schema."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from ratlight.store.database import Database
from ratlight.store.errors import StoreError
from ratlight.store.schema import REVISION

MIGRATIONS = Path(__file__).with_name("migrations")
_ADVISORY_LOCK = 0x5241544C


def migrate(database: Database) -> None:
    """Safe to call from several processes at once."""
    with database.reading() as connection:
        revision = _revision(connection)
    if revision is not None and not (revision.isdecimal() and revision <= REVISION):
        raise StoreError(
            f"{database} was written by a newer release of Ratlight, or by another program "
            f"(its schema is {revision}, and this release knows up to {REVISION}). "
            "It has not been touched. Upgrade Ratlight to open it."
        )
    database.use_write_ahead_log()
    if revision != REVISION:
        _upgrade(database)


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _upgrade(database: Database) -> None:
    # Alembic takes a while to import, and most starts do not need it.
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with database.writing() as connection:
        if not database.is_sqlite:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
