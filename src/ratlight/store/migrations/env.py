"""Alembic's entry point. `store.migrate` hands it a connection that already holds the lock."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
