"""The course of a game: set-up, whose move it is, and the resolution of a turn."""

from collections.abc import Mapping
from functools import cache
from itertools import filterfalse

from msgspec.structs import replace

from games.engine.dice import Dice
from games.engine.values import News, Refusal, Seat, Step, Waiting
from games.rulesets.rat.rules import refusals, trade
from games.rulesets.rat.rules.countries import RUSSIA, Country, the
from games.rulesets.rat.rules.ending import end_turn, hunters_win
from games.rulesets.rat.rules.facts import Began, Hid, HuntOpened
from games.rulesets.rat.rules.legality import ABROAD, OBSTACLES, off_the_map
from games.rulesets.rat.rules.moves import MOST_CHOICES, Hide, Offer, Order, RatMove
from games.rulesets.rat.rules.mutable_state import MutableState
from games.rulesets.rat.rules.orders import carry_out
from games.rulesets.rat.rules.state import (
    SEATS,
    SET_UP,
    RatOptions,
    State,
    running_order,
    with_seat,
)
from games.rulesets.rat.rules.tokens import CAPITAL, TOKENS_OF_A_COLOUR, Hand

# Rule 31, by the number of hunters.
DEFAULT_TURNS = {3: 29, 4: 22, 5: 19, 6: 17, 7: 16, 8: 15, 9: 14, 10: 13, 11: 12}


def settle(seats: int, options: RatOptions) -> RatOptions | Refusal:
    if seats not in SEATS:
        return refusals.WRONG_SEATS.about(least=SEATS[0], most=SEATS[-1], seats=seats)
    if options.rat is not None and options.rat >= seats:
        return refusals.NO_SUCH_SEAT.about(seat=options.rat)
    return replace(options, turns=turns_of(seats, options))


def turns_of(seats: int, options: RatOptions) -> int:
    return options.turns or DEFAULT_TURNS[seats - 1]


def start(seats: int, options: RatOptions, dice: Dice) -> Step[State]:
    """Rules 1 and 5: the Rat is named or drawn, and the hunters get their tokens."""
    rat = dice.below(seats) if options.rat is None else options.rat
    full = Hand(blue=TOKENS_OF_A_COLOUR, green=TOKENS_OF_A_COLOUR, red=TOKENS_OF_A_COLOUR)
    state = State(
        rat=rat,
        mode=options.orders,
        turns=turns_of(seats, options),
        hands=tuple(Hand() if seat == rat else full for seat in range(seats)),
        loot=(0,) * seats,
        orders=(None,) * seats,
        offers_made=(0,) * seats,
    )
    return Step(state, [News(Began(rat, state.turns))])


def waiting(state: State) -> Waiting:
    """While a turn is open everyone may act: an order can be replaced, and a trade made."""
    if state.winners:
        return Waiting(over=True)
    if state.turn == SET_UP:
        return Waiting({state.rat: "hide"}, (state.rat,))
    due = _due(state)
    return Waiting(
        _decisions(len(state.orders), state.turn),
        due,
        tuple(sorted({terms.to for terms in state.offers})) if state.offers else (),
        not due,
    )


@cache
def _decisions(seats: int, turn: int) -> Mapping[Seat, str]:
    return dict.fromkeys(range(seats), f"turn-{turn}")


def _due(state: State) -> tuple[Seat, ...]:
    """Rules 8 and 9: all who have given no order, or at a table the next of them."""
    if state.mode == "sealed":
        return tuple([seat for seat, order in enumerate(state.orders) if order is None])
    for seat in running_order(state.rat, state.turn, len(state.orders)):
        if state.orders[seat] is None:
            return (seat,)
    return ()


def play(state: State, seat: Seat, move: RatMove, dice: Dice) -> Step[State] | Refusal:
    if state.turn == SET_UP:
        if not isinstance(move, Hide):
            return refusals.HIDE_FIRST
        return _hiding_fault(move.countries) or _hide(state, move.countries, dice)
    if isinstance(move, Order):
        if state.mode == "sealed":
            return _order_fault(state, seat, move) or _seal_order(state, seat, move)
        fault = _out_of_turn(state, seat) or _order_fault(state, seat, move)
        return fault or _order_at_the_table(state, seat, move, dice)
    if isinstance(move, Hide):
        return refusals.ALREADY_HIDDEN
    table = MutableState(state)
    if isinstance(move, Offer):
        return trade.offer(table, seat, move) or table.step()
    return trade.reply(table, seat, move) or table.step()


def resolve(state: State, dice: Dice) -> Step[State]:
    """Rules 6 and 7: the sealed orders in turn, then the reveals and the burns."""
    table = MutableState(state)
    table.lapse_offers()
    if state.mode == "sealed":
        for seat in running_order(state.rat, state.turn, len(state.orders)):
            order = state.orders[seat]
            assert order is not None, "a turn is resolved only when every order is in"
            carry_out(table, seat, order, dice)
            if hunters_win(table):
                return table.step()
    end_turn(table)
    return table.step()


def _hiding_fault(named: tuple[Country, ...]) -> Refusal | None:
    if len(named) > CAPITAL:
        return refusals.TOO_MANY_HIDEOUTS.about(count=len(named))
    for place, country in enumerate(named):
        if refusal := off_the_map(country):
            return refusal
        if country in named[:place]:
            return refusals.NAMED_TWICE.about(country=the(country))
    return refusals.HIDING_IN_RUSSIA if RUSSIA in named else None


def _hide(state: State, named: tuple[Country, ...], dice: Dice) -> Step[State]:
    """Rules 3 and 4: twenty countries get a yellow; those not named are drawn by lot."""
    taken = set(named)
    drawn = dice.sample(filterfalse(taken.__contains__, ABROAD), CAPITAL - len(named))
    hideouts = tuple(sorted(named + drawn))
    return Step(
        replace(state, turn=1, hidden=dict.fromkeys(hideouts, 1)),
        [News(Hid(hideouts), (state.rat,)), News(HuntOpened())],
    )


def _order_fault(state: State, seat: Seat, order: Order) -> Refusal | None:
    """Rule 10: every choice must be possible when it is given."""
    if not 1 <= len(order.choices) <= MOST_CHOICES:
        return refusals.CHOICE_COUNT.about(count=len(order.choices))
    for choice in order.choices:
        if refusal := OBSTACLES[type(choice)](state, seat, choice):
            return refusal
    return None


def _out_of_turn(state: State, seat: Seat) -> Refusal | None:
    if state.orders[seat] is not None:
        return refusals.ALREADY_ORDERED
    (next_up,) = _due(state)
    return None if seat == next_up else refusals.OUT_OF_TURN.about(seat=next_up)


def _seal_order(state: State, seat: Seat, order: Order) -> Step[State]:
    """Rule 8: the order waits in secret, and replaces an earlier one."""
    return Step(replace(state, orders=with_seat(state.orders, seat, order)))


def _order_at_the_table(state: State, seat: Seat, order: Order, dice: Dice) -> Step[State]:
    """Rule 9: carried out at once. All offers lapse if it touches Russia (rule 28)."""
    table = MutableState(state)
    table.orders = with_seat(table.orders, seat, order)
    carry_out(table, seat, order, dice)
    if table.board.get(RUSSIA) != state.board.get(RUSSIA):
        table.lapse_offers()
    hunters_win(table)
    return table.step()
