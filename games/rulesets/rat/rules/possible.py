"""Lists of what is possible from a view, for examples, forms and random play."""

from collections.abc import Iterable, Iterator

from games.engine.values import Seat
from games.rulesets.rat.rules import trade
from games.rulesets.rat.rules.countries import Country
from games.rulesets.rat.rules.facts import Traded
from games.rulesets.rat.rules.legality import lying
from games.rulesets.rat.rules.moves import Accept, Decline, Offer, Withdraw
from games.rulesets.rat.rules.tokens import COLOURS, Colour, Goods
from games.rulesets.rat.views import RatView


def movable_tokens(
    view: RatView, countries: Iterable[Country]
) -> Iterator[tuple[Country, Colour, bool]]:
    """Each kind of token that the Rat can move: its country, its colour and whether it is up."""
    for country in countries:
        if country not in view.sealed:
            for colour in COLOURS:
                for up, count in zip((False, True), lying(view, country, colour), strict=True):
                    if count:
                        yield country, colour, up


def smallest_offers(view: RatView, seat: Seat) -> Iterator[Offer]:
    """Every possible offer of one token for one."""
    for hunter in view.hunters if seat == view.rat else [seat]:
        for price in (Goods(red=1), Goods(blue=1), Goods(green=1)):
            if not trade.obstacle(view, seat, Traded(hunter, 1, price)):
                capital = Goods(capital=1)
                yield Offer(capital, price, hunter) if seat == view.rat else Offer(price, capital)


def replies(view: RatView) -> Iterator[Accept | Decline | Withdraw]:
    """Everything that can be done with the open offers."""
    for terms in view.offers:
        if terms.by == view.seat:
            yield Withdraw(terms.number)
        else:
            if not trade.obstacle(view, terms.to, trade.deal_in(terms, view.rat)):
                yield Accept(terms.number)
            yield Decline(terms.number)
