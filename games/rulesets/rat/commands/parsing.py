"""From text to a move. Whatever is left over or unclear is refused: a move is never guessed."""

from collections import Counter
from typing import TypeVar

from games.engine.commands import (
    MAX_COMMAND_LENGTH,
    NUMERAL,
    Vocabulary,
    fold,
    number,
    seat_named,
    split,
)
from games.engine.language import Phrase, Voice
from games.engine.values import Refusal, Seat
from games.rulesets.rat.commands.vocabulary import (
    COLOUR,
    DIRECTION,
    GOODS,
    KEYWORD,
    VERB,
    is_talk,
    significant,
)
from games.rulesets.rat.countries import RUSSIA, Country
from games.rulesets.rat.moves import (
    PLACEMENTS,
    REPLIES,
    Add,
    Choice,
    Hide,
    Offer,
    Order,
    Pass,
    RatMove,
    Transfer,
)
from games.rulesets.rat.names import read_countries, read_country
from games.rulesets.rat.tokens import Goods

T = TypeVar("T")

TOO_LONG = Refusal(
    "too_long",
    Phrase(
        "A command may be {limit} characters long at most.",
        "Команда не может быть длиннее {limit} символов.",
    ),
).about(limit=MAX_COMMAND_LENGTH)
LEFT_OVER = Refusal(
    "unknown_word",
    Phrase(
        "It is unclear what “{words}” means here. Put a command on a line of its own, "
        "and join the choices of an order with “else”.",
        "Непонятно, что здесь значит «{words}». Пишите команду отдельной строкой, "
        "а варианты приказа соединяйте словом «иначе».",
    ),
)
NO_CHOICE = Refusal(
    "missing_choice",
    Phrase(
        "After “else” comes another choice, as in “claim Chile else red Peru”.",
        "После слова «иначе» нужен ещё один вариант, например «забрать Чили иначе красная Перу».",
    ),
)
UNCLEAR_ROUTE = Refusal(
    "unclear_route",
    Phrase(
        "It is unclear which way the token goes. Write it as “move from Russia to Cyprus”.",
        "Непонятно, откуда и куда идёт фишка. Пишите так: «перевести из России на Кипр».",
    ),
)
NO_HIDEOUTS = Refusal(
    "missing_country",
    Phrase(
        "Name up to twenty countries, or write “hide random”.",
        "Назовите до двадцати стран или напишите «спрятать случайно».",
    ),
)
NO_COLOUR = Refusal(
    "missing_colour",
    Phrase(
        "Write “add yellow” or “add white”.", "Напишите «добавить жёлтую» или «добавить белую»."
    ),
)
ONLY_IN_RUSSIA = Refusal(
    "only_in_russia",
    Phrase("A token can be added only in Russia.", "Добавить фишку можно только в Россию."),
)
NO_NUMBER = Refusal(
    "missing_number",
    Phrase(
        "An offer is answered by its number, as in “{verb} 7”.",
        "На предложение отвечают по его номеру, например «{verb} 7».",
    ),
)
NO_TERMS = Refusal(
    "bad_terms",
    Phrase(
        "A hunter writes “offer 2 red for 1 capital”, "
        "and the Rat “offer NAME 1 capital for 2 red 1 blue”.",
        "Охотник пишет «предложить 2 красные за 1 капитал», "
        "а Крыса — «предложить ИМЯ 1 капитал за 2 красные 1 синюю».",
    ),
)


class Unreadable(Exception):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


class Reader:
    """The words of a command that have not been read yet."""

    def __init__(self, words: list[str]) -> None:
        self.words = words

    def take(self, vocabulary: Vocabulary[T]) -> T | None:
        meaning = vocabulary.read(self.words[0]) if self.words else None
        if meaning is not None:
            del self.words[0]
        return meaning

    def skip(self, keyword: str) -> bool:
        return bool(self.words and KEYWORD.read(self.words[0]) == keyword and self.words.pop(0))

    def number(self) -> int | None:
        value = number(self.words[0]) if self.words else None
        if value is not None:
            del self.words[0]
        return value

    def country(self) -> Country:
        country, length = _or_raise(read_country(self.words, 0))
        del self.words[:length]
        return country


def parse(text: str, voice: Voice) -> RatMove | Refusal | None:
    first, *rest = significant(text[:MAX_COMMAND_LENGTH], voice.names)
    if fold(first) in ("i", "я") and [VERB.read(word) for word in rest] == ["pass"]:
        first, rest = rest[0], []
    verb = VERB.read(first)
    if verb is None:
        return None
    if len(text) > MAX_COMMAND_LENGTH:
        return TOO_LONG
    reader = Reader(list(rest))
    try:
        move = _move(verb, reader, voice)
    except Unreadable as error:
        return None if is_talk(rest) else error.refusal
    if not reader.words:
        return move
    if is_talk(rest) or (verb == "pass" and not any(map(VERB.read, rest))):
        return None
    return LEFT_OVER.about(words=" ".join(reader.words)[:60])


