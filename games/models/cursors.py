"""Runs statements that come again and again, with the least work that each database allows."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from typing import Any, Self

import msgspec
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from psycopg import Connection, RawCursor
from psycopg.pq import Format
from psycopg.types.json import Jsonb, set_json_dumps, set_json_loads
from psycopg.types.numeric import Int8BinaryDumper

_JSON = frozenset({dict, list})


def is_native(database: Any) -> bool:
    """Whether `execute` takes and gives a model's own values, which no field need convert."""
    return bool(database.vendor == "postgresql")


def execute(database: Any, sql: str, values: Sequence[Any]) -> Any:
    """The cursor that ran the statement."""
    if is_native(database):
        database.close_if_health_check_failed()
        database.ensure_connection()
        cursor = database.kept_cursor(sql, database.queries_logged)
        values = [Jsonb(value) if type(value) in _JSON else value for value in values]
    else:
        cursor = database.cursor()
    cursor.execute(sql, values)
    return cursor


@receiver(connection_created)
def _keep_cursors(connection: Any, **details: Any) -> None:
    @lru_cache
    def kept_cursor(sql: str, is_logged: bool) -> Any:
        wrap = connection.make_debug_cursor if is_logged else connection.make_cursor
        return wrap(_StatementCursor(connection.connection, sql))

    connection.kept_cursor = kept_cursor


class _StatementCursor(RawCursor[Any]):
    """psycopg keeps what it has learnt of a statement in its cursor, so each gets its own."""

    def __init__(self, connection: Connection[Any], sql: str) -> None:
        super().__init__(connection)
        # psycopg would number the placeholders of a long statement anew each time.
        numbers = count(1)
        self._numbered = re.sub("%s", lambda _: f"${next(numbers)}", sql).encode()
        self.format = Format.BINARY  # read in C, where Django's own loaders are Python
        set_json_loads(msgspec.json.decode, self)
        set_json_dumps(msgspec.json.encode, self)
        # Else each id is typed by its size, and each mix of sizes is a statement to plan anew.
        self.adapters.register_dumper(int, Int8BinaryDumper)

    def execute(self, query: object, params: Any = None, **options: Any) -> Self:
        return super().execute(self._numbered, params)
