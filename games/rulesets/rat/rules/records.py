"""The layout of the files in data/, which tools/rat_map writes."""

from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from games.engine.language import Phrase

T = TypeVar("T")

DATA = Path(__file__).parents[1] / "data"


class Forms(Struct, frozen=True):
    name: Phrase
    the: Phrase
    out_of: Phrase
    into: Phrase
    within: Phrase


class Record(Struct, frozen=True):
    neighbours: tuple[str, ...]
    forms: Forms


class Spellings(Struct, frozen=True):
    two_letters: dict[str, str]
    countries: dict[str, tuple[str, ...]]  # every name of a country, in every Russian case
    ambiguous: dict[str, tuple[str, ...]]  # a name, and the countries that it fits
    elsewhere: tuple[str, ...]  # places that are not in play


def load(name: str, layout: type[T]) -> T:
    return msgspec.json.decode((DATA / name).read_bytes(), type=layout)
