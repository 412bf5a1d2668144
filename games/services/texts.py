"""Texts that people give us: made safe to store and to show, and names safe to use in commands."""

import re
import unicodedata
from collections.abc import Collection
from itertools import count

from django.utils.translation import gettext as _

from games.engine.commands import fold, tidy
from games.errors import Invalid
from games.models import Seat

_BIDI_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_NAME_PART = re.compile(r"[^\W_]+")


def one_line(field: str, text: str, limit: int) -> str:
    """The text on one line, without the characters that could disguise it or break a header."""
    spaced = " ".join(_BIDI_CONTROLS.sub("", text).split())
    if len(spaced) > limit:
        message = _("That is too long. Characters allowed: %(limit)d; given: %(length)d.")
        raise Invalid(field, message % {"limit": limit, "length": len(spaced)})
    return "".join(
        char for char in spaced if unicodedata.category(char) not in ("Cc", "Cs")
    ).strip()


def as_word(name: str) -> str:
    """A name as one word that begins with a letter, or "" if it has no letter or is an address."""
    word = "" if "@" in name else "-".join(_NAME_PART.findall(tidy(name).replace("'", "")))
    first_letter = next((at for at, char in enumerate(word) if char.isalpha()), len(word))
    return word[first_letter:][: Seat.NAME_LENGTH].rstrip("-")


def unique(word: str, taken: Collection[str]) -> str:
    """The word itself, or with a number after it if it is among the folded words in `taken`."""
    if fold(word) not in taken:
        return word
    numbered = (f"{word[: Seat.NAME_LENGTH - 2]}{number}" for number in count(2))
    return next(name for name in numbered if fold(name) not in taken)
