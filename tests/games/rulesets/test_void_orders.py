"""Rat's views keep the last turn's events, so the general leak test needs this one beside it."""

import dataclasses
from itertools import pairwise
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from games.engine import codec
from games.engine.match import Match
from games.engine.simulation import play_out
from games.engine.testing import Breach, Depth, Table, check
from games.engine.values import News, Step
from games.rulesets.rat import RULESET
from games.rulesets.rat.rules.facts import Passed, Thwarted
from games.rulesets.rat.rules.moves import Order, Pass

SEATS = 8


def void_orders(entry):
    """The seats that were thwarted in this resolution, and so did nothing."""
    facts = [news.fact for news in entry.news]
    thwarted = [news.audience[0] for news in entry.news if isinstance(news.fact, Thwarted)]
    return [seat for seat in thwarted if Passed(seat) in facts]


def seen_by(seat, entry):
    news = [news for news in entry.news if news.is_for(seat)]
    return codec.plain([RULESET.views.view(entry.position.state, seat), news])


def test_a_void_order_looks_like_a_pass_to_everyone_else():
    compared = 0
    for seed in "abc":
        match = Match(RULESET, Table(SEATS).settle(RULESET), seed, [""] * SEATS)

        def choose(position, seat, match=match):
            """A bot's first choice alone, which is often taken by somebody else."""
            move = match.bot_move(position, seat)
            return Order(move.choices[:1]) if isinstance(move, Order) else move

        # The last turn is left out: once the game is over, all orders are open.
        for before, real in pairwise(list(play_out(match, choose))[:-1]):
            for author in void_orders(real):
                passed = match.play(before.position, author, Order((Pass(),))).position
                other = match.resolve(replace(before.position, state=passed.state))
                for seat in {None, *range(SEATS)} - {author}:
                    assert seen_by(seat, real) == seen_by(seat, other)
                assert seen_by(author, real) != seen_by(author, other)
                compared += 1
    assert compared >= 5


@pytest.mark.slow
def test_the_contract_suite_notices_a_void_order_in_the_news():
    def resolve(state, dice):
        step = RULESET.referee.resolve(state, dice)
        told = [News(news.fact) if isinstance(news.fact, Thwarted) else news for news in step.news]
        return Step(step.state, told)

    referee = SimpleNamespace(**vars(RULESET.referee) | {"resolve": resolve})
    depth = Depth(games=10, positions=20, seats=0, strays=0, pictures=0)
    with pytest.raises(Breach, match="leaks to a spectator through the news"):
        check(dataclasses.replace(RULESET, referee=referee), Table(SEATS), depth)
