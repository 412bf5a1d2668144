"""Each country's names: CLDR's, as Babel has them, and those in names.toml."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from babel import Locale
from babel.core import get_global

from games.engine.language import Language, Phrase
from games.rulesets.rat.rules.records import Forms, Spellings
from tools.rat_map.russian import decline, prepositions

NAMES = tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))
SPELLED_OUT = {"& Grenadines": "and the Grenadines", "&": "and", "St.": "Saint", "о-ва": "Острова"}


def members() -> dict[str, str]:
    """The UN member states: each one's three-letter ISO code, and its two-letter one."""
    return {code: _two_letters(code) for code in NAMES["members"].split()}


def forms(code: str) -> Forms:
    english, russian = _written(code, "en"), _written(code, "ru")
    the = f"the {english}" if code in NAMES["with_article"].split() else english
    cases = decline(russian)
    out_of, into = prepositions(russian, island=code in NAMES["islands"].split())
    return Forms(
        name=Phrase(english, russian),
        the=Phrase(the, russian),
        out_of=Phrase(f"from {the}", f"{out_of} {cases.genitive}"),
        into=Phrase(f"to {the}", f"{into} {cases.accusative}"),
        within=Phrase(f"in {the}", f"{into} {cases.prepositional}"),
    )


def spellings() -> Spellings:
    return Spellings(
        two_letters={short: code for code, short in members().items()},
        countries={code: _spellings_of(code) for code in members()},
        ambiguous={
            spelling: tuple(codes.split())
            for names, codes in NAMES["ambiguous"].items()
            for spelling in _in_every_case(names.split("|"))
        },
        elsewhere=_in_every_case("|".join(NAMES["elsewhere"].values()).split("|")),
    )


def _spellings_of(code: str) -> tuple[str, ...]:
    names = [_written(code, "en"), _cldr(code, "en"), _written(code, "ru"), _cldr(code, "ru")]
    return _in_every_case([*names, *_listed("aliases", code)]) + _listed("colloquial", code)


def _listed(table: str, code: str) -> tuple[str, ...]:
    return tuple(NAMES[table][code].split("|")) if code in NAMES[table] else ()


def _in_every_case(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(case for name in names for case in decline(name)))


def _written(code: str, language: Language) -> str:
    return str(NAMES["written"][language].get(code) or _cldr(code, language))


def _cldr(code: str, language: Language) -> str:
    name = str(Locale(language).territories[_two_letters(code)])
    return re.sub("|".join(map(re.escape, SPELLED_OUT)), lambda short: SPELLED_OUT[short[0]], name)


def _two_letters(code: str) -> str:
    return str(get_global("territory_aliases")[code][0])
