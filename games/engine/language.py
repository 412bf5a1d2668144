"""Words in each of our languages, for code that cannot use Django's translations."""

from collections.abc import Iterable
from functools import lru_cache
from string import Formatter
from typing import Literal

from msgspec import Struct

Language = Literal["en", "ru"]
LANGUAGES: tuple[Language, ...] = ("en", "ru")


class Phrase(Struct, frozen=True):
    """One text in every language. `Voice.say` fills in its fields."""

    en: str
    ru: str

    def __getitem__(self, language: Language) -> str:
        return self.ru if language == "ru" else self.en

    def first(self, language: Language) -> str:
        """The first of the synonyms that the phrase lists with `|`."""
        return self[language].partition("|")[0]


def plural_form(number: int, language: Language) -> int:
    """The index of the form that follows a number: one|many, or один|два|пять."""
    if language == "en":
        return 0 if number == 1 else 1
    if number % 10 == 1 and number % 100 != 11:
        return 0
    return 1 if 2 <= number % 10 <= 4 and not 12 <= number % 100 <= 14 else 2


@lru_cache(maxsize=4096)
def _pieces(text: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(text))


class Voice:
    """Speaks to one reader: their language, the names at the table, and their seat if any.

    A phrase's fields take two formats beside Python's own: `{seat:name}` is that seat's name,
    and `{n:token|tokens}` is the form that fits the number. A field may hold another phrase.
    """

    def __init__(
        self, language: Language, names: Iterable[str] = (), reader: int | None = None
    ) -> None:
        self.language = language
        self.names = tuple(names)
        self.reader = reader

    def say(self, phrase: Phrase, /, **values: object) -> str:
        said = ""
        for words, field, spec, _conversion in _pieces(phrase[self.language]):
            said += words + self._format(values[field], spec or "") if field else words
        return said

    def listing(self, items: Iterable[str], last: Phrase = Phrase("and", "и")) -> str:  # noqa: B008
        """Join items as "a, b and c"."""
        *others, final = [*items] or [""]
        return f"{', '.join(others)} {last[self.language]} {final}" if others else final

    def _format(self, value: object, format_spec: str) -> str:
        if isinstance(value, Phrase):
            return value[self.language]
        if isinstance(value, int) and format_spec == "name":
            return self.names[value]
        if isinstance(value, int) and "|" in format_spec:
            return format_spec.split("|")[plural_form(value, self.language)]
        return format(value, format_spec)
