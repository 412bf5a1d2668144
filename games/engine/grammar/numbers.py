"""Numbers in words, from two to thirty-nine. "One" is more often no number: "a red one"."""

from collections.abc import Iterator

from games.engine.commands import NUMERAL
from games.engine.grammar.words import Lexicon, synonyms

_ENGLISH = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_RUSSIAN = (
    "один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать "
    "четырнадцать пятнадцать шестнадцать семнадцать восемнадцать девятнадцать"
)
_ORDINALS = (
    "первый второй третий четвёртый пятый шестой седьмой восьмой девятый десятый одиннадцатый "
    "двенадцатый тринадцатый четырнадцатый пятнадцатый шестнадцатый семнадцатый восемнадцатый "
    "девятнадцатый"
)
_TENS = {20: ("twenty", "двадцать", "двадцатый"), 30: ("thirty", "тридцать", "тридцатый")}


def _spellings() -> Iterator[tuple[str, int]]:
    yield from (("number one", 1), ("номер один", 1))
    for value, phrase in NUMERAL.words.items():
        yield from ((word, value) for word in synonyms(phrase))
    for place, words in enumerate((_ENGLISH, _RUSSIAN, _ORDINALS)):
        units = list(enumerate(words.split(), 1))
        # «Пятую карту» is a place, and «на первом же ходу» is none.
        ends = ("$", " карта", " место") if words is _ORDINALS else ("",)
        yield from ((w + end, n) for n, w in units if w not in ("one", "один") for end in ends)
        for tens, names in _TENS.items():
            yield names[place], tens
            yield from ((f"{names[min(place, 1)]} {word}", tens + n) for n, word in units[:9])


NUMBERS = Lexicon(_spellings())
