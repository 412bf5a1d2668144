"""Capital that lies in Russia, for coloured tokens (rules 26 to 28)."""

from collections.abc import Sequence
from typing import Protocol

from games.engine.values import Refusal, Seat
from games.rulesets.rat.rules import refusals
from games.rulesets.rat.rules.countries import RUSSIA
from games.rulesets.rat.rules.ending import hunters_win
from games.rulesets.rat.rules.facts import Offered, Terms, Traded
from games.rulesets.rat.rules.legality import Scene, lying, seal_on
from games.rulesets.rat.rules.moves import Accept, Offer, Reply, Withdraw
from games.rulesets.rat.rules.mutable_state import MutableState
from games.rulesets.rat.rules.state import with_seat
from games.rulesets.rat.rules.tokens import UNTOUCHED, Goods


class Market(Scene, Protocol):
    @property
    def offers(self) -> Sequence[Terms]: ...


def offer(table: MutableState, seat: Seat, move: Offer) -> Refusal | None:
    """Rule 27: a new offer between the same two replaces the old one."""
    deal = _deal_offered(table, seat, move)
    if isinstance(deal, Refusal):
        return deal
    if refusal := obstacle(table, seat, deal):
        return refusal
    to = deal.hunter if seat == table.rat else table.rat
    terms = Terms(_next_number(table, deal.hunter), seat, to, move.gives, move.wants)
    table.offers = (*(old for old in table.offers if not old.concerns(deal.hunter)), terms)
    table.whisper(Offered(terms), seat)
    table.whisper(Offered(terms), to, urgent=True)
    return None


def reply(table: MutableState, seat: Seat, move: Reply) -> Refusal | None:
    terms = next((t for t in table.offers if t.number == move.number and t.concerns(seat)), None)
    if terms is None:
        return refusals.NO_SUCH_OFFER.about(number=move.number)
    if isinstance(move, Withdraw) != (seat == terms.by):
        return refusals.OWN_OFFER if seat == terms.by else refusals.NOT_OWN_OFFER
    if isinstance(move, Accept):
        return _accept(table, seat, terms)
    table.close_offer(terms, "withdrawn" if seat == terms.by else "declined", seat)
    return None


def deal_in(terms: Terms, rat: Seat) -> Traded:
    """The trade that an offer would make."""
    if terms.by == rat:
        return Traded(terms.to, terms.gives.capital, terms.wants)
    return Traded(terms.by, terms.wants.capital, terms.gives)


def obstacle(market: Market, seat: Seat, deal: Traded) -> Refusal | None:
    """Rule 28: why this seat cannot offer or accept the deal, judged by what it can see."""
    if not market.hands[deal.hunter].covers(deal.price):
        return refusals.TOO_FEW_TOKENS.about(seat=deal.hunter)
    if deal.capital > (count := for_sale(market, seat, deal.hunter)):
        short = refusals.TOO_LITTLE_CAPITAL if seat == market.rat else refusals.TOO_FEW_IN_RUSSIA
        return short.about(count=count)
    return seal_on(market, RUSSIA)


def for_sale(market: Market, seat: Seat, hunter: Seat) -> int:
    """The most capital that can go to a hunter, as far as this seat knows."""
    if seat != market.rat:
        russia = market.board.get(RUSSIA, UNTOUCHED)
        return russia.yellow + russia.down
    promised = sum(terms.gives.capital for terms in market.offers if not terms.concerns(hunter))
    return sum(lying(market, RUSSIA, "yellow")) - promised


def _deal_offered(table: MutableState, seat: Seat, move: Offer) -> Traded | Refusal:
    if seat != table.rat:
        if move.to not in (None, table.rat) or not _is_capital_for_tokens(move.wants, move.gives):
            return refusals.HUNTER_TERMS
        return Traded(seat, move.wants.capital, move.gives)
    if move.to is None or move.to == seat or not _is_capital_for_tokens(move.gives, move.wants):
        return refusals.RAT_TERMS
    if not 0 <= move.to < len(table.hands):
        return refusals.NO_SUCH_SEAT.about(seat=move.to)
    return Traded(move.to, move.gives.capital, move.wants)


def _is_capital_for_tokens(sold: Goods, price: Goods) -> bool:
    """Rule 26, with at least one token from each side."""
    return (
        sold.capital > 0
        and sold == Goods(capital=sold.capital)
        and price.capital == 0
        and price.coloured > 0
        and min(price.blue, price.green, price.red) >= 0
    )


def _next_number(table: MutableState, hunter: Seat) -> int:
    """Each hunter has a series of numbers of their own, so none tells of another's offers."""
    place = hunter if hunter > table.rat else hunter + 1
    made = table.offers_made[hunter]
    table.offers_made = with_seat(table.offers_made, hunter, made + 1)
    return place + made * (len(table.hands) - 1)


def _accept(table: MutableState, seat: Seat, terms: Terms) -> Refusal | None:
    deal = deal_in(terms, table.rat)
    if refusal := obstacle(table, seat, deal):
        return refusal
    for _ in range(deal.capital):
        lift = table.lift_face_up if table.pile(RUSSIA).yellow else table.lift_face_down
        lift(RUSSIA, yellow=True)
    blue, green, red = deal.price.blue, deal.price.green, deal.price.red
    table.give(deal.hunter, capital=deal.capital, blue=-blue, green=-green, red=-red)
    table.give(table.rat, blue=blue, green=green, red=red)
    table.close_offer(terms, "accepted", seat)
    table.show(deal)
    hunters_win(table)
    return None
