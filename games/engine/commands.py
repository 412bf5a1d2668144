"""What every command parser shares: reading words as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from games.engine.language import Phrase, Voice
from games.engine.values import Refusal, Seat

T = TypeVar("T")

MAX_COMMAND_LENGTH = 2000

UNKNOWN_PLAYER = Refusal(
    "unknown_player",
    Phrase(
        "Nobody at this table is called “{word}”. The players are {names}.",
        "За этим столом нет игрока по имени «{word}». Здесь играют: {names}.",
    ),
)

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]")
_LOOKALIKES = str.maketrans("‘’ʼ‐‑", "'''--")
# A question mark is kept as a word of its own, so that "pass?" is never taken for "pass".
_WORD = re.compile(r"-?[^\W_]+(?:['_-][^\W_]+)*|[^\s\w.,;:!\"'`*«»“”„()\[\]#–—…-]")


def tidy(text: str) -> str:
    """The text with plain spaces, apostrophes and hyphens, and nothing invisible."""
    if not text.isascii():
        visible = _INVISIBLE.sub("", text.replace("№", "#"))
        text = unicodedata.normalize("NFKC", visible).translate(_LOOKALIKES)
    return " ".join(text.split())


def fold(text: str) -> str:
    """The form in which words are compared: tidy, in lower case, with е for ё."""
    return tidy(text).casefold().replace("ё", "е")


def split(text: str) -> list[str]:
    """The words of a command in their own letter case, without quotes, commas or full stops."""
    return _WORD.findall(tidy(text))


def number(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() and len(word) <= 9 else None


def nearest(word: str, known: Iterable[str], limit: int = 3) -> list[str]:
    """Known words that look like a mistyped one: to suggest, never to play."""
    matches = process.extract(
        word[:100], list(known), scorer=fuzz.ratio, processor=fold, limit=limit, score_cutoff=60
    )
    return [match for match, _score, _index in matches]


def seat_named(word: str, voice: Voice) -> Seat | Refusal:
    """By their name, or by its Russian dative if that fits one player alone."""
    names = [fold(name) for name in voice.names]
    if fold(word) in names:
        return names.index(fold(word))
    fitting = [seat for seat, name in enumerate(names) if fold(word) in datives(name)]
    if len(fitting) == 1:
        return fitting[0]
    return UNKNOWN_PLAYER.about(word=word, names=", ".join(voice.names))


def datives(name: str) -> list[str]:
    """Борису, Анне, Марии, Андрею, Игорю, Любови."""
    endings = {"а": "е", "я": "еи", "й": "ю", "ь": "юи"}.get(name[-1:])
    return [name[:-1] + ending for ending in endings] if endings else [name + "у"]


class Vocabulary(Generic[T]):
    """Meanings and their words. A phrase lists synonyms with `|`; the first one is written."""

    def __init__(self, words: Mapping[T, Phrase]) -> None:
        self._written = {
            meaning: Phrase(phrase.first("en"), phrase.first("ru"))
            for meaning, phrase in words.items()
        }
        self._meanings = {
            fold(word): meaning
            for meaning, phrase in words.items()
            for word in f"{phrase.en}|{phrase.ru}".split("|")
        }
        self.known = frozenset(self._meanings)

    def read(self, word: str) -> T | None:
        return self._meanings.get(fold(word))

    def write(self, meaning: T, voice: Voice) -> str:
        return self._written[meaning][voice.language]


NUMERAL = Vocabulary(
    {
        2: Phrase("two", "два|две|двумя|двух"),
        3: Phrase("three", "три|тремя|трёх"),
        4: Phrase("four", "четыре|четырьмя|четырёх"),
        5: Phrase("five", "пять|пятью|пяти"),
        6: Phrase("six", "шесть|шестью|шести"),
        7: Phrase("seven", "семь|семью|семи"),
        8: Phrase("eight", "восемь|восемью|восьми"),
        9: Phrase("nine", "девять|девятью|девяти"),
        10: Phrase("ten", "десять|десятью|десяти"),
        11: Phrase("eleven", "одиннадцать|одиннадцатью"),
        12: Phrase("twelve", "двенадцать|двенадцатью"),
    }
)


def amount(word: str) -> int | None:
    """A number in digits, or a small one in words."""
    return NUMERAL.read(word) or number(word)
