"""A bot makes and answers offers by their worth, counted in capital."""

from games.engine.dice import Dice
from games.engine.values import Seat
from games.rulesets.rat.rules.countries import RUSSIA
from games.rulesets.rat.rules.facts import Terms, Traded
from games.rulesets.rat.rules.moves import Accept, Decline, Offer
from games.rulesets.rat.rules.possible import replies
from games.rulesets.rat.rules.tokens import RAT_HAND_LIMIT, UNTOUCHED, Goods
from games.rulesets.rat.rules.trade import deal_in, obstacle
from games.rulesets.rat.views import RatView

# What a token gains or burns in a hunter's hands, roughly.
RED, BLUE, GREEN = 0.45, 0.15, 0.1
IN_RUSSIA = 0.7  # what capital is worth to the Rat there, where it is often lost
POCKETED = 0.15  # what a hunter loses by each token that gets into the Rat's hand
# The Rat sells only while he stays this far ahead of every hunter.
SAFE_LEAD = 2
EAGERNESS = 0.8  # how often a bot that has an offer to make makes it
PRICES = (4, 3, 2, 1)  # in reds
ONE_CAPITAL = Goods(capital=1)


def propose(view: RatView, seat: Seat, dice: Dice) -> Offer | None:
    """An offer to make before this turn's order."""
    if view.offers or not view.pile(RUSSIA).size or dice.fraction() >= EAGERNESS:
        return None
    return _sell(view, dice) if seat == view.rat else _buy(view, seat)


def _sell(view: RatView, dice: Dice) -> Offer | None:
    """To one of the poorest hunters: for the most reds that he should agree to, or else cheaply."""
    free = [
        seat
        for seat in view.hunters
        if not (_is_done(view, seat) or _has_haggled(view, seat, view.turn + seat))
    ]
    if not free:
        return None
    hunter = min(dice.shuffle(free), key=view.held)
    deals = (Traded(hunter, 1, Goods(red=reds)) for reds in PRICES)
    good = [d for d in deals if not obstacle(view, view.rat, d) and _pays_the_rat(view, d)]
    if not good:
        return None
    deal = next((deal for deal in good if _pays_the_hunter(view, deal)), good[-1])
    return Offer(ONE_CAPITAL, deal.price, hunter)


def _buy(view: RatView, seat: Seat) -> Offer | None:
    """The hunters take turns to bid, so that the Rat gets one bid a turn at most."""
    lap, place = divmod(view.turn, len(view.hunters))
    if view.hunters[place] != seat or _is_done(view, view.rat) or _has_haggled(view, seat, lap):
        return None
    if view.pile(RUSSIA) == UNTOUCHED:  # it begins with a white
        return None
    for reds in PRICES:
        deal = Traded(seat, 1, Goods(red=reds))
        if not obstacle(view, seat, deal) and _pays_the_hunter(view, deal):
            return Offer(deal.price, ONE_CAPITAL)
    return None


def _is_done(view: RatView, seat: Seat) -> bool:
    """At a table the turn does not wait for a player who has ordered, so an offer would lapse."""
    return view.mode == "table" and seat in view.ordered


def _has_haggled(view: RatView, hunter: Seat, chance: int) -> bool:
    """Whether to let a chance to make an offer go by. The chances are numbered one after another.

    A bot has no memory, and must not repeat an offer that was just declined. So it offers only
    while the pair's count of offers is as even or odd as the chance, which its offer then ends.
    """
    return view.offers_made[hunter] % 2 != chance % 2


def answer(view: RatView, terms: Terms) -> Accept | Decline:
    deal = deal_in(terms, view.rat)
    is_worth_it = _pays_the_rat if view.seat == view.rat else _pays_the_hunter
    accept = Accept(terms.number)
    return accept if accept in replies(view) and is_worth_it(view, deal) else Decline(terms.number)


def _pays_the_hunter(view: RatView, deal: Traded) -> bool:
    wins = view.held(deal.hunter) + deal.capital > view.most - deal.capital
    return wins or deal.capital >= _loss(view, deal) + POCKETED * _pocketed(view, deal)


def _pays_the_rat(view: RatView, deal: Traded) -> bool:
    """Capital costs him more if it raises the richest hunter's."""
    before = max(map(view.held, view.hunters))
    richest = max(before, view.held(deal.hunter) + deal.capital)
    if view.most - deal.capital - richest < SAFE_LEAD:
        return False
    return _pocketed(view, deal) + _loss(view, deal) > IN_RUSSIA * deal.capital + richest - before


def _pocketed(view: RatView, deal: Traded) -> int:
    """How much more of his own capital the Rat could raid into his hand, where it is safe."""
    hand = view.hands[view.rat]
    taken = view.held(view.rat) if view.sees_colours else hand.capital + hand.unseen
    return max(0, min(RAT_HAND_LIMIT - taken - hand.red, deal.price.red))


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
