"""A hunter weighs each possible choice by the capital that it should gain and burn."""

from collections import defaultdict
from collections.abc import Iterator

from games.engine.dice import Dice
from games.engine.values import Seat
from games.rulesets.rat.countries import NEIGHBOURS, RUSSIA, Country
from games.rulesets.rat.legality import ABROAD, obstacle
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
from games.rulesets.rat.view import RatView

Odds = dict[Country, float]
Idea = tuple[float, Placement]

# How much likelier a token is to be capital than one in a country with many neighbours.
SUSPICION = {c: 1.5 if len(NEIGHBOURS[c]) <= 1 else 1.0 for c in ABROAD}
HANDLED = 0.8  # the chance that a token which the Rat has moved or added is yellow
BURN_WHEN_AHEAD, BURN_WHEN_BEHIND = 0.7, 0.4  # beside 1 for a token gained
FOLLOW_UP = 0.3  # the chance of claiming what one's own investigation finds
RED_COST = 0.1  # a red is kept for a better use than this
# The Rat keeps adding to Russia, so one late fire there does the work of many early ones.
WORTH_BURNING_AT_HOME = 3
CLAIM = 2.0  # a sure token, which others are after too
SHORTLIST = 6  # of each kind of choice


def order(view: RatView, seat: Seat, dice: Dice) -> Order:
    """The best few ideas, blurred so that neither the Rat nor another hunter can foresee them."""
    ideas = sorted(_ideas(view, seat, dice), key=lambda idea: -idea[0] * (2 + dice.fraction()))
    possible = [choice for _worth, choice in ideas if not obstacle(view, seat, choice)]
    best, others = possible[: MOST_CHOICES - 1], possible[MOST_CHOICES - 1 :]
    # The others want the best places too, so the last choice is one that they may not think of.
    if others:
        best.append(dice.pick(others))
    return Order(tuple(best)) if best else PASS


def _ideas(view: RatView, seat: Seat, dice: Dice) -> Iterator[Idea]:
    hand, odds = view.hands[seat], _odds(view, dice)
    face_up = {country: pile.yellow for country, pile in view.board.items() if pile.yellow}
    at_stake = odds | {c: odds.get(c, 0) + n for c, n in face_up.items() if c not in view.sealed}
    if at_stake.get(RUSSIA, 0) < WORTH_BURNING_AT_HOME and view.turn < view.turns:
        at_stake.pop(RUSSIA, None)
    is_ahead = view.held(seat) >= max(1, *map(view.held, view.hunters))
    burn = BURN_WHEN_AHEAD if is_ahead else BURN_WHEN_BEHIND
    yield from ((CLAIM + view.pile(country).loose, Claim(country)) for country in face_up)
    if hand.red:
        raids = _raids(view, odds, at_stake, burn)
        yield from ((raids[country] - RED_COST, Raid(country)) for country in _best(raids))
    if hand.green:
        yield from ((burn * at_stake[country], Press(country)) for country in _best(at_stake))
    if hand.blue:
        yield from ((FOLLOW_UP * odds[country], Investigate(country)) for country in _best(odds))


def _raids(view: RatView, odds: Odds, at_stake: Odds, burn: float) -> Odds:
    """A raid gains one of the tokens in its country, and burns those next door."""
    worth = defaultdict(float, odds)
    for country, capital in at_stake.items():
        for neighbour in NEIGHBOURS[country]:
            worth[neighbour] += burn * capital
    for country, pile in view.board.items():
        if pile.size or pile.blue:
            here = odds.get(country, 0)
            gain = 1 if pile.yellow else here / max(pile.down, 1)
            worth[country] = gain if pile.blue else worth[country] - here + gain
    return worth


def _best(worth: Odds) -> list[Country]:
    return [c for c in sorted(worth, key=worth.__getitem__, reverse=True)[:SHORTLIST] if worth[c]]


def _odds(view: RatView, dice: Dice) -> Odds:
    """The yellows to be expected face down in each country that is not sealed."""
    # Among equals the first is chosen, so the list starts at a country drawn by lot.
    start = dice.below(len(ABROAD))
    board = view.board
    unmoved = [c for c in ABROAD[start:] + ABROAD[:start] if c not in board or board[c].down > 1]
    # Where something has happened, a lone face-down token is most likely one that the Rat put.
    handled = {c: HANDLED * max(pile.down - 1, 1) for c, pile in board.items() if pile.down}
    unseen = sum(hand.unseen for seat, hand in enumerate(view.hands) if seat != view.seat)
    unplaced = view.most - view.least - (1 - HANDLED) * view.added - sum(handled.values())
    share = max(unplaced, 1) / (sum(map(SUSPICION.__getitem__, unmoved)) + unseen + 1)
    odds = {country: share * SUSPICION[country] for country in unmoved}
    for country, expected in handled.items():
        odds[country] = odds.get(country, 0) + expected
    for country in view.sealed:
        odds.pop(country, None)
    return odds
