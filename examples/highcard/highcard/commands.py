"""What a player may type. The grammar reads it, writes it and makes the forms."""

from games.engine.grammar import Arg, Grammar, Number, Query, Verb
from games.engine.language import Phrase, Voice
from games.engine.values import Choice, Refusal
from highcard.rules import CardView, Lay, hand

WHICH_CARD = Refusal(
    "which_card", Phrase("Name one of your cards.", "Назовите одну из своих карт.")
)
SHOWN = Phrase("Shown so far: {cards}.", "Уже открыты: {cards}.")
NONE_SHOWN = Phrase("No card has been shown yet.", "Ни одна карта ещё не открыта.")


class Discards(Query, frozen=True, tag="discards"):
    def answer(self, view: CardView, voice: Voice) -> str:
        cards = voice.listing(map(str, view.played))
        return voice.say(SHOWN if cards else NONE_SHOWN, cards=cards)


CARD = Arg(
    "card",
    Number(),
    refusal=WHICH_CARD,
    label=Phrase("Card", "Карта"),
    choices=lambda view, _voice: [Choice(str(card), str(card)) for card in hand(view)],
)

GRAMMAR = Grammar(
    Verb(
        Lay,
        Phrase("lay", "положить|кладу"),
        (CARD,),
        spoken=Phrase("play|put down|lay down", "класть|сыграть|играть"),
        filler=Phrase("card|number", "карта|номер"),
        surplus=WHICH_CARD,
    ),
    Verb(Discards, Phrase("discards", "сброс")),
    descriptions={
        "lay": (
            Phrase("Lay a card", "Положить карту"),
            Phrase("The highest card takes the trick.", "Старшая карта берёт взятку."),
        )
    },
)
