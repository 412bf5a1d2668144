"""Each fact as a sentence."""

from collections.abc import Iterable, Sequence

from msgspec.structs import asdict

from games.engine.language import Phrase, Voice
from games.rulesets.rat.commands.verbs import GRAMMAR
from games.rulesets.rat.rules import facts
from games.rulesets.rat.rules.countries import Country, into, name, out_of, the, within
from games.rulesets.rat.rules.facts import Find, RatFact
from games.rulesets.rat.rules.tokens import Goods
from games.rulesets.rat.views import RatView
from games.rulesets.rat.words.terms import goods, terms

# The facts that are told from their own fields alone.
PLAIN = {
    facts.Began: Phrase(
        "{rat:name} is the Rat. The hunt will last {turns} {turns:turn|turns} at most.",
        "Крыса — {rat:name}. На охоту отведено: {turns} {turns:ход|хода|ходов}.",
    ),
    facts.HuntOpened: Phrase(
        "The capital is hidden, and the hunt is on.", "Капитал спрятан, охота началась."
    ),
    facts.Passed: Phrase("{seat:name} passes.", "{seat:name} пасует."),
    facts.Added: Phrase(
        "The Rat adds a face-down token in Russia.", "Крыса добавляет в Россию закрытую фишку."
    ),
    facts.Investigated: Phrase(
        "{seat:name} opens a quiet investigation {within}.",
        "{seat:name} начинает тихое расследование {within}.",
    ),
    facts.Pressed: Phrase(
        "{seat:name} makes a noise in the press: everything {within} is sealed.",
        "{seat:name} поднимает шумиху в прессе: всё {within} опечатано.",
    ),
    facts.TurnEnded: Phrase("Turn {turn} is over.", "Ход {turn} окончен."),
}
HID = Phrase("Your capital lies in: {countries}.", "Ваши тайники: {countries}.")
THWARTED = Phrase(
    "No longer possible when your moment came: {choices}.",
    "К вашей очереди стало невозможно: {choices}.",
)
QUOTED = Phrase("“{command}”", "«{command}»")
PEEKED = {
    "yellow": Phrase("In secret: that token is yellow.", "По секрету: эта фишка жёлтая."),
    "white": Phrase("In secret: that token is white.", "По секрету: эта фишка белая."),
}
TOKENS = {
    "yellow": Phrase("a yellow token", "жёлтую фишку"),
    "white": Phrase("a white token", "белую фишку"),
    "unseen": Phrase("a face-down token", "закрытую фишку"),
}
MOVED = Phrase(
    "The Rat moves {token} {out_of} {into}{arrival}.",
    "Крыса переводит {token} {out_of} {into}{arrival}.",
)
ARRIVALS = {
    "down": Phrase("", ""),
    "up": Phrase(", where it lies face up", ", и там она лежит открытой"),
    "loose": Phrase(", where it lies loose", ", и там она становится ничьей"),
    "burned": Phrase(", where it burns", ", и там она сгорает"),
}
RAIDED = Phrase(
    "{seat:name} raids {the} and takes {token}.",
    "{seat:name} устраивает захват {within} и берёт {token}.",
)
RAIDED_IN_VAIN = Phrase(
    "{seat:name} raids {the} and takes nothing.",
    "{seat:name} устраивает захват {within}, но ничего не берёт.",
)
NEIGHBOURS_SEALED = Phrase(" Sealed: {countries}.", " Под печатью: {countries}.")
CLAIMED = {
    False: Phrase(
        "{seat:name} claims capital {within} for a blue token.",
        "{seat:name} забирает капитал {within} за синюю фишку.",
    ),
    True: Phrase(
        "{seat:name} claims loose capital {within} for nothing.",
        "{seat:name} даром забирает ничей капитал {within}.",
    ),
}
REVEALED = Phrase("Turned face up: {finds}.", "Вскрыто: {finds}.")
BURNED = Phrase("Burned: {finds}.", "Сгорело: {finds}.")
YELLOWS = Phrase("{n} yellow", "{n} {n:жёлтая|жёлтые|жёлтых}")
WHITES = Phrase("{n} white", "{n} {n:белая|белые|белых}")
NO_CAPITAL = Phrase("no capital in {the}", "капитала не оказалось {within}")
NO_CAPITAL_IN_MANY = Phrase(
    "no capital in {n} sealed countries",
    "капитала не оказалось в {n} {n:опечатанной стране|опечатанных странах|опечатанных странах}",
)
MOST_BURNED_NAMED = 3  # each was named when it was sealed, earlier in the same turn
CLOSINGS = {
    "accepted": Phrase(
        "{to:name} accepts offer {number}.", "{to:name} принимает предложение № {number}."
    ),
    "declined": Phrase(
        "{to:name} declines offer {number}.", "{to:name} отклоняет предложение № {number}."
    ),
    "withdrawn": Phrase(
        "{by:name} withdraws offer {number}.", "{by:name} отзывает предложение № {number}."
    ),
    "lapsed": Phrase("The offer numbered {number} has lapsed.", "Предложение № {number} истекло."),
}
TRADED = Phrase(
    "The Rat sells {capital} to {hunter:name} for {price}.",
    "{hunter:name} покупает у Крысы {capital} за {price}.",
)
VICTORIES = {
    "richer": Phrase(
        "{names} {n:holds|each hold} more capital than the Rat, and {n:wins|they share the win}.",
        "Капитала больше, чем у Крысы! {n:Побеждает|Победу делят|Победу делят} {names}.",
    ),
    "last_turn": Phrase(
        "The last turn is over and no hunter is ahead: {names} wins as the Rat.",
        "Последний ход окончен, и никто не обогнал Крысу. Побеждает {names}.",
    ),
    "no_tokens": Phrase(
        "The hunters have run out of tokens: {names} wins as the Rat.",
        "У охотников кончились фишки. Побеждает Крыса — {names}.",
    ),
}


