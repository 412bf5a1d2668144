"""The commands that only mail has: those about the account, and those that find a game."""

from notifications.inbound.replies.commands.base import verb_of
from notifications.inbound.replies.commands.games import new_example
from notifications.inbound.replies.commands.hints import hints
from notifications.inbound.replies.commands.reader import SHOWING, read

__all__ = ["SHOWING", "hints", "new_example", "read", "verb_of"]
