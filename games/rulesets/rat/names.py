"""Reads the names of countries as people type them. A doubtful name is refused, never guessed."""

import unicodedata
from collections.abc import Sequence
from functools import cache

from rapidfuzz import fuzz

from games.engine.commands import fold, split
from games.engine.language import Phrase, Voice
from games.engine.values import Refusal
from games.rulesets.rat.countries import Country, name
from games.rulesets.rat.records import Spellings, load

PREPOSITIONS = frozenset({"from", "to", "in", "into", "из", "с", "со", "в", "во", "на"})
LONGEST_NAME = 6  # in words

MISSING = Refusal("missing_country", Phrase("A country is missing.", "Не хватает названия страны."))
UNKNOWN = Refusal(
    "unknown_country",
    Phrase("There is no country “{word}” on the map.", "На карте нет страны «{word}»."),
)
MISSPELT = Refusal(
    "unknown_country",
    Phrase(
        "There is no country “{word}” on the map. Did you mean {names}?",
        "На карте нет страны «{word}». Может быть, {names}?",
    ),
)
NOT_IN_PLAY = Refusal(
    "unknown_country",
    Phrase(
        "“{word}” is not in play: the map holds only the member states of the UN.",
        "«{word}» вне игры: на карте только государства — члены ООН.",
    ),
)
AMBIGUOUS = Refusal(
    "ambiguous_country",
    Phrase(
        "“{word}” fits more than one country. Write {names}.",
        "Название «{word}» подходит нескольким странам. Уточните: {names}.",
    ),
)

_SPELLINGS = load("spellings.json", Spellings)
_SHORT_WORDS = {"st": "saint", "&": "and", "о-ва": "острова"}
_OR = Phrase("or", "или")


def read_country(words: Sequence[str], at: int) -> tuple[Country, int] | Refusal:
    """The country with the longest name that begins at this word, and how many words it took.

    A preposition and "the" may come first, and are counted.
    """
    start = at
    for optional in (PREPOSITIONS, {"the"}):
        if start < len(words) and fold(words[start]) in optional:
            start += 1
    if start >= len(words):
        return MISSING
    keys = [_key(word) for word in words[start : start + LONGEST_NAME]]
    for length in range(len(keys), 0, -1):
        fits = _index().get(" ".join(keys[:length]))
        if fits is None:
            continue
        if len(fits) == 1:
            return fits[0], start + length - at
        typed = " ".join(words[start : start + length])
        return (AMBIGUOUS if fits else NOT_IN_PLAY).about(word=typed, names=_either(fits))
    if words[start] in _SPELLINGS.two_letters and fold(words[start]) not in PREPOSITIONS:
        return _SPELLINGS.two_letters[words[start]], start + 1 - at
    return _unknown(words[start : start + LONGEST_NAME])


def read_countries(words: Sequence[str]) -> list[Country] | Refusal:
    """A list of countries, in which "and" or "и" may join two names."""
    # Andorra's code is AND. Capitals tell it from the word, unless everything is in capitals.
    shouted = any(word.isupper() and len(word) > 3 for word in words)
    countries: list[Country] = []
    at = 0
    while at < len(words):
        joins = _key(words[at]) in {"and", "и"} and (shouted or words[at] != "AND")
        if joins and countries and at + 1 < len(words):
            at += 1
        found = read_country(words, at)
        if isinstance(found, Refusal):
            return found
        countries.append(found[0])
        at += found[1]
    return countries


def _key(word: str) -> str:
    """The form in which names are compared: no accents, apostrophes or hyphens."""
    folded = fold(word)
    plain = _SHORT_WORDS.get(folded, folded)
    if not plain.isascii():
        letters = unicodedata.normalize("NFD", plain)
        plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return plain.replace("'", "").replace("-", " ")


@cache
def _index() -> dict[str, tuple[Country, ...]]:
    """Each name, and the countries that it fits: none for a place that is not in play."""
    fits: dict[str, tuple[Country, ...]] = dict.fromkeys(_SPELLINGS.elsewhere, ())
    fits |= _SPELLINGS.ambiguous
    for country, spellings in _SPELLINGS.countries.items():
        fits |= dict.fromkeys((country, *spellings), (country,))
    return {" ".join(map(_key, split(spelling))): found for spelling, found in fits.items()}


def _unknown(words: Sequence[str]) -> Refusal:
    """Nothing says where a mistyped name ends, so the words that come nearest to one are taken."""
    tries = (words[:length] for length in range(min(len(words), 3), 0, -1))
    scores, typed = max(
        ((_likeness(typed), typed) for typed in tries),
        key=lambda attempt: max(attempt[0].values(), default=0),
    )
    if not scores:
        return UNKNOWN.about(word=words[0])
    best = max(scores.values())
    close = [
        known
        for known in sorted(scores, key=lambda known: -scores[known])
        if scores[known] > best - 15
    ]
    countries = list(dict.fromkeys(country for known in close for country in _index()[known]))
    return MISSPELT.about(word=" ".join(typed), names=_either(countries[:4]))


def _likeness(words: Sequence[str]) -> dict[str, float]:
    """The names that look like these words, or hold them whole, each with a score out of 100."""
    typed = " ".join(map(_key, words))[:100]
    scores = {
        known: 90 if f" {typed} " in f" {known} " else fuzz.ratio(typed, known)
        for known, fits in _index().items()
        if fits and len(known) > 3 and known.count(" ") >= len(words) - 1
    }
    return {known: score for known, score in scores.items() if score >= 72}


def _either(countries: Sequence[Country]) -> Phrase:
    english, russian = (
        voice.listing((voice.say(name(country)) for country in countries), _OR)
        for voice in (Voice("en"), Voice("ru"))
    )
    return Phrase(english, russian)
