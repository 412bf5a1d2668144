"""What the contract suite needs: random play, other worlds that look the same, and a count."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from games.engine.dice import Dice
from games.engine.values import Seat
from games.rulesets.rat.rules import trade
from games.rulesets.rat.rules.countries import COUNTRIES, RUSSIA
from games.rulesets.rat.rules.ending import hunters_win
from games.rulesets.rat.rules.facts import RatFact
from games.rulesets.rat.rules.legality import ABROAD, obstacle
from games.rulesets.rat.rules.moves import (
    MOST_CHOICES,
    Accept,
    Add,
    Choice,
    Claim,
    Hide,
    Investigate,
    Offer,
    Order,
    Pass,
    Press,
    Raid,
    RatMove,
    Transfer,
    Withdraw,
)
from games.rulesets.rat.rules.mutable_state import MutableState
from games.rulesets.rat.rules.possible import replies, smallest_offers
from games.rulesets.rat.rules.state import SET_UP, State, with_seat
from games.rulesets.rat.rules.tokens import CAPITAL, COLOURS, RAT_HAND_LIMIT, UNTOUCHED
from games.rulesets.rat.views import RatView
from games.rulesets.rat.views import view as view_of

TRADES_ONE_MOVE_IN = 10
ATTEMPTS = 20


def random_move(view: RatView, dice: Dice) -> RatMove:
    assert view.seat is not None, "a spectator makes no moves"
    if view.turn == SET_UP:
        return Hide(dice.sample(ABROAD, dice.below(CAPITAL + 1)))
    if view.seat in view.ordered or not view.may_order:
        return dice.pick([reply for reply in replies(view) if not isinstance(reply, Withdraw)])
    if dice.below(TRADES_ONE_MOVE_IN) == 0:
        trades: list[RatMove] = [*replies(view), *smallest_offers(view, view.seat)]
        if trades:
            return dice.pick(trades)
    return _random_order(view, view.seat, dice)


def _random_order(view: RatView, seat: Seat, dice: Dice) -> Order:
    count = 1 + dice.below(MOST_CHOICES)
    return Order(tuple(_random_choice(view, seat, dice) for _ in range(count)))


def _random_choice(view: RatView, seat: Seat, dice: Dice) -> Choice:
    """Each kind of choice is tried as often as any other, until one is possible."""
    kinds = (Pass, Investigate, Press, Raid, Claim, *((Add, Transfer) if seat == view.rat else ()))
    while True:
        choice: Choice
        kind = dice.pick(kinds)
        if kind is Pass:
            choice = Pass()
        elif kind is Add:
            choice = Add(dice.pick(COLOURS))
        elif kind is Transfer:
            origin = dice.pick(COUNTRIES)
            up = not view.pile(origin).down
            choice = Transfer(origin, dice.pick(ABROAD), dice.pick((None, *COLOURS)), up)
        elif kind is Claim:
            choice = Claim(dice.pick(view.exposed or COUNTRIES))
        else:
            choice = kind(dice.pick(COUNTRIES))
        if not obstacle(view, seat, choice):
            return choice


def witnesses(view: RatView, move: RatMove) -> tuple[Seat, ...] | None:
    if isinstance(move, Hide) or (isinstance(move, Order) and view.mode == "sealed"):
        return ()
    if isinstance(move, Order | Accept):
        return None
    if isinstance(move, Offer):
        return (view.rat if move.to is None else move.to,)
    return next((terms.by, terms.to) for terms in view.offers if terms.number == move.number)


def reveals(_fact: RatFact) -> bool:
    """No fact does: a view keeps the last turn's events, and the colour of its own seat's loot."""
    return False


def disguise(state: State, seat: Seat | None, dice: Dice) -> State:
    if state.turn == SET_UP or (state.winners and seat is not None):
        return state
    if seat != state.rat:
        state = _with_other_colours(state, seat, dice)
        state = _with_other_offers(state, seat, dice)
    orders = (
        _random_order(view_of(state, other), other, dice) if order and other != seat else order
        for other, order in enumerate(state.orders)
    )
    return replace(state, orders=tuple(orders))


def _with_other_colours(state: State, seat: Seat | None, dice: Dice) -> State:
    """Deal anew what was added, what others took face down, and what lies face down."""
    places = [c for c in COUNTRIES for _ in range(state.board.get(c, UNTOUCHED).down)]
    # An offer from the Rat shows its reader that so much capital lies in Russia.
    promised = sum(terms.gives.capital for terms in state.offers if terms.to == seat)
    known = [RUSSIA] * max(0, promised - state.board.get(RUSSIA, UNTOUCHED).yellow)
    for country in known:
        places.remove(country)
    for other in (*_other_counts(state, seat, dice), state):
        gained = other.yellows_added - state.yellows_added - sum(other.loot) + sum(state.loot)
        unplaced = sum(state.hidden.values()) + gained - len(known)
        if 0 <= unplaced <= len(places) and (
            other is state or not hunters_win(MutableState(other))
        ):
            break
    return replace(other, hidden=dict(Counter((*known, *dice.sample(places, unplaced)))))


def _other_counts(state: State, seat: Seat | None, dice: Dice) -> Iterator[State]:
    limits = [min(hand.unseen, RAT_HAND_LIMIT) for hand in state.hands]
    limits[state.rat] = min(limits[state.rat], RAT_HAND_LIMIT - state.hands[state.rat].capital)
    for _ in range(ATTEMPTS):
        loot = (
            state.loot[other] if other == seat else dice.below(limit + 1)
            for other, limit in enumerate(limits)
        )
        yield replace(state, loot=tuple(loot), yellows_added=dice.below(state.added + 1))


def _with_other_offers(state: State, seat: Seat | None, dice: Dice) -> State:
    table = MutableState(state)
    table.offers = tuple(terms for terms in state.offers if terms.concerns(seat))
    for hunter in range(len(state.hands)):
        if hunter not in (seat, state.rat):
            table.offers_made = with_seat(table.offers_made, hunter, dice.below(3))
            by = dice.pick((hunter, state.rat))
            offers = [o for o in smallest_offers(view_of(state, by), by) if o.to in (None, hunter)]
            if offers and not state.winners and dice.below(2):
                trade.offer(table, by, dice.pick(offers))
    return table.step().state


def census(state: State) -> dict[str, int]:
    """Every token is on the map, in a hand or burned, unless it came from the box."""
    piles = [state.board.get(country, UNTOUCHED) for country in COUNTRIES]
    hands, burned = state.hands, state.burned
    hidden = CAPITAL if state.turn == SET_UP else sum(state.hidden.values())
    return {
        "yellow": hidden
        + sum(pile.yellow for pile in piles)
        + sum(hand.capital for hand in hands)
        + sum(state.loot)
        + burned.yellow
        - state.yellows_added,
        "yellow and white": sum(pile.size for pile in piles)
        + sum(hand.capital + hand.unseen for hand in hands)
        + state.whites_taken
        + burned.yellow
        + burned.white
        - state.added,
        "blue": sum(pile.blue for pile in piles) + sum(hand.blue for hand in hands) + burned.blue,
        "green": sum(pile.green for pile in piles)
        + sum(hand.green for hand in hands)
        - state.greens_from_box,
        "red": sum(pile.red for pile in piles) + sum(hand.red for hand in hands) + burned.red,
    }
