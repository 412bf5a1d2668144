"""How to write each action's command, for a client that knows no rules."""

from collections.abc import Iterable
from functools import cache

from games.engine.language import Language, Phrase, Voice
from games.engine.values import Argument, Choice, Form, Seat
from games.rulesets.rat import trade
from games.rulesets.rat.commands.vocabulary import COLOUR, GOODS, KEYWORD, VERB
from games.rulesets.rat.commands.writing import AMOUNTS, tag_of
from games.rulesets.rat.countries import COUNTRIES, Country, into, name, out_of
from games.rulesets.rat.legality import ABROAD, obstacle
from games.rulesets.rat.moves import PLACEMENTS, REPLIES
from games.rulesets.rat.news import terms
from games.rulesets.rat.possible import movable_tokens, replies, smallest_offers
from games.rulesets.rat.tokens import CAPITAL, COLOURS
from games.rulesets.rat.view import RatView

# Each action's label and help.
ACTIONS = {
    "hide": (
        Phrase("Hide the capital", "Спрятать капитал"),
        Phrase(
            "Up to twenty countries; the rest are drawn by lot.",
            "До двадцати стран; недостающие выберет жребий.",
        ),
    ),
    "move": (
        Phrase("Move a token", "Перевести фишку"),
        Phrase(
            "To any other country but Russia. Everyone sees the route.",
            "В любую другую страну, кроме России. Маршрут видят все.",
        ),
    ),
    "add": (
        Phrase("Add a token", "Добавить фишку"),
        Phrase("A new face-down token in Russia.", "Новая закрытая фишка в России."),
    ),
    "blue": (
        Phrase("Investigate", "Расследование"),
        Phrase(
            "The country’s tokens are turned face up at the end of the turn.",
            "В конце хода фишки в этой стране вскрываются.",
        ),
    ),
    "green": (
        Phrase("Call the press", "Шумиха"),
        Phrase(
            "The country is sealed, and burns at the end of the turn.",
            "Страна опечатывается, и в конце хода всё в ней сгорает.",
        ),
    ),
    "red": (
        Phrase("Raid", "Захват"),
        Phrase(
            "You take one token. The neighbours burn, unless a blue lies there.",
            "Вы берёте одну фишку. У соседей всё сгорает, если в стране нет синей.",
        ),
    ),
    "claim": (
        Phrase("Claim capital", "Забрать капитал"),
        Phrase(
            "A face-up yellow costs a blue; a loose one costs a hunter nothing.",
            "Открытая жёлтая стоит одну синюю; ничью охотник берёт даром.",
        ),
    ),
    "pass": (Phrase("Pass", "Пас"), Phrase("Do nothing this turn.", "Пропустить этот ход.")),
    "offer": (
        Phrase("Offer a trade", "Предложить обмен"),
        Phrase(
            "Capital from Russia for coloured tokens. It uses no order.",
            "Капитал из России за цветные фишки. Приказ на это не тратится.",
        ),
    ),
    "accept": (
        Phrase("Accept an offer", "Принять предложение"),
        Phrase(
            "The trade is made at once, for all to see.", "Обмен происходит сразу и у всех на виду."
        ),
    ),
    "decline": (
        Phrase("Decline an offer", "Отклонить предложение"),
        Phrase("Only the other side is told.", "Об этом узнает только другая сторона."),
    ),
    "withdraw": (
        Phrase("Withdraw an offer", "Отозвать предложение"),
        Phrase("It can no longer be accepted.", "Его больше нельзя будет принять."),
    ),
}
LABELS = {
    "countries": Phrase("Countries", "Страны"),
    "country": Phrase("Country", "Страна"),
    "token": Phrase("Token", "Фишка"),
    "target": Phrase("Where to", "Куда"),
    "colour": Phrase("Colour", "Цвет"),
    "hunter": Phrase("Hunter", "Охотник"),
    "capital": Phrase("Capital", "Капитал"),
    "tokens": Phrase("Coloured tokens", "Цветные фишки"),
    "number": Phrase("Offer", "Предложение"),
}
TOKEN = Phrase("{country}: {colour}{up}", "{country}: {colour}{up}")
COLOUR_NAMES = {"yellow": Phrase("yellow", "жёлтая"), "white": Phrase("white", "белая")}
FACE_UP = Phrase(", face up", ", открытая")


