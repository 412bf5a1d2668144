"""The map's search box: it finds what a command would, and completes a name that was begun."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from games.engine.language import Voice
from games.engine.values import Refusal
from games.rulesets.rat.commands import parse
from games.rulesets.rat.countries import COUNTRIES, Country, name
from games.rulesets.rat.moves import Order, Raid
from games.rulesets.rat.records import Spellings, load

MOST = 6
_VOICE = Voice("en")  # commands are read in both languages
_BY_NAME = {name(country).en: country for country in COUNTRIES}
_ANY_NAME = re.compile("|".join(map(re.escape, sorted(_BY_NAME, key=len, reverse=True))))


def search(typed: str) -> list[Country]:
    """The likeliest first."""
    found = list(_completions(typed))
    match parse(f"red {typed}", _VOICE):
        case Order(choices=[Raid(country=country)]):
            found.insert(0, country)
        case Refusal() as refusal if not found:
            advice = refusal.explain(_VOICE).rpartition("”")[2]  # what follows the typed word
            found = [_BY_NAME[suggested] for suggested in _ANY_NAME.findall(advice)]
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
    spellings = load("spellings.json", Spellings).countries
    return {country: " /".join(map(_plain, names)) for country, names in spellings.items()}


def _plain(text: str) -> str:
    """Each word after a space, with no capitals or accents."""
    letters = unicodedata.normalize("NFD", text.lower())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "".join(f" {word}" for word in re.findall(r"\w+", bare))
