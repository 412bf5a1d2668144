from enum import IntEnum


class Exit(IntEnum):
    """The statuses that scripts rely on."""

    REFUSED = 1
    USAGE = 2
    SIGNED_OUT = 3
    UNREACHABLE = 4
    CONFLICT = 5
    TIMED_OUT = 6


class Failure(Exception):
    """Told to the player in one sentence. `code` is the API's, where the API refused."""

    def __init__(self, status: Exit, detail: str, code: str = "") -> None:
        super().__init__(detail)
        self.status = status
        self.code = code or status.name.lower()
