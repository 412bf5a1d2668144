from games.commands import Command
from games.engine.commands import MAX_COMMAND_LENGTH
from games.vocabulary import SHOWING as SHOWING_AT_A_TABLE
from notifications.inbound.replies.commands import (
    account,
    clock,
    games,
    leagues,
    preferences,
    watching,
)
from notifications.inbound.replies.commands.base import Reader, verb_of
from notifications.inbound.replies.session import MailSession

_READERS: dict[str, Reader] = (
    account.READERS
    | clock.READERS
    | games.READERS
    | leagues.READERS
    | preferences.READERS
    | watching.READERS
)
# These do nothing but show, and so are harmless even in a question.
SHOWING = frozenset({*SHOWING_AT_A_TABLE, "games", "standings"})


def read(session: MailSession, text: str) -> Command | None:
    """None if the text is none of these commands. Raises `Declined` if it cannot be read."""
    if len(text) > MAX_COMMAND_LENGTH:
        return None
    verb, rest = verb_of(text)
    if verb is None:
        return (
            games.join_by_number(session, text)
            or leagues.read_lobby_command(session, text)
            or clock.everywhere(session, text)
        )
    if verb == "announce":  # free text, which may ask a question
        return _READERS[verb](session, rest)
    if verb not in _READERS or ("?" in text and verb not in SHOWING):
        return None
    return _READERS[verb](session, rest.rstrip("? "))