def _move(verb: str, reader: Reader, voice: Voice) -> RatMove:
    if verb == "hide":
        return _hide(reader)
    if verb == "offer":
        return _offer(reader, voice)
    if verb in REPLIES:
        while reader.skip("number"):
            pass
        if (offer := reader.number()) is None:
            raise Unreadable(NO_NUMBER.about(verb=VERB.write(verb, voice)))
        return REPLIES[verb](offer)
    choices = [_choice(verb, reader)]
    while _skip_else(reader):
        choices.append(_choice(reader.take(VERB), reader))
    return Order(tuple(choices))


def _skip_else(reader: Reader) -> bool:
    if [KEYWORD.read(word) for word in reader.words[:2]] == ["or", "else"]:
        reader.skip("or")
    return reader.skip("else")


def _hide(reader: Reader) -> Hide:
    """The list may be numbered, and may end in "random"."""
    words, reader.words = [word for word in reader.words if not word.isdigit()], []
    if not words:
        raise Unreadable(NO_HIDEOUTS)
    if KEYWORD.read(words[-1]) == "random":
        words.pop()
    return Hide(tuple(_or_raise(read_countries(words))))


def _choice(verb: str | None, reader: Reader) -> Choice:
    if verb == "claim":
        _skip_capital(reader)
    if verb in PLACEMENTS:
        return PLACEMENTS[verb](reader.country())
    if verb == "move":
        return _transfer(reader)
    if verb == "add":
        return _add(reader)
    if verb == "pass":
        return Pass()
    raise Unreadable(NO_CHOICE)


def _skip_article(reader: Reader) -> None:
    if not reader.skip("one"):
        reader.skip("the")


def _skip_capital(reader: Reader) -> None:
    """As in "claim the yellow in Chile": nothing else can be claimed."""
    _skip_article(reader)
    if reader.words and GOODS.read(reader.words[0]) == "capital":
        del reader.words[0]


def _transfer(reader: Reader) -> Transfer:
    """The token may be described before the route or after it."""
    _skip_article(reader)
    up, colour = reader.skip("up"), reader.take(COLOUR)
    up |= reader.skip("up")
    origin, target = _route(reader)
    up |= reader.skip("up")
    colour = colour or reader.take(COLOUR)
    up |= reader.skip("up")
    return Transfer(origin, target, colour, up)


def _route(reader: Reader) -> tuple[Country, Country]:
    """From the first country to the second, unless their prepositions say otherwise."""
    first_way, first = reader.take(DIRECTION), reader.country()
    second_way, second = reader.take(DIRECTION), reader.country()
    if first_way and first_way == second_way:
        raise Unreadable(UNCLEAR_ROUTE)
    return (second, first) if first_way == "to" or second_way == "from" else (first, second)


def _add(reader: Reader) -> Add:
    _skip_russia(reader)
    _skip_article(reader)
    if (colour := reader.take(COLOUR)) is None:
        raise Unreadable(NO_COLOUR)
    _skip_russia(reader)
    return Add(colour)


def _skip_russia(reader: Reader) -> None:
    found = read_country(reader.words, 0)
    if not isinstance(found, Refusal) and reader.country() != RUSSIA:
        raise Unreadable(ONLY_IN_RUSSIA)


def _offer(reader: Reader, voice: Voice) -> Offer:
    to = _addressee(reader, voice)
    gives = _goods(reader)
    if not reader.skip("for"):
        raise Unreadable(NO_TERMS)
    wants = _goods(reader)
    if to is None and reader.words and KEYWORD.read(reader.words[0]) == "to":
        to = _addressee(reader, voice)
    return Offer(gives, wants, to)


def _addressee(reader: Reader, voice: Voice) -> Seat | None:
    """None is the Rat, who need not be named."""
    if (seat := _take_name(reader, voice)) is None and reader.skip("to"):
        seat = _take_name(reader, voice)
    if seat is not None:
        return seat
    reader.skip("the")
    word = reader.words[:1]
    if not word or reader.skip("rat") or GOODS.read(word[0]) or _count(Reader(word)) is not None:
        return None
    return _or_raise(seat_named(reader.words.pop(0)[:60], voice))


def _take_name(reader: Reader, voice: Voice) -> Seat | None:
    typed = [fold(word) for word in reader.words]
    names = [split(fold(name)) for name in voice.names]
    fitting = [seat for seat, name in enumerate(names) if name and typed[: len(name)] == name]
    if not fitting:
        return None
    seat = max(fitting, key=lambda seat: len(names[seat]))
    del reader.words[: len(names[seat])]
    return seat


def _goods(reader: Reader) -> Goods:
    """As in "2 red and 1 blue". A kind with no number counts once each time it is named."""
    counts: Counter[str] = Counter()
    while True:
        count, kind = _count(reader), reader.take(GOODS)
        if kind is None:
            if count is not None or not counts:
                raise Unreadable(NO_TERMS)
            return Goods(**counts)
        counts[kind] += 1 if count is None else count
        reader.skip("and")


def _count(reader: Reader) -> int | None:
    return 1 if reader.skip("one") else reader.take(NUMERAL) or reader.number()


def _or_raise(outcome: T | Refusal) -> T:
    if isinstance(outcome, Refusal):
        raise Unreadable(outcome)
    return outcome
