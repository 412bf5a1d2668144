"""Declines Russian names of countries, as far as the cases that follow из, в and на."""

import re
from typing import NamedTuple


class Cases(NamedTuple):
    nominative: str
    genitive: str
    accusative: str
    prepositional: str


UNCHANGED = {"Антигуа", "Бангладеш", "Кости", "Никарагуа", "Папуа", "Самоа", "Слоновой", "Тонга"}
IRREGULAR = {
    cases.nominative: cases
    for cases in (
        Cases("Беларусь", "Беларуси", "Беларусь", "Беларуси"),
        Cases("Гвинея-Бисау", "Гвинеи-Бисау", "Гвинею-Бисау", "Гвинее-Бисау"),
        Cases("Египет", "Египта", "Египет", "Египте"),
        Cases("Королевство", "Королевства", "Королевство", "Королевстве"),
        Cases("Нидерланды", "Нидерландов", "Нидерланды", "Нидерландах"),
        Cases("Острова", "Островов", "Острова", "Островах"),
    )
}
# An ending, and what takes its place in the three other cases. The first that fits applies.
ENDINGS = (
    ("ая", "ой", "ую", "ой"),
    ("ый", "ого", "ый", "ом"),
    ("ое", "ого", "ое", "ом"),
    ("ые", "ых", "ые", "ых"),
    ("ие", "их", "ие", "их"),
    ("овы", "овых", "овы", "овых"),
    ("аты", "атов", "аты", "атах"),
    ("ы", "", "ы", "ах"),
    ("ия", "ии", "ию", "ии"),
    ("я", "и", "ю", "е"),
    ("(?<=[гкхжчшщ])а", "и", "у", "е"),
    ("а", "ы", "у", "е"),
    ("ий", "ия", "ий", "ии"),
    ("й", "я", "й", "е"),
    ("ь", "я", "ь", "е"),
    ("(?<=[бвгджзклмнпрстфхцчшщ])", "а", "", "е"),
)


def decline(name: str) -> Cases:
    words = map(_decline_word, name.split())
    return Cases(*(" ".join(case) for case in zip(*words, strict=True)))


def _decline_word(word: str) -> Cases:
    if word in IRREGULAR:
        return IRREGULAR[word]
    if word not in UNCHANGED:
        for ending, *others in ENDINGS:
            if found := re.search(f"{ending}$", word):
                return Cases(word, *(word[: found.start()] + other for other in others))
    return Cases(word, word, word, word)


def prepositions(name: str, *, island: bool) -> tuple[str, str]:
    """The prepositions for "from" and for "to" or "in"."""
    if island:
        return "со" if re.match("[СЗШЖ][^аеёиоуыэюя]", name) else "с", "на"
    return "из", "во" if re.match("[ВФ][^аеёиоуыэюяА-Я]", name) else "в"
