"""What a player is offered, types and reads. All of it is made from a view."""

from io import BytesIO

from PIL import Image, ImageDraw

from games.engine.commands import Vocabulary, number, split
from games.engine.language import Phrase, Voice
from games.engine.values import Action, Argument, Choice, Form
from highcard.rules import TRICKS, Dealt, Lay, Settings, Table, Taken, hand

WORDS = Vocabulary({"lay": Phrase("lay", "положить|кладу")})
VERBS = WORDS.known

INTRODUCTION = Phrase(
    "Everyone lays a card in secret, and the highest takes the trick.",
    "Все втайне кладут по карте, и старшая берёт взятку.",
)
HEADING = Phrase("Trick {turn} of {tricks}", "Взятка {turn} из {tricks}")
PROMPT = Phrase("Which card do you lay?", "Какую карту вы кладёте?")
DEALT = Phrase("You are dealt {cards}.", "Вам сданы карты {cards}.")
TAKEN = Phrase("{seat:name} takes {cards}.", "{seat:name} забирает {cards}.")
POINTS = Phrase("{seat:name}: {n} {n:point|points}", "{seat:name}: {n} {n:очко|очка|очков}")
HAND = Phrase("{seat:name} holds {cards}", "{seat:name} держит {cards}")
SIDE = Phrase("Player {side}", "Игрок {side}")
LAY = Phrase("Lay a card", "Положить карту")
CARD = Phrase("Card", "Карта")


def actions(view: Table) -> list[Action]:
    return [Action("lay", default(view))] if hand(view) else []


def form(view: Table, action: str, voice: Voice) -> Form:
    cards = tuple(Choice(str(card), str(card)) for card in hand(view))
    template = WORDS.write("lay", voice) + " {card}"
    argument = Argument("card", voice.say(CARD), cards)
    return Form(voice.say(LAY), voice.say(INTRODUCTION), template, (argument,))


def default(view: Table) -> Lay:
    return Lay(min(hand(view)))


def scores(view: Table) -> tuple[int, ...]:
    return view.points


def parse(text: str, voice: Voice) -> Lay | None:
    match split(text):
        case [verb, word] if WORDS.read(verb) and (card := number(word)) is not None:
            return Lay(card)
    return None


def continues(command: str, line: str) -> bool:
    return False


def write(move: Lay, voice: Voice) -> str:
    return f"{WORDS.write('lay', voice)} {move.card}"


def introduce(seats: int, options: Settings, voice: Voice) -> list[str]:
    return [voice.say(INTRODUCTION)]


def heading(view: Table, voice: Voice) -> str:
    return voice.say(HEADING, turn=view.turn, tricks=TRICKS)


def prompt(view: Table, voice: Voice) -> str:
    return voice.say(PROMPT)


def tell(fact: Dealt | Taken, voice: Voice) -> str:
    cards = voice.listing(map(str, fact.cards))
    if isinstance(fact, Dealt):
        return voice.say(DEALT, cards=cards)
    return voice.say(TAKEN, seat=fact.seat, cards=cards)


def side(side: str, voice: Voice) -> str:
    return voice.say(SIDE, side=side)


def text(view: Table, voice: Voice) -> str:
    points = [voice.say(POINTS, seat=seat, n=n) for seat, n in enumerate(view.points)]
    hands = [
        voice.say(HAND, seat=seat, cards=voice.listing(map(str, cards)))
        for seat, cards in view.hands.items()
        if cards
    ]
    return "\n".join(points + hands)


def picture(view: Table, voice: Voice) -> bytes:
    image, png = Image.new("L", (100 * TRICKS, 140), "white"), BytesIO()
    draw = ImageDraw.Draw(image)
    for place, card in enumerate(hand(view)):
        draw.rounded_rectangle((100 * place + 8, 8, 100 * place + 92, 132), 8, outline="black")
        draw.text((100 * place + 50, 70), str(card), "black", anchor="mm", font_size=44)
    image.save(png, "PNG")
    return png.getvalue()


def page(view: Table, voice: Voice) -> dict[str, object]:
    return {"lines": text(view, voice).splitlines()}
