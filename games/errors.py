"""Why a request was turned down. Each door shows these in its own way."""

from datetime import timedelta
from http import HTTPStatus


class Declined(Exception):
    """A request that changed nothing. The code is stable; the message is for the player."""

    status = HTTPStatus.UNPROCESSABLE_ENTITY

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Invalid(Declined):
    """A value that could never be right."""

    status = HTTPStatus.BAD_REQUEST

    def __init__(self, field: str, message: str) -> None:
        super().__init__("invalid", message)
        self.field = field


class Refused(Declined):
    """Well formed, but against the rules of the game or of the table."""


class Conflict(Declined):
    """Too early or too late: a stale decision, or a game in the wrong status."""

    status = HTTPStatus.CONFLICT


class Forbidden(Declined):
    """Someone else could do this, but not this player."""

    status = HTTPStatus.FORBIDDEN


class NotFound(Declined):
    """There is no such thing, or none that this player may know of."""

    status = HTTPStatus.NOT_FOUND


class TooMany(Declined):
    status = HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self, message: str, retry_after: timedelta) -> None:
        super().__init__("too_many", message)
        self.retry_after = retry_after
