"""The map's search box: it finds what a command would, and completes a name that was begun."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from games.rulesets.rat.commands.arguments import COUNTRY, SPELLINGS
from games.rulesets.rat.rules.countries import COUNTRIES, Country, name
from games.rulesets.rat.rules.refusals import NOT_IN_PLAY

MOST = 6


def search(typed: str) -> list[Country]:
    """The likeliest first."""
    found = list(_completions(typed))
    if isinstance(named := COUNTRY.named(typed), str):
        found.insert(0, named)
    elif not found and not (named and named.reason == NOT_IN_PLAY.reason):
        found = COUNTRY.alike(typed)
    return list(dict.fromkeys(found))[:MOST]


def _completions(typed: str) -> Iterator[Country]:
    """Those whose usual name begins so, and then those with any word of any name that does."""
    if start := _plain(typed):
        for country in COUNTRIES:
            if _plain(name(country).en).startswith(start) or _plain(name(country).ru).startswith(
                start
            ):
                yield country
        yield from (country for country, words in _all_names().items() if start in words)


@cache
def _all_names() -> dict[Country, str]:
    spellings = SPELLINGS.countries
    return {country: " /".join(map(_plain, names)) for country, names in spellings.items()}


def _plain(text: str) -> str:
    """Each word after a space, with no capitals or accents."""
    letters = unicodedata.normalize("NFD", text.lower())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "".join(f" {word}" for word in re.findall(r"\w+", bare))
