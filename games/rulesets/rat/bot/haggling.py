"""A bot answers an offer by its worth, counted in capital. It makes none of its own."""

from games.rulesets.rat.facts import Terms, Traded
from games.rulesets.rat.moves import Accept, Decline
from games.rulesets.rat.possible import replies
from games.rulesets.rat.tokens import RAT_HAND_LIMIT, Goods
from games.rulesets.rat.trade import deal_in
from games.rulesets.rat.view import RatView

# What a token gains or burns in a hunter's hands, roughly.
RED, BLUE, GREEN = 0.45, 0.15, 0.1
# The Rat sells only while he stays this far ahead of every hunter.
SAFE_LEAD = 4


def answer(view: RatView, terms: Terms) -> Accept | Decline:
    deal = deal_in(terms, view.rat)
    is_worth_it = _pays_the_rat if view.seat == view.rat else _pays_the_hunter
    accept = Accept(terms.number)
    return accept if accept in replies(view) and is_worth_it(view, deal) else Decline(terms.number)


def _pays_the_hunter(view: RatView, deal: Traded) -> bool:
    wins = view.held(deal.hunter) + deal.capital > view.most - deal.capital
    return wins or deal.capital >= _loss(view, deal)


def _pays_the_rat(view: RatView, deal: Traded) -> bool:
    """A red is worth more to him while he can raid his own capital into his hand."""
    richest = max(view.held(seat) + deal.capital * (seat == deal.hunter) for seat in view.hunters)
    if view.most - deal.capital - richest < SAFE_LEAD:
        return False
    room = RAT_HAND_LIMIT - view.held(view.rat) - view.hands[view.rat].red
    return max(0, min(room, deal.price.red)) + _loss(view, deal) > 2 * deal.capital


def _loss(view: RatView, deal: Traded) -> float:
    """How much weaker the hunter becomes: tokens with no turn left for them are worthless."""
    hand, price = view.hands[deal.hunter], deal.price
    left = Goods(
        blue=hand.blue - price.blue, green=hand.green - price.green, red=hand.red - price.red
    )
    turns = view.turns - view.turn + 1
    return _strength(hand, turns) - _strength(left, turns)


def _strength(tokens: Goods, turns: int) -> float:
    return sum(([RED] * tokens.red + [BLUE] * tokens.blue + [GREEN] * tokens.green)[:turns])
