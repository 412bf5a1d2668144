"""A hunter weighs each possible choice by the capital that it should gain and burn."""

from collections.abc import Iterator
from heapq import nlargest
from operator import itemgetter

from games.engine.dice import Dice
from games.engine.values import Seat
from games.rulesets.rat.countries import COUNTRIES, NEIGHBOURS, RUSSIA, Country
from games.rulesets.rat.legality import obstacle
from games.rulesets.rat.moves import (
    MOST_CHOICES,
    PASS,
    Claim,
    Investigate,
    Order,
    Placement,
    Press,
    Raid,
)
from games.rulesets.rat.tokens import UNTOUCHED
from games.rulesets.rat.view import RatView

Odds = dict[Country, float]
Idea = tuple[float, type[Placement], Country]

# How much likelier a token is to be capital than one in a country with many neighbours.
SUSPICION = {country: {0: 2.5, 1: 1.5}.get(len(NEIGHBOURS[country]), 1.0) for country in COUNTRIES}
HANDLED = 0.5  # the chance that a token which the Rat has moved or added is yellow
BURN_WHEN_AHEAD, BURN_WHEN_BEHIND = 0.7, 0.4  # beside 1 for a token gained
FOLLOW_UP = 0.3  # the chance of claiming what one's own investigation finds
RED_COST = 0.1  # a red is kept for a better use than this
SHORTLIST = 12


def order(view: RatView, seat: Seat, dice: Dice) -> Order:
    """The best few ideas, blurred so that neither the Rat nor another hunter can foresee them."""
    ideas = dice.shuffle(nlargest(SHORTLIST, _ideas(view, seat, dice), key=itemgetter(0)))
    blurred = [(worth * (1 + dice.fraction() / 2), kind(country)) for worth, kind, country in ideas]
    ranked = [choice for _, choice in sorted(blurred, key=itemgetter(0), reverse=True)]
    choices = [choice for choice in ranked if not obstacle(view, seat, choice)]
    return Order(tuple(choices[:MOST_CHOICES])) if choices else PASS


def _ideas(view: RatView, seat: Seat, dice: Dice) -> Iterator[Idea]:
    hand, odds = view.hands[seat], _odds(view)
    is_ahead = view.held(seat) >= max(1, *map(view.held, view.hunters))
    burn = BURN_WHEN_AHEAD if is_ahead else BURN_WHEN_BEHIND
    at_stake = {country: odds.get(country, 0) + view.pile(country).yellow for country in odds}
    for country in view.sealed:
        at_stake.pop(country, None)
    # Ideas of equal worth are kept in this order, so it starts at a country chosen by lot.
    start = dice.below(len(COUNTRIES))
    for country in COUNTRIES[start:] + COUNTRIES[:start]:
        pile = view.board.get(country, UNTOUCHED)
        if pile.yellow:
            yield 2 + pile.loose, Claim, country
        if country in view.sealed:
            continue
        if hand.red:
            gain = 1 if pile.yellow else odds[country] / pile.down if pile.down else 0
            fire = (
                0 if pile.blue else sum([at_stake.get(other, 0) for other in NEIGHBOURS[country]])
            )
            if gain or fire:
                yield max(gain + burn * fire - RED_COST, 0.001), Raid, country
        if pile.size and hand.green and at_stake[country]:
            yield burn * at_stake[country], Press, country
        if pile.down and hand.blue and odds[country]:
            yield FOLLOW_UP * odds[country], Investigate, country


def _odds(view: RatView) -> Odds:
    """The yellows to be expected face down in each country that holds a token."""
    handled: Odds = {}
    weights: Odds = {}
    for country in COUNTRIES:
        pile = view.board.get(country, UNTOUCHED)
        if pile.size:
            # Russia's first token is white. A lone token where something has happened is new.
            original = country not in view.board or pile.down > 1
            handled[country] = HANDLED * (pile.down - original)
            weights[country] = SUSPICION[country] if original and country != RUSSIA else 0
    others_unseen = sum(hand.unseen for seat, hand in enumerate(view.hands) if seat != view.seat)
    unplaced = view.most - view.least - (1 - HANDLED) * view.added - sum(handled.values())
    share = min(max(unplaced, 1) / (sum(weights.values()) + others_unseen + 1), 0.4)
    return {country: handled[country] + share * weights[country] for country in handled}
