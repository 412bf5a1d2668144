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

_THROUGH_THE_FIRST_WORD = re.compile(r"[\W\d_]*\S*")


def begins_like_a_command(text: str) -> bool:
    head = _THROUGH_THE_FIRST_WORD.match(text)
    words = split(head[0]) if head else []
    return fold(next((word for word in words if not word.isdigit()), "")) in _verbs()


def line(text: str) -> str:
    return f"{LINE_MARK}{NO_BREAK}{text}" if begins_like_a_command(text) else text


def example(command: str) -> str:
    return f"{EXAMPLE_MARK} {command}"


def unbroken(text: str) -> str:
    """A player's words, with no place to break a line in front of a command's first word."""
    pieces, is_tied = [], False
    for word in reversed(text.split(" ")):
        # Quotes, dashes and numbers in front of a command do not keep it from being one.
        is_tied = begins_like_a_command(word) or (is_tied and not any(map(str.isalpha, word)))
        pieces.append((NO_BREAK if is_tied else " ") + word)
    return "".join(reversed(pieces))[1:]


@cache
def _verbs() -> frozenset[str]:
    moves = (ruleset.commands.VERBS for ruleset in registry.installed())
    return VERBS.known.union((verb.split()[0] for verb in MAIL_VERBS.known), *moves)
