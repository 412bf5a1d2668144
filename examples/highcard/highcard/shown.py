"""What a player is offered and reads. All of it is made from a view."""

from io import BytesIO

from PIL import Image, ImageDraw

from games.engine.language import Phrase, Voice
from games.engine.values import Action
from highcard.commands import GRAMMAR
from highcard.rules import TRICKS, CardView, Dealt, Lay, Settings, Taken, hand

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

form = GRAMMAR.form


def actions(view: CardView) -> list[Action]:
    moves = tuple(map(Lay, hand(view)))
    return [Action("lay", moves[0], others=moves[1:])] if moves else []


def default(view: CardView) -> Lay:
    return Lay(min(hand(view)))


def scores(view: CardView) -> tuple[int, ...]:
    return view.points


def introduce(seats: int, options: Settings, voice: Voice) -> list[str]:
    return [voice.say(INTRODUCTION)]


def heading(view: CardView, voice: Voice) -> str:
    return voice.say(HEADING, turn=view.turn, tricks=TRICKS)


def prompt(view: CardView, voice: Voice) -> str:
    return voice.say(PROMPT)


def tell(fact: Dealt | Taken, voice: Voice) -> str:
    cards = voice.listing(map(str, fact.cards))
    if isinstance(fact, Dealt):
        return voice.say(DEALT, cards=cards)
    return voice.say(TAKEN, seat=fact.seat, cards=cards)


def side(side: str, voice: Voice) -> str:
    return voice.say(SIDE, side=side)


def text(view: CardView, voice: Voice) -> str:
    points = [voice.say(POINTS, seat=seat, n=n) for seat, n in enumerate(view.points)]
    hands = [
        voice.say(HAND, seat=seat, cards=voice.listing(map(str, cards)))
        for seat, cards in view.hands.items()
        if cards
    ]
    return "\n".join(points + hands)


def picture(view: CardView, voice: Voice) -> bytes:
    image, png = Image.new("L", (100 * TRICKS, 140), "white"), BytesIO()
    draw = ImageDraw.Draw(image)
    for place, card in enumerate(hand(view)):
        draw.rounded_rectangle((100 * place + 8, 8, 100 * place + 92, 132), 8, outline="black")
        draw.text((100 * place + 50, 70), str(card), "black", anchor="mm", font_size=44)
    image.save(png, "PNG")
    return png.getvalue()


def page(view: CardView, voice: Voice) -> dict[str, object]:
    return {"lines": text(view, voice).splitlines()}
