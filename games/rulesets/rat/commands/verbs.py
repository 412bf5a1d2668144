"""Each of Rat's actions, with its arguments. Their words are in words.toml."""

from dataclasses import replace
from pathlib import Path

from games.engine.grammar import Alternatives, Arg, Grammar, Number, Player, Query, WordList
from games.engine.language import Phrase, Voice
from games.rulesets.rat.commands import forms
from games.rulesets.rat.commands.arguments import COLOUR, COUNTRY, FACE_UP, FOR, GOODS, RANDOM
from games.rulesets.rat.rules import moves, refusals
from games.rulesets.rat.rules.countries import NEIGHBOURS, RUSSIA, Country, into, name, out_of
from games.rulesets.rat.rules.tokens import CAPITAL
from games.rulesets.rat.views import RatView

_BORDERS = Phrase("{country} borders {others}.", "Соседи страны {country}: {others}.")
_NO_BORDERS = Phrase("{country} has no land border.", "У страны {country} нет соседей по суше.")
_WORDS = WordList(Path(__file__).with_name("words.toml"))


class Neighbours(Query, frozen=True, tag="neighbours"):
    country: Country

    def answer(self, view: RatView, voice: Voice) -> str:
        others = sorted(voice.say(name(each)) for each in NEIGHBOURS[self.country])
        phrase = _BORDERS if others else _NO_BORDERS
        return voice.say(phrase, country=name(self.country), others=voice.listing(others))


_verb = _WORDS.verb
_PLACE = Arg(
    "country", COUNTRY, refusal=refusals.MISSING_COUNTRY, label=Phrase("Country", "Страна")
)
_ORIGIN = replace(_PLACE, name="origin", marker=Phrase("from|out of", "из|с|со"), write=out_of)
_TARGET = replace(_PLACE, name="target", marker=Phrase("to|into|onto", "в|во|на"), write=into)
_TOKEN = Arg("colour", COLOUR, optional=True), Arg("up", FACE_UP, optional=True)
_NEW_TOKEN = Arg(
    "colour",
    COLOUR,
    refusal=refusals.MISSING_COLOUR,
    label=Phrase("Colour", "Цвет"),
    choices=forms.colours,
)
_RUSSIA = Arg(
    "where", COUNTRY, optional=True, allows=RUSSIA.__eq__, refusal=refusals.ONLY_IN_RUSSIA
)
_HIDEOUTS = Arg(
    "countries",
    COUNTRY,
    many=True,
    most=CAPITAL,
    none=RANDOM,
    refusal=refusals.NO_HIDEOUTS,
    label=Phrase("Countries", "Страны"),
    choices=forms.hideouts,
)
_TERMS = (
    Arg("to", Player(), optional=True),
    Arg("gives", GOODS, refusal=refusals.NO_TERMS),
    Arg("wants", GOODS, refusal=refusals.NO_TERMS, marker=FOR, writes_marker=True),
)
_OFFER = Arg(
    "number", Number(), refusal=refusals.MISSING_NUMBER, label=Phrase("Offer", "Предложение")
)

_CHOICES = (
    _verb(
        moves.Transfer,
        _ORIGIN,
        _TARGET,
        *_TOKEN,
        surplus=refusals.UNCLEAR_ROUTE,
        form=forms.transfer,
    ),
    _verb(moves.Add, _NEW_TOKEN, _RUSSIA, surplus=refusals.MISSING_COLOUR),
    *(
        _verb(each, replace(_PLACE, choices=forms.places(each)))
        for each in moves.PLACEMENTS.values()
    ),
    _verb(moves.Pass),
)

GRAMMAR = Grammar(
    _verb(moves.Hide, _HIDEOUTS),
    _verb(moves.Offer, *_TERMS, surplus=refusals.NO_TERMS, form=forms.offer),
    *(_verb(each, replace(_OFFER, choices=forms.offers(each))) for each in moves.REPLIES),
    _verb(Neighbours, _PLACE),
    alternatives=Alternatives(moves.Order, _CHOICES, refusals.MISSING_CHOICE),
    questions=lambda view: [
        (moves.Accept(offer.number), moves.Decline(offer.number))
        for offer in view.offers
        if offer.to == view.seat
    ],
    descriptions=_WORDS.descriptions,
)
