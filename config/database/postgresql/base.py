"""Django's PostgreSQL backend, fitted to connections that are kept between requests."""

import select
from typing import Any

from django.db.backends.postgresql import base
from psycopg import Connection
from psycopg.pq import TransactionStatus


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Behind a pooler, the next transaction may run where nothing has been prepared."""
        connection = super().get_new_connection(conn_params)
        if _is_pooled(connection):
            connection.prepare_threshold = None
        return connection

    def is_usable(self) -> bool:
        """Asked before each request. Django's own check costs a round trip."""
        return _is_quiet(self.connection) or super().is_usable()


def _is_pooled(connection: Connection[Any]) -> bool:
    """A pooler reports a made-up process id, which differs from the server's own."""
    with connection.transaction():
        row = connection.execute("SELECT pg_backend_pid()").fetchone()
    return row != (connection.info.backend_pid,)


def _is_quiet(connection: Connection[Any] | None) -> bool:
    """An idle connection has nothing to read, unless the server has hung up."""
    if connection is None or connection.info.transaction_status != TransactionStatus.IDLE:
        return False
    socket = select.poll()
    socket.register(connection.fileno(), select.POLLIN)
    return not socket.poll(0)
