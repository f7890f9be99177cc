"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _table_id(primary_key: bool = True) -> sa.Column[str]:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.String, owner, primary_key=primary_key, nullable=False)


def _sparse_index(table: str, present: str, *columns: str, name: str, unique: bool = False) -> None:
    where = sa.text(f"{present} IS NOT NULL")
    op.create_index(name, table, columns, unique=unique, sqlite_where=where, postgresql_where=where)


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("due_at", sa.Double),
        sa.Column("room", sa.LargeBinary, nullable=False),
        sa.Column("state", sa.LargeBinary, nullable=False),
    )
    _sparse_index("tables", "due_at", "due_at", name="tables_due")
    op.create_table(
        "entries",
        _table_id(),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("scene", sa.Integer, nullable=False),
        sa.Column("seat", sa.String),
        sa.Column("key", sa.LargeBinary),
        sa.Column("mark", sa.String),
        sa.Column("events", sa.LargeBinary, nullable=False),
    )
    _sparse_index("entries", "key", "table_id", "key", name="entries_key", unique=True)
    _sparse_index("entries", "mark", "table_id", "mark", "seq", name="entries_mark")
    op.create_table(
        "undo_steps",
        _table_id(),
        sa.Column("depth", sa.Integer, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table("oracles", _table_id(), sa.Column("data", sa.LargeBinary, nullable=False))
    op.create_table(
        "credentials",
        sa.Column("digest", sa.LargeBinary, primary_key=True),
        _table_id(primary_key=False),
        sa.Column("role", sa.String, nullable=False),
        sa.Column("seat", sa.String),
    )
    op.create_index("credentials_table", "credentials", ["table_id"])
    credential = sa.ForeignKey("credentials.digest", ondelete="CASCADE")
    op.create_table(
        "devices",
        sa.Column("digest", sa.LargeBinary, primary_key=True),
        sa.Column("credential", sa.LargeBinary, credential, primary_key=True),
    )
    op.create_index("devices_credential", "devices", ["credential"])
    op.create_table(
        "notices",
        _table_id(),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("due_at", sa.Double, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
