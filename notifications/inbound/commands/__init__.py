"""The commands that only mail has: those about the account, and those that find a game."""

from notifications.inbound.commands.base import verb_of, word
from notifications.inbound.commands.games import new_game_example
from notifications.inbound.commands.hints import hints
from notifications.inbound.commands.reader import SHOWING, read

__all__ = ["SHOWING", "hints", "new_game_example", "read", "verb_of", "word"]
