"""Alembic runs this file. The caller brings the connection, and commits."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
