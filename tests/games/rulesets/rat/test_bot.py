import pytest

from games.engine.dice import Dice
from games.engine.simulation import Plan, simulate
from games.rulesets.rat import RULESET, referee
from games.rulesets.rat.moves import Accept, Claim, Decline, Transfer
from games.rulesets.rat.state import RatOptions
from tests.games.rulesets.rat.playing import ANN, RITA, Game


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


@pytest.mark.slow
def test_bots_do_clearly_better_than_random_players_on_either_side():
    between_bots = rat_wins(6, 100)
    assert rat_wins(6, 100, random=["rat"]) + 20 <= between_bots
    assert rat_wins(6, 100, random=["hunters"]) - 20 >= between_bots


@pytest.mark.slow
@pytest.mark.parametrize("seats", RULESET.seats)
def test_rule_31_with_the_default_turns_the_rat_wins_30_to_60_percent(seats):
    assert 0.3 <= rat_wins(seats, 200) / 200 <= 0.6