def form(view: RatView, action: str, voice: Voice) -> Form:
    assert view.seat is not None, "a spectator has no actions"
    parts = [VERB.write(action, voice), *_parts(view, view.seat, action, voice)]
    label, explanation = ACTIONS[action]
    return Form(
        voice.say(label),
        voice.say(explanation),
        " ".join(part if isinstance(part, str) else f"{{{part.name}}}" for part in parts),
        tuple(part for part in parts if isinstance(part, Argument)),
    )


def _parts(view: RatView, seat: Seat, action: str, voice: Voice) -> list[str | Argument]:
    """What follows the verb: fixed words and arguments."""
    if action == "hide":
        hideouts = _argument("countries", _countries(ABROAD, voice), voice, least=0, most=CAPITAL)
        return [hideouts, KEYWORD.write("random", voice)]
    if action in PLACEMENTS:
        legal = (c for c in COUNTRIES if not obstacle(view, seat, PLACEMENTS[action](c)))
        return [_argument("country", _countries(legal, voice), voice)]
    if action == "move":
        return _transfer(view, voice)
    if action == "add":
        colours = (Choice(COLOUR.write(c, voice), voice.say(COLOUR_NAMES[c])) for c in COLOURS)
        return [_argument("colour", colours, voice)]
    if action == "offer":
        return _offer(view, seat, voice)
    if action in REPLIES:
        numbers = {reply.number for reply in replies(view) if tag_of(reply) == action}
        offers = (
            Choice(str(t.number), terms(t, voice)) for t in view.offers if t.number in numbers
        )
        return [_argument("number", offers, voice)]
    return []


def _transfer(view: RatView, voice: Voice) -> list[str | Argument]:
    tokens = []
    for country, colour, up in movable_tokens(view, COUNTRIES):
        words = [KEYWORD.write("up", voice)] if up else []
        words += COLOUR.write(colour, voice), voice.say(out_of(country))
        label = voice.say(
            TOKEN, country=name(country), colour=COLOUR_NAMES[colour], up=FACE_UP if up else ""
        )
        tokens.append(Choice(" ".join(words), label))
    targets = (Choice(voice.say(into(c)), voice.say(name(c))) for c in ABROAD)
    return [
        _argument("token", _sorted(tokens), voice),
        _argument("target", _sorted(targets), voice),
    ]


def _offer(view: RatView, seat: Seat, voice: Voice) -> list[str | Argument]:
    hunters = sorted(
        {seat if offer.to is None else offer.to for offer in smallest_offers(view, seat)}
    )
    most = max(trade.for_sale(view, seat, hunter) for hunter in hunters)
    amounts = (voice.say(AMOUNTS["capital"], n=n) for n in range(1, most + 1))
    capital = _argument("capital", (Choice(amount, amount) for amount in amounts), voice)
    held = [
        Choice(GOODS.write(kind, voice), GOODS.write(kind, voice))
        for kind in ("red", "blue", "green")
        for _ in range(max(getattr(view.hands[hunter], kind) for hunter in hunters))
    ]
    tokens = _argument("tokens", held, voice, most=len(held))
    if seat != view.rat:
        return [tokens, KEYWORD.write("for", voice), capital]
    names = (Choice(voice.names[hunter], voice.names[hunter]) for hunter in hunters)
    return [_argument("hunter", names, voice), capital, KEYWORD.write("for", voice), tokens]


def _argument(
    argument: str, choices: Iterable[Choice], voice: Voice, *, least: int = 1, most: int = 1
) -> Argument:
    return Argument(argument, voice.say(LABELS[argument]), tuple(choices), least, most)


def _countries(countries: Iterable[Country], voice: Voice) -> list[Choice]:
    wanted = set(countries)
    return [choice for country, choice in _by_name(voice.language) if country in wanted]


@cache
def _by_name(language: Language) -> list[tuple[Country, Choice]]:
    names = sorted((name(country)[language], country) for country in COUNTRIES)
    return [(country, Choice(text, text)) for text, country in names]


def _sorted(choices: Iterable[Choice]) -> list[Choice]:
    return sorted(choices, key=lambda choice: choice.label)
