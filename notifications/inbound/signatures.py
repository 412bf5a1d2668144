"""Telling a name, and the signature under it, from the commands that they may look like."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.engine.commands import fold
from notifications.inbound import manners

# Moves that people also go by, whatever name they gave us.
_GIVEN_NAMES = frozenset({"Rob"})
_LONGEST_NAME = 3  # in words

_WORD = re.compile(r"[^\W\d_]+")
_DASH = "-–—~/ "


@dataclass(frozen=True)
class Names:
    """Each word of the writer's names, and of the other players'."""

    own: frozenset[str]
    others: frozenset[str]  # with the writer's address, which may hold a name

    def is_signed(self, line: str, before: str, *, is_command: bool) -> bool:
        """Whether the line is the writer's name, or stands where only a name does."""
        words = line.lstrip(_DASH).removesuffix(".").split()
        if not 0 < len(words) <= _LONGEST_NAME or not all(word.istitle() for word in words):
            return False
        is_under_thanks = before.endswith(",") and manners.is_sign_off(before)
        if is_under_thanks and len(words) == 1:
            return words[0].isalpha()
        # We may not know the surname, but Blue Jay must be able to play "Blue Peru".
        return self.own >= words_of(words if is_command else words[:1]) > frozenset()

    def may_be_one(self, text: str, line: str, above: Sequence[str]) -> bool:
        """Whether a command, the `text` of a line, may be a name instead.

        A phone capitalises "rob" too, so it is a move if it opens a message and fits nobody here.
        """
        name = text.strip(f"{_DASH},.!:")
        if name not in _GIVEN_NAMES:
            return False
        opens = line.rstrip(".!") == name and all(map(manners.is_greeting, above))
        return not opens or any(word.startswith(fold(name)) for word in self.own | self.others)


def words_of(names: Iterable[str]) -> frozenset[str]:
    return frozenset(_WORD.findall(fold(" ".join(names))))
