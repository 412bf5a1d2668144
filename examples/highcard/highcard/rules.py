"""The referee and the views: the only code in play that sees the whole state."""

from string import ascii_uppercase
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.engine.dice import Dice
from games.engine.language import Phrase
from games.engine.values import Fact, Move, News, Options, Refusal, Seat, Step, View, Waiting

T = TypeVar("T")

DECK = range(1, 21)
TRICKS = 3

NOT_HELD = Refusal("not_held", Phrase("You do not hold the {card}.", "У вас нет карты {card}."))


class Settings(Options, frozen=True):
    prize: Literal["rising", "flat"] = "rising"


class State(Struct, frozen=True):
    settings: Settings
    hands: tuple[tuple[int, ...], ...]  # a laid card stays here until it is shown
    laid: tuple[int | None, ...]
    points: tuple[int, ...]
    played: tuple[int, ...] = ()
    turn: int = 1


class CardView(View, frozen=True, kw_only=True):
    hands: dict[Seat, tuple[int, ...]]  # only those that the viewer may see
    laid: dict[Seat, int | None]
    points: tuple[int, ...]
    played: tuple[int, ...]


class Lay(Move, frozen=True, tag="lay"):
    card: int


class Dealt(Fact, frozen=True, tag="dealt"):
    cards: tuple[int, ...]


class Taken(Fact, frozen=True, tag="taken"):
    seat: Seat
    cards: tuple[int, ...]  # by seat


def settle(seats: int, options: Settings) -> Settings:
    return options


def start(seats: int, options: Settings, dice: Dice) -> Step[State]:
    deck = dice.sample(DECK, seats * TRICKS)
    hands = tuple(tuple(sorted(deck[seat::seats])) for seat in range(seats))
    state = State(options, hands, laid=(None,) * seats, points=(0,) * seats)
    return Step(state, [News(Dealt(hand), audience=(seat,)) for seat, hand in enumerate(hands)])


def waiting(state: State) -> Waiting:
    if state.turn > TRICKS:
        return Waiting(over=True)
    decisions = dict.fromkeys(range(len(state.hands)), f"trick-{state.turn}")
    due = tuple(seat for seat, card in enumerate(state.laid) if card is None)
    return Waiting(decisions, due, ready=not due)


def play(state: State, seat: Seat, move: Lay, dice: Dice) -> Step[State] | Refusal:
    if move.card not in state.hands[seat]:
        return NOT_HELD.about(card=move.card)
    return Step(replace(state, laid=put(state.laid, seat, move.card)))


def resolve(state: State, dice: Dice) -> Step[State]:
    cards = tuple(filter(None, state.laid))
    taker = cards.index(max(cards))
    prize = state.turn if state.settings.prize == "rising" else 1
    after = replace(
        state,
        hands=tuple(tuple(card for card in hand if card not in cards) for hand in state.hands),
        laid=(None,) * len(cards),
        points=put(state.points, taker, state.points[taker] + prize),
        played=tuple(sorted(state.played + cards)),
        turn=state.turn + 1,
    )
    return Step(after, [News(Taken(taker, cards))])


def view(state: State, seat: Seat | None) -> CardView:
    seats = range(len(state.hands))
    leaders = tuple(other for other in seats if state.points[other] == max(state.points))
    return CardView(
        seat=seat,
        turn=min(state.turn, TRICKS),
        sides=tuple(ascii_uppercase[other] for other in seats),
        winners=leaders if state.turn > TRICKS else (),
        hands={} if seat is None else {seat: state.hands[seat]},
        laid={} if seat is None else {seat: state.laid[seat]},
        points=state.points,
        played=state.played,
    )


def open_view(state: State) -> CardView:
    hands, laid = dict(enumerate(state.hands)), dict(enumerate(state.laid))
    return replace(view(state, None), hands=hands, laid=laid)


def hand(view: CardView) -> tuple[int, ...]:
    return () if view.seat is None else view.hands[view.seat]


def put(items: tuple[T, ...], seat: Seat, item: T) -> tuple[T, ...]:
    return (*items[:seat], item, *items[seat + 1 :])
