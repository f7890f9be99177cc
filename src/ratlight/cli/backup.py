"""`ratlight backup` and `ratlight restore`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from ratlight.cli.options import DatabaseOption


def backup(
    destination: Annotated[Path, typer.Argument(help="A file that does not exist yet.")],
    database: DatabaseOption = None,
) -> None:
    """Copy the whole database into one SQLite file. The server can keep running."""
    from ratlight.store.backup import back_up
    from ratlight.store.database import Database

    with closing(Database(database)) as source:
        print(f"Saved {_tables(back_up(source, destination))} in {destination}.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file made by `ratlight backup`.")],
    database: DatabaseOption = None,
) -> None:
    """Load a backup into a database that has no tables yet. Everyone's links still work."""
    from ratlight.store import backup
    from ratlight.store.database import Database

    with closing(Database(database)) as target:
        print(f"Restored {_tables(backup.restore(file, target))} to {target}.")


def _tables(count: int) -> str:
    return "1 table" if count == 1 else f"{count:,} tables"
