from collections import Counter

import pytest

from games.engine.dice import Dice
from games.engine.match import Match
from games.engine.simulation import Plan, play_out, simulate
from games.rulesets.rat import RULESET
from games.rulesets.rat.bot.odds import odds_of
from games.rulesets.rat.rules import referee
from games.rulesets.rat.rules.facts import Offered
from games.rulesets.rat.rules.moves import PASS, Accept, Claim, Decline, Order, Transfer
from games.rulesets.rat.rules.state import RatOptions
from tests.games.rulesets.rat.playing import ANN, RITA, Game
from tools import rat_bots


def decision(game, seat, stream=0):
    return RULESET.bot(game.view(seat), Dice(b"bot", stream))


def rat_wins(seats, games, random=()):
    options = referee.settle(seats, RatOptions())
    plan = Plan(
        ruleset="rat", version=1, seats=seats, options=options, seed=1, random=frozenset(random)
    )
    return sum(game.sides[game.winners[0]] == "rat" for game in simulate(plan, games))


def test_a_hunter_claims_face_up_capital_and_the_rat_tries_to_save_it():
    game = Game().turn(bob="blue Cyprus")
    assert decision(game, ANN).choices[0] == Claim("CYP")
    rescue = decision(game, RITA).choices[0]
    assert (type(rescue), rescue.origin) == (Transfer, "CYP")


def test_neither_side_can_be_foreseen_from_public_facts():
    assert len({decision(Game(hide=False), RITA, n) for n in range(10)}) == 10
    assert len({decision(Game(), ANN, n) for n in range(20)}) > 8


@pytest.mark.parametrize(
    ("maker", "offer", "answer"),
    [
        (RITA, "offer Ann 1 capital for 2 blue", Accept),
        (RITA, "offer Ann 1 capital for 9 red", Decline),
        (ANN, "offer 5 red for 1 capital", Accept),
        (ANN, "offer 1 green for 1 capital", Decline),
        (ANN, "offer 10 red for 2 capital", Decline),  # only one lies in Russia
    ],
)
def test_an_offer_is_answered_by_its_worth(maker, offer, answer):
    game = Game().turn(rita="add yellow").play(maker, offer)
    assert decision(game, ANN if maker == RITA else RITA) == answer(1)


def test_the_rat_does_not_sell_a_hunter_the_game():
    game = Game().leave_the_rat().turn(rita="add yellow").play(ANN, "offer 10 red for 1 capital")
    assert decision(game, RITA) == Decline(1)


def test_a_hunter_looks_to_the_islands_when_fires_on_the_mainland_find_nothing():
    game = Game()
    before = odds_of(game.view(ANN), ANN, Dice(b""))
    game.turn(ann="red China", bob="red Mali", cy="red Germany")  # Switzerland's one capital burns
    after = odds_of(game.turn(ann="red Zambia").view(ANN), ANN, Dice(b""))
    assert after["CUB"] > before["CUB"]
    assert after["COL"] < before["COL"] / 2


@pytest.mark.parametrize("orders", ["sealed", "table"])
@pytest.mark.parametrize("person", [RITA, ANN])
def test_a_person_who_declines_everything_gets_offers_but_one_a_turn_at_most(person, orders):
    options, offers = referee.settle(4, RatOptions(rat=RITA, orders=orders)), Counter()
    for seed in "abc":
        match = Match(RULESET, options, seed, [""] * 4)

        def choose(position, seat, match=match):
            move = match.bot_move(position, seat)
            if seat == person and isinstance(move, Accept):
                return Decline(move.number)
            return PASS if seat == person != RITA and isinstance(move, Order) else move

        offers.update(
            (seed, entry.position.state.turn)
            for entry in play_out(match, choose)
            for news in entry.news
            if isinstance(news.fact, Offered) and news.is_for(person) and news.urgent
        )
    assert set(offers.values()) == {1}


@pytest.mark.slow
def test_bots_do_clearly_better_than_random_players_on_either_side():
    between_bots = rat_wins(6, 100)
    assert rat_wins(6, 100, random=["rat"]) + 20 <= between_bots
    assert rat_wins(6, 100, random=["hunters"]) - 20 >= between_bots


@pytest.mark.slow
@pytest.mark.parametrize("seats", [4, 7, 12])
def test_the_rat_wins_30_to_60_percent_and_each_hunter_about_a_share(seats):
    rat, *hunters = rat_bots.wins(RULESET.bot, seats, 300)
    assert 0.3 <= rat / 300 <= 0.6
    share = sum(hunters) / len(hunters)
    assert share / 2 <= min(hunters) <= max(hunters) <= share * 1.5


@pytest.mark.slow
@pytest.mark.parametrize("trick", rat_bots.SIMPLE_RATS)
@pytest.mark.parametrize("seats", [4, 12])
def test_no_one_trick_wins_the_rat_more_than_half(trick, seats):
    assert rat_bots.wins(rat_bots.SIMPLE_RATS[trick], seats, 30)[rat_bots.RAT] <= 15
