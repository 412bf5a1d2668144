import select

from django.db.backends.postgresql import base
from psycopg.pq import TransactionStatus


class DatabaseWrapper(base.DatabaseWrapper):
    """Gets the most out of a connection that is kept between requests."""

    def is_usable(self) -> bool:
        """Asked before each request, and answered without Django's round trip."""
        return self._is_quiet() or super().is_usable()

    def _rollback(self) -> None:
        """psycopg's own drops every prepared statement, in case a table was made and unmade.

        Only a migration does that, while every refused move ends in a rollback.
        """
        if self.connection and self.connection.info.transaction_status == TransactionStatus.INTRANS:
            with self.wrap_database_errors:
                self.connection.pgconn.exec_(b"ROLLBACK")
        super()._rollback()  # type: ignore[misc]

    def _is_quiet(self) -> bool:
        """An idle connection has nothing to read, unless the server has hung up."""
        if self.errors_occurred or self.connection is None or self.connection.closed:
            return False
        socket = select.poll()
        socket.register(self.connection.fileno(), select.POLLIN)
        return not socket.poll(0)
