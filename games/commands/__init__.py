"""Typed commands, the same through every door: a ruleset's moves, and those of any table.

A door makes a `Session` and calls `run`. The text passes `script` (what does it say?), `doubts`
(is that meant?) and `runner` (do all of it, or none). The other modules each read a few commands.
"""

from games.commands.addresses import addresses_in, guests_in
from games.commands.base import Command, Context
from games.commands.hints import Hint, offered
from games.commands.runner import carry_out, interpret, run
from games.commands.session import Fate, Line, Session, Show
from games.commands.verbs.dispatch import is_talk, read
from games.commands.verbs.playing import parse_move

__all__ = [
    "Command",
    "Context",
    "Fate",
    "Hint",
    "Line",
    "Session",
    "Show",
    "addresses_in",
    "carry_out",
    "guests_in",
    "interpret",
    "is_talk",
    "offered",
    "parse_move",
    "read",
    "run",
]
