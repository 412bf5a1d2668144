"""What the contract suite needs to know about this game's secrets."""

from msgspec.structs import replace

from games.engine.dice import Dice
from games.engine.values import Fact, Seat
from highcard.rules import DECK, CardView, Lay, State, Taken, hand


def random_move(view: CardView, dice: Dice) -> Lay:
    return Lay(dice.pick(hand(view)))


def disguise(state: State, seat: Seat | None, dice: Dice) -> State:
    """Swap the cards that the seat has not seen among themselves."""
    seen = state.played + (() if seat is None else state.hands[seat])
    unseen = [card for card in DECK if card not in seen]
    swap = dict(zip(seen, seen, strict=True)) | dict(zip(unseen, dice.shuffle(unseen), strict=True))
    hands = tuple(tuple(sorted(swap[card] for card in cards)) for cards in state.hands)
    return replace(state, hands=hands, laid=tuple(card and swap[card] for card in state.laid))


def witnesses(view: CardView, move: Lay) -> tuple[Seat, ...]:
    return ()


def reveals(fact: Fact) -> bool:
    """A view keeps which cards were played, but not who laid each."""
    return isinstance(fact, Taken)


def census(state: State) -> dict[str, int]:
    return {"cards": len(set(state.played).union(*state.hands))}
