"""No line of a letter reads as a command, in case one comes back with nothing to mark the quote."""

import re
from functools import cache

from games.engine import registry
from games.engine.commands import fold, split
from games.vocabulary import VERBS
from notifications.vocabulary import MAIL_VERBS

# No command begins with either sign, and an old charset turns them into nothing but "?".
EXAMPLE_MARK = "›"
LINE_MARK = "·"
NO_BREAK = "\N{NO-BREAK SPACE}"

_ENOUGH_FOR_A_WORD = 60


def begins_like_a_command(text: str) -> bool:
    words = (word for word in split(text[:_ENOUGH_FOR_A_WORD]) if not word.isdigit())
    return fold(next(words, "")) in _verbs()


def line(text: str) -> str:
    return f"{LINE_MARK}{NO_BREAK}{text}" if begins_like_a_command(text) else text


def example(command: str) -> str:
    return f"{EXAMPLE_MARK} {command}"


def wherever_wrapped(text: str) -> str:
    """A player's words, with no place to break a line in front of a command's first word."""

    def space(found: re.Match[str]) -> str:
        rest = text[found.end() : found.end() + _ENOUGH_FOR_A_WORD]
        return NO_BREAK if begins_like_a_command(rest) else " "

    return line(re.sub(" ", space, text))


@cache
def _verbs() -> frozenset[str]:
    moves = (ruleset.commands.VERBS for ruleset in registry.installed())
    return VERBS.known.union(MAIL_VERBS.known, *moves)
