"""Typed commands, the same through every door: a ruleset's moves, and those of any table."""

from games.commands.base import Command, Context
from games.commands.gathering import addresses_in
from games.commands.hints import Hint, offered
from games.commands.reader import continues, is_talk, read

__all__ = ["Command", "Context", "Hint", "addresses_in", "continues", "is_talk", "offered", "read"]
