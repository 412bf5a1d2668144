from games.commands import Command
from games.engine.commands import MAX_COMMAND_LENGTH
from notifications.inbound.commands import account, games, preferences
from notifications.inbound.commands.base import Reader, verb_of
from notifications.inbound.desk import Desk

_READERS: dict[str, Reader] = account.READERS | games.READERS | preferences.READERS
# These do nothing but show, and so are harmless even in a question.
SHOWING = frozenset({"help", "status", "rules", "games"})


def read(desk: Desk, text: str) -> Command | None:
    """None if the text is none of these commands. Raises `Declined` if it cannot be read."""
    if len(text) > MAX_COMMAND_LENGTH:
        return None
    verb, rest = verb_of(text)
    if verb is None:
        return games.join_by_number(desk, text)
    if "?" in text and verb not in SHOWING:
        return None
    return _READERS[verb](desk, rest.rstrip("? "))
