"""Alembic's entry point. `db/engine.py` passes it an open transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