def tell(fact: RatFact, voice: Voice) -> str:
    return _private(fact, voice) or _on_the_map(fact, voice) or _other(fact, voice)


def own_facts(told: Sequence[RatFact], view: RatView) -> list[RatFact]:
    """What came of the reader's own order. A peek goes with the fact before it."""
    own: list[RatFact] = []
    is_own = False
    for fact in told:
        match fact:
            case facts.Thwarted():
                is_own = True
            case facts.Moved() | facts.Added():
                is_own = view.seat == view.rat
            case facts.Peeked():
                pass
            case _:
                is_own = getattr(fact, "seat", None) == view.seat
        if is_own:
            own.append(fact)
    return own


def _private(fact: RatFact, voice: Voice) -> str | None:
    match fact:
        case facts.Hid():
            return voice.say(HID, countries=countries(fact.countries, voice))
        case facts.Thwarted():
            written = (GRAMMAR.write(choice, voice) for choice in fact.choices)
            choices = ", ".join(voice.say(QUOTED, command=command) for command in written)
            return voice.say(THWARTED, choices=choices)
        case facts.Peeked():
            return voice.say(PEEKED[fact.colour])
        case facts.Offered():
            return f"{terms(fact.terms, voice)}."
        case facts.OfferClosed():
            return voice.say(CLOSINGS[fact.how], **asdict(fact.terms))
    return None


def _on_the_map(fact: RatFact, voice: Voice) -> str | None:
    match fact:
        case facts.Moved():
            return voice.say(
                MOVED,
                token=TOKENS[fact.colour or "unseen"],
                out_of=out_of(fact.origin),
                into=into(fact.target),
                arrival=ARRIVALS[fact.arrival],
            )
        case facts.Raided():
            return _raid(fact, voice)
        case facts.Claimed():
            return voice.say(CLAIMED[fact.free], seat=fact.seat, within=within(fact.country))
        case facts.Revealed():
            return voice.say(REVEALED, finds=_finds(fact.finds, voice))
        case facts.Burned():
            return voice.say(BURNED, finds=_finds(fact.finds, voice, most_named=MOST_BURNED_NAMED))
    return None


def _other(fact: RatFact, voice: Voice) -> str:
    match fact:
        case facts.Traded():
            capital, price = goods(Goods(fact.capital), voice), goods(fact.price, voice)
            return voice.say(TRADED, hunter=fact.hunter, capital=capital, price=price)
        case facts.Won():
            names = voice.listing(voice.names[seat] for seat in fact.winners)
            return voice.say(VICTORIES[fact.how], names=names, n=len(fact.winners))
        case facts.Investigated() | facts.Pressed():
            return voice.say(PLAIN[type(fact)], seat=fact.seat, within=within(fact.country))
    return voice.say(PLAIN[type(fact)], **asdict(fact))


def countries(codes: Iterable[Country], voice: Voice) -> str:
    """Their names in alphabetical order. No "and": some names have one of their own."""
    return ", ".join(sorted(voice.say(name(country)) for country in codes))


def no_capital(codes: Iterable[Country], voice: Voice) -> str:
    """English has one preposition for the whole list; in Russian each country takes its own."""
    ordered = sorted(codes, key=lambda country: voice.say(name(country)))
    names, places = (", ".join(voice.say(form(c)) for c in ordered) for form in (the, within))
    return voice.say(NO_CAPITAL, the=names, within=places)


def _raid(raid: facts.Raided, voice: Voice) -> str:
    told = voice.say(
        RAIDED_IN_VAIN if raid.haul == "nothing" else RAIDED,
        seat=raid.seat,
        the=the(raid.country),
        within=within(raid.country),
        token=TOKENS.get(raid.haul),
    )
    if raid.sealed:
        told += voice.say(NEIGHBOURS_SEALED, countries=countries(raid.sealed, voice))
    return told


def _finds(finds: Sequence[Find], voice: Voice, most_named: int | None = None) -> str:
    """The capital first, then one sentence for all the countries that had none."""
    parts = []
    for find in finds:
        if find.yellow:
            counts = ((YELLOWS, find.yellow), (WHITES, find.white))
            shown = voice.listing(voice.say(phrase, n=n) for phrase, n in counts if n)
            parts.append(f"{shown} {voice.say(within(find.country))}")
    if empty := [find.country for find in finds if not find.yellow]:
        is_long = most_named is not None and len(empty) > most_named
        parts.append(
            voice.say(NO_CAPITAL_IN_MANY, n=len(empty)) if is_long else no_capital(empty, voice)
        )
    return "; ".join(parts)
