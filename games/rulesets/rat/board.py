"""The position as text, as a picture and for the web page."""

from collections.abc import Iterable, Iterator, Mapping

from games.engine.language import Phrase, Voice
from games.engine.values import Seat
from games.rulesets.rat.commands.verbs import GRAMMAR
from games.rulesets.rat.page import context
from games.rulesets.rat.picture import picture
from games.rulesets.rat.rules.countries import COUNTRIES, Country, name
from games.rulesets.rat.rules.state import SET_UP
from games.rulesets.rat.rules.tokens import UNTOUCHED, Pile
from games.rulesets.rat.views import RatView
from games.rulesets.rat.words.prompts import rats_capital
from games.rulesets.rat.words.terms import terms

__all__ = ["page", "picture", "summary", "text"]

BURNED = Phrase(" Capital burned: {n}.", " Сгорело капитала: {n}.")
RUNNING_ORDER = Phrase(
    "Players in this turn’s order (blue/green/red tokens):",
    "Игроки по очереди этого хода (синие/зелёные/красные фишки):",
)
HUNTER = Phrase(
    "{place}. {seat:name}: {tokens}, capital {held}{unseen}",
    "{place}. {seat:name}: {tokens}, капитал {held}{unseen}",
)
# No score for the Rat: his capital is on the map, so a zero would mislead.
RAT = Phrase("{place}. {seat:name} (the Rat): {tokens}", "{place}. {seat:name} (Крыса): {tokens}")
RAT_WITH_A_HAND = Phrase(
    "{place}. {seat:name} (the Rat): {tokens}, capital in hand {held}{unseen}",
    "{place}. {seat:name} (Крыса): {tokens}, капитал на руках {held}{unseen}",
)
UNSEEN = Phrase(" + {n} unseen", " + {n} {n:закрытая|закрытые|закрытых}")
LOOSE = Phrase("Loose capital", "Ничей капитал")
FACE_UP = Phrase("Face-up capital", "Открытый капитал")
HIDDEN = Phrase("Hidden capital", "Спрятанный капитал")
SEALED = Phrase("Sealed", "Под печатью")
INVESTIGATED = Phrase("Under investigation", "Идёт расследование")
DOWN = Phrase("Face-down tokens", "Закрытые фишки")
WHITE = Phrase("Face-up whites", "Открытые белые")
BLUE = Phrase("Marked blue", "Лежит синяя")
RED = Phrase("Marked red", "Лежит красная")
GREEN = Phrase("Marked green", "Лежит зелёная")
EMPTY = Phrase("Empty", "Пусто")
BURNED_OUT = Phrase("Burned out, with only a green left", "Всё сгорело, лежит только зелёная")
ONE_DOWN = Phrase("One face-down token and no mark", "Только одна закрытая фишка")
REST_UNTOUCHED = Phrase(
    "Every other country holds one face-down token.",
    "В остальных странах — по одной закрытой фишке.",
)
REST_BURNED_OUT = Phrase(
    "Every other country is burned out, with only a green left.",
    "В остальных странах всё сгорело и лежит только зелёная.",
)
ALL = Phrase("Every country holds one face-down token.", "В каждой стране — одна закрытая фишка.")
WHOLE_MAP = Phrase(
    "The whole map in words: reply “status”.", "Вся карта словами — в ответ на «статус»."
)
YOUR_ORDER = Phrase("Your order: {order}.", "Ваш приказ: {order}.")


def text(view: RatView, voice: Voice) -> str:
    return _position(view, _map(view, voice), voice)


def summary(view: RatView, voice: Voice) -> str:
    """Of the map, only where capital lies or is about to come to light."""
    marks = _marks(view, burned_out=[])
    rows = {label: marks[label] for label in (LOOSE, FACE_UP, HIDDEN, SEALED, INVESTIGATED)}
    return _position(view, [*_listed(rows, voice), voice.say(WHOLE_MAP)], voice)


