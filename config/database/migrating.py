"""Migrates once, however many processes start together."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.utils import CursorWrapper
from django.db.migrations.executor import MigrationExecutor

from config import data_folder
from config.database import schema

ADVISORY_LOCK = int.from_bytes(b"turnpost")


def migrate_once() -> bool:
    """Says whether the site is new."""
    with schema_lock():
        refuse_unfit_database()
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        return not executor.loader.applied_migrations


def refuse_unfit_database() -> None:
    tables = set(connection.introspection.table_names())
    ours = {*connection.introspection.django_table_names(), "django_migrations"}
    if "django_migrations" in tables and "games_player" not in tables and tables - ours:
        problem = "belongs to another Django project. Give Turnpost one of its own."
    elif schema.unknown(schema.applied()):
        problem = "was migrated by a newer Turnpost. Upgrade, or restore a backup into a new one."
    elif not _holds_any_text():
        problem = "cannot hold every alphabet. Create it with the encoding UTF8."
    else:
        return
    raise ImproperlyConfigured(f"The database {connection.settings_dict['NAME']} {problem}")


def _holds_any_text() -> bool:
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        return cursor.fetchone()[0] in ("UTF8", "SQL_ASCII")


def schema_lock() -> AbstractContextManager[None]:
    """Waits for any other holder. A holder that dies lets go."""
    return _advisory_lock() if connection.vendor == "postgresql" else _file_lock()


@contextmanager
def _advisory_lock() -> Iterator[None]:
    """Held by a transaction on a connection of its own, since a pooler keeps no session.

    Those who wait hold no transaction, or they could take up all of a pooler's connections.
    """
    holder = connections.create_connection(DEFAULT_DB_ALIAS)
    with closing(holder), holder.cursor() as cursor:
        holder.set_autocommit(False)
        while not _takes_lock(cursor):
            holder.rollback()
            time.sleep(0.1)
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        try:
            yield
        finally:
            connection.close()  # what it has prepared may name tables that were changed


def _takes_lock(cursor: CursorWrapper) -> bool:
    cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [ADVISORY_LOCK])
    return bool(cursor.fetchone()[0])


@contextmanager
def _file_lock() -> Iterator[None]:
    path = Path(f"{connection.settings_dict['NAME']}.lock")
    data_folder.prepare(path.parent)
    with path.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
