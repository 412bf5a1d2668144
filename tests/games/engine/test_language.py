import pytest

from games.engine.language import Phrase, Voice

TOKENS = Phrase("{n:token|tokens}", "{n:фишка|фишки|фишек}")


@pytest.mark.parametrize(
    ("language", "word", "numbers"),
    [
        ("en", "token", [1]),
        ("en", "tokens", [0, 2, 11, 21]),
        ("ru", "фишка", [1, 21, 101]),
        ("ru", "фишки", [2, 3, 4, 22, 104]),
        ("ru", "фишек", [0, 5, 11, 12, 14, 20, 111, 112]),
    ],
)
def test_a_noun_agrees_with_its_number(language, word, numbers):
    assert {Voice(language).say(TOKENS, n=n) for n in numbers} == {word}


def test_a_seat_is_said_by_name_and_a_phrase_in_the_readers_language():
    phrase = Phrase("{seat:name} raids {where}", "{seat:name} идёт {where}")
    said = Voice("ru", ["Ann", "Боря"]).say(phrase, seat=1, where=Phrase("Cyprus", "на Кипр"))
    assert said == "Боря идёт на Кипр"


def test_braces_in_a_name_or_a_value_stay_text():
    voice = Voice("en", ["{word}"])
    assert voice.say(Phrase("{s:name} {word}", ""), s=0, word="{s}") == "{word} {s}"


def test_pythons_own_formats_still_work():
    assert Voice("en").say(Phrase("${n:,}", ""), n=50000) == "$50,000"


@pytest.mark.parametrize(
    ("items", "english", "russian"),
    [("", "", ""), ("a", "a", "a"), ("ab", "a and b", "a и b"), ("abc", "a, b and c", "a, b и c")],
)
def test_a_listing_joins_its_last_item_with_a_word(items, english, russian):
    assert (Voice("en").listing(items), Voice("ru").listing(items)) == (english, russian)


def test_a_lone_text_stands_for_every_language():
    cards = Phrase("{n} {n:card|cards}")
    assert cards == Phrase(cards.en, cards.ru)
    assert [Voice(each).say(cards, n=5) for each in ("en", "ru", "de")] == ["5 cards"] * 3


def test_another_language_has_its_own_plurals_and_lists():
    cards = Phrase("{n:card|cards}", "{n:карта|карты|карт}").also(pl="{n:karta|karty|kart}")
    assert [Voice("pl").say(cards, n=n) for n in (1, 22, 21)] == ["karta", "karty", "kart"]
    assert Voice("de").listing("abc") == "a, b und c"