def page(view: RatView, voice: Voice) -> Mapping[str, object]:
    return {**context(view, voice), "summary": list(_map(view, voice))}


def _position(view: RatView, map_lines: Iterable[str], voice: Voice) -> str:
    blocks = (_capital(view, voice), _players(view, voice), map_lines, _own(view, voice))
    return "\n\n".join(filter(None, ("\n".join(lines) for lines in blocks)))


def _capital(view: RatView, voice: Voice) -> Iterator[str]:
    burned = voice.say(BURNED, n=view.burned.yellow) if view.burned.yellow else ""
    yield f"{rats_capital(view, voice)}.{burned}"


def _players(view: RatView, voice: Voice) -> Iterator[str]:
    if view.turn != SET_UP:
        yield voice.say(RUNNING_ORDER)
        for place, seat in enumerate(view.running_order, 1):
            yield _player(view, place, seat, voice)


def _player(view: RatView, place: int, seat: Seat, voice: Voice) -> str:
    hand = view.hands[seat]
    unseen = 0 if view.sees_colours or seat == view.seat else hand.unseen
    rats_line = RAT_WITH_A_HAND if view.held(seat) or unseen else RAT
    return voice.say(
        rats_line if seat == view.rat else HUNTER,
        place=place,
        seat=seat,
        tokens=f"{hand.blue}/{hand.green}/{hand.red}",
        held=view.held(seat),
        unseen=voice.say(UNSEEN, n=unseen) if unseen else "",
    )


def _map(view: RatView, voice: Voice) -> Iterator[str]:
    """Most countries are untouched or burned out. The longer of those two lists is left unsaid."""
    untouched = [country for country in COUNTRIES if view.pile(country) == UNTOUCHED]
    burned_out = [
        c for c, pile in view.board.items() if pile.green and pile == Pile(green=pile.green)
    ]
    rows = _marks(view, burned_out)
    if len(burned_out) <= len(untouched):
        rows[BURNED_OUT], rest = dict.fromkeys(burned_out, 1), REST_UNTOUCHED if view.board else ALL
    else:
        rows[ONE_DOWN], rest = dict.fromkeys(untouched, 1), REST_BURNED_OUT
    yield from _listed(rows, voice)
    yield voice.say(rest)


def _listed(rows: Mapping[Phrase, Mapping[Country, int]], voice: Voice) -> Iterator[str]:
    for label, counts in rows.items():
        if listed := sorted(_counted(c, count, voice) for c, count in counts.items() if count):
            yield f"{voice.say(label)}: {', '.join(listed)}."


def _marks(view: RatView, burned_out: list[Country]) -> dict[Phrase, Mapping[Country, int]]:
    piles = [(country, pile) for country, pile in view.board.items() if country not in burned_out]
    return {
        LOOSE: {country: pile.loose for country, pile in piles},
        FACE_UP: {country: pile.yellow - pile.loose for country, pile in piles},
        HIDDEN: view.hidden,
        SEALED: dict.fromkeys(view.sealed, 1),
        INVESTIGATED: dict.fromkeys(view.investigated, 1),
        DOWN: {country: pile.down for country, pile in piles if pile != UNTOUCHED},
        WHITE: {country: pile.white for country, pile in piles},
        BLUE: {country: pile.blue > 0 for country, pile in piles},
        RED: {country: pile.red > 0 for country, pile in piles},
        GREEN: {country: pile.green > 0 for country, pile in piles},
        EMPTY: {country: pile == Pile() for country, pile in piles},
    }


def _counted(country: Country, count: int, voice: Voice) -> str:
    return voice.say(name(country)) + (f" ×{count}" if count > 1 else "")


def _own(view: RatView, voice: Voice) -> Iterator[str]:
    if view.seat is not None and not view.winners and (order := view.orders[view.seat]):
        yield voice.say(YOUR_ORDER, order=GRAMMAR.write(order, voice))
    for offer in view.offers:
        yield f"{terms(offer, voice)}."
