"""Commands as people type them, in English and Russian.

A line is a move when every word fits. It is refused when it was plainly meant as a move, with
a wrong number or a mistyped card or name. Anything else is a sentence, and no command at all.
"""

import unicodedata
from collections.abc import Callable
from itertools import pairwise

from games.engine.commands import (
    MAX_COMMAND_LENGTH,
    Vocabulary,
    datives,
    fold,
    nearest,
    number,
    seat_named,
    split,
)
from games.engine.language import Phrase, Voice
from games.engine.values import Move, Refusal, Seat
from games.rulesets.caliber45 import moves, refusals
from games.rulesets.caliber45.cards import BULLET_CARDS, Volley, Weapon
from games.rulesets.caliber45.moves import AnyMove

Reading = AnyMove | Refusal | None

ACTIONS = Vocabulary(
    {
        "discard": Phrase("discard", "сбросить|сбрасываю|сброс|скинуть"),
        "coyote": Phrase("coyote", "койот"),
        "bail": Phrase("bail", "залог"),
        "draw": Phrase("draw|pass", "добрать|пас|добираю|пасую"),
        "rob": Phrase("rob", "грабить|граблю|ограбить"),
        "ride": Phrase("ride", "еду|ехать|поеду"),
        "stay": Phrase("stay", "остаюсь|остаться|останусь"),
        "pay": Phrase("pay", "заплатить|плачу|платить"),
        "fire": Phrase("fire", "огонь"),
        "mustang": Phrase("mustang", "мустанг"),
        "die": Phrase("die", "погибнуть|погибаю|умереть"),
        "shoot": Phrase("shoot", "стрелять|стреляю|выстрелить|застрелить"),
        "flee": Phrase("flee", "бежать|бегу|сбежать"),
    }
)
_CARDS = Vocabulary[Weapon](
    {
        "1": Phrase("1|one", "1|одну|одна|один|единицу"),
        "2": Phrase("2|two", "2|две|два|двойку"),
        "3": Phrase("3|three", "3|три|тройку"),
        "cactus": Phrase("cactus", "кактус|кактуса"),
        "coyote": Phrase("coyote", "койот|койота"),
        "mustang": Phrase("mustang", "мустанг|мустанга"),
    }
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_OPENERS = _words("i i'll please я пожалуйста")
_COURTESIES = _words("please thanks пожалуйста спасибо")
_CARD_NOUNS = _words("card cards карту карты")
_CARD_TALK = _CARD_NOUNS | _words("a the my with and + bullet bullets и пуля пулю пули")
# The words that each command may carry without changing its meaning.
_FILLERS = {
    "discard": _CARD_TALK,
    "coyote": _CARD_TALK,
    "draw": _CARD_NOUNS | {"a"},
    "rob": _words("place card number место карту номер"),
    "ride": _words("along too тоже"),
    "stay": _words("at home дома"),
    "pay": _words("the sheriff $ 50 000 50000 50k шерифу"),
    "fire": _CARD_TALK | _words("back at guards indians по охране индейцам"),
    "shoot": _CARD_TALK | _words("at в во по"),
}
_BARE: dict[str, AnyMove] = {
    moves.action_of(kind): kind()
    for kind in (
        *(moves.Bail, moves.Draw, moves.Ride, moves.Stay),
        *(moves.Pay, moves.Mustang, moves.Die, moves.Flee),
    )
}
# A Russian name as a target: в Бориса, в Анну, в Олю, в Андрея, в Игоря.
_ACCUSATIVE = {"а": "у", "я": "ю", "й": "я", "ь": "я"}

VERBS = ACTIONS.known | _OPENERS | {"cactus", "кактус"}

_NOT_BULLETS = Refusal(
    "unknown_card",
    Phrase(
        "There is no bullet card “{word}”. Name each card by its number: 1, 2 or 3.",
        "Карты с пулями «{word}» не бывает. Назовите каждую карту её числом: 1, 2 или 3.",
    ),
)
_WHICH_CARD = Refusal(
    "unknown_card",
    Phrase(
        "Name one card to discard: cactus, mustang, or a bullet card by its number (1, 2 or 3).",
        "Назовите одну карту для сброса: кактус, мустанг или число пуль на карте (1, 2 или 3).",
    ),
)
_ONE_BULLET_CARD = Refusal(
    "too_many_words",
    Phrase("A coyote takes just one bullet card.", "На койота уходит только одна карта с пулями."),
)
_COUNTED = Refusal(
    "unknown_card",
    Phrase(
        "A number names one card and does not count them. Give only each card's own number.",
        "Число называет одну карту, а не их количество. Напишите только число каждой карты.",
    ),
)
_WHICH_PLACE = Refusal(
    "unknown_place",
    Phrase("Name one place to rob, by its number.", "Назовите номер одного места для ограбления."),
)
_NO_NUMBER = Refusal(
    "too_many_words",
    Phrase("The command “{verb}” takes no number.", "Команда «{verb}» пишется без чисел."),
)


def parse(text: str, voice: Voice) -> Reading:
    if len(text) > MAX_COMMAND_LENGTH:
        return None
    words = _without_manners(split(text))
    if not words or "?" in words:
        return None
    verb, *rest = words
    if not rest and not verb.islower() and fold(verb) in map(_first_name, voice.names):
        return None  # with a Rob at the table, "Rob" may be a greeting or a signature
    if not rest and _CARDS.read(verb) == "cactus":
        return moves.Discard("cactus")
    if (action := ACTIONS.read(verb)) is None:
        return None
    fillers = _FILLERS.get(action, frozenset())
    if action == "shoot":
        rest = _undeclined(rest, voice)
        fillers -= set(map(fold, voice.names))  # a player may be called by one
    nouns = fillers & _CARD_NOUNS
    counts_cards = any(_is_number(word) and fold(noun) in nouns for word, noun in pairwise(rest))
    rest = [word for word in rest if fold(word) not in fillers]
    if action in _READERS:
        reading = _READERS[action](rest, voice)
        return _COUNTED if counts_cards and isinstance(reading, Move) else reading
    if rest:
        return _NO_NUMBER.about(verb=verb) if _all_numbers(rest) else None
    return _BARE[action]


def _first_name(name: str) -> str:
    """A Rob is seated as Rob2 or Rob-Smith, since no name may be a command."""
    return fold(name).partition("-")[0].rstrip("0123456789")


def _without_manners(words: list[str]) -> list[str]:
    words = [word for word in words if not _is_emoji(word)]
    while words and fold(words[0]) in _OPENERS:
        del words[0]
    while words and fold(words[-1]) in _COURTESIES:
        del words[-1]
    return words


def _is_emoji(word: str) -> bool:
    return unicodedata.category(word[0]) in ("So", "Sk", "Mn")


def _is_number(word: str) -> bool:
    """Whether a word was meant as a number, be it a good one or not."""
    return word.lstrip("-")[:1].isdigit() or _CARDS.read(word) in BULLET_CARDS.values()


def _all_numbers(words: list[str]) -> bool:
    return all(map(_is_number, words))


def _read_volley(words: list[str]) -> Volley | Refusal:
    bullets = []
    for word in words:
        if (card := _CARDS.read(word)) is None:
            return _NOT_BULLETS.about(word=word)
        bullets.append(int(card))
    return tuple(bullets)


def _read_discard(words: list[str], voice: Voice) -> Reading:
    if len(words) == 1 and (card := _CARDS.read(words[0])):
        return moves.Discard(card)
    meant = all(_is_number(word) or nearest(word, _CARDS.known) for word in words)
    return _WHICH_CARD if meant else None


def _read_coyote(words: list[str], voice: Voice) -> Reading:
    if not _all_numbers(words):
        return None
    if isinstance(volley := _read_volley(words), Refusal):
        return volley
    return _ONE_BULLET_CARD if volley[1:] else moves.Coyote(*volley)


def _read_rob(words: list[str], voice: Voice) -> Reading:
    if not words:
        return moves.Rob()
    if len(words) == 1 and (place := number(words[0])) is not None:
        return moves.Rob(place)
    return _WHICH_PLACE if _all_numbers(words) else None


def _read_fire(words: list[str], voice: Voice) -> Reading:
    if not _all_numbers(words):
        return None
    volley = _read_volley(words)
    return volley if isinstance(volley, Refusal) else moves.Fire(volley)


def _read_shoot(words: list[str], voice: Voice) -> Reading:
    target, rest = _take_target(words, voice)
    if target is None and rest and _CARDS.read(rest[0]) == "coyote":
        return _read_coyote(rest[1:], voice)
    if strange := [word for word in rest if not _is_number(word)]:
        if target is not None or strange[1:]:
            return None
        meant = len(rest) > 1 or nearest(strange[0], voice.names)
        unknown = seat_named(strange[0], voice)
        return unknown if meant and isinstance(unknown, Refusal) else None
    if isinstance(volley := _read_volley(rest), Refusal):
        return volley
    return moves.Shoot(volley, target) if volley else refusals.BULLETS_NEEDED


def _take_target(words: list[str], voice: Voice) -> tuple[Seat | None, list[str]]:
    """The player named before or after the bullets, and the other words."""
    folded = [fold(word) for word in words]
    plain = [(fold(name), seat) for seat, name in enumerate(voice.names)]
    plain.sort(key=lambda named: -len(named[0]))
    for name, seat in plain + [(_accusative(name), seat) for name, seat in plain]:
        if not (parts := split(name)):
            continue
        if folded[: len(parts)] == parts:
            return seat, words[len(parts) :]
        if folded[-len(parts) :] == parts:
            return seat, words[: -len(parts)]
    return None, words


def _undeclined(words: list[str], voice: Voice) -> list[str]:
    """A preposition says the case: «в Александра» is Александр, though Александра plays too."""
    names = {}
    for name in map(fold, voice.names):
        names["в", _accusative(name)] = names["во", _accusative(name)] = name
        names |= {("по", dative): name for dative in datives(name)}
    return [names.get((fold(before), fold(word)), word) for before, word in pairwise(["", *words])]


def _accusative(name: str) -> str:
    return name[:-1] + _ACCUSATIVE.get(name[-1:], name[-1:] + "а")


_READERS: dict[str, Callable[[list[str], Voice], Reading]] = {
    "discard": _read_discard,
    "coyote": _read_coyote,
    "rob": _read_rob,
    "fire": _read_fire,
    "shoot": _read_shoot,
}


def continues(command: str, line: str) -> bool:
    """A line of numbers belongs to a command that takes them, or a shorter move would be played."""
    before, words = _without_manners(split(command)), split(line)
    return bool(before and words) and ACTIONS.read(before[0]) in _READERS and _all_numbers(words)


def write(move: AnyMove, voice: Voice) -> str:
    return f"{ACTIONS.write(moves.action_of(type(move)), voice)} {arguments(move, voice)}".strip()


def arguments(move: AnyMove, voice: Voice) -> str:
    """What follows the verb."""
    match move:
        case moves.Discard(card):
            return _CARDS.write(card, voice)
        case moves.Coyote(int(value)) | moves.Rob(int(value)):
            return str(value)
        case moves.Fire(bullets) | moves.Shoot(bullets, None):
            return " ".join(map(str, bullets))
        case moves.Shoot(bullets, int(seat)):
            # A refused move may be written too, and its target may be nobody.
            name = voice.names[seat] if 0 <= seat < len(voice.names) else "?"
            return " ".join((name, *map(str, bullets)))
    return ""
