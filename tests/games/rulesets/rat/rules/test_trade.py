import pytest

from games.rulesets.rat import RULESET
from games.rulesets.rat.rules.facts import OfferClosed, Offered, Passed, Traded
from games.rulesets.rat.rules.moves import Decline, Withdraw
from games.rulesets.rat.rules.tokens import Goods, Hand, Pile
from tests.games.rulesets.rat.playing import ANN, BOB, CY, RITA, Game


def market(yellows=2, **options):
    """Russia holds its first white and some yellows. Ann's offers are 1, 4, ...; Bob's 2, 5, ..."""
    game = Game(**options)
    hidden = {**game.state.hidden, "RUS": yellows} if yellows else game.state.hidden
    return game.arrange(board={"RUS": Pile(down=3)}, hidden=hidden, added=2, yellows_added=yellows)


def urgent_for(game):
    return [news.audience for news in game.news if news.urgent]


def test_rule_26_capital_from_russia_buys_coloured_tokens():
    game = market().play(RITA, "offer Ann 1 capital for 2 red 1 blue").play(ANN, "accept 1")
    assert game.state.hands[RITA] == Hand(blue=1, red=2)
    assert game.state.hands[ANN] == Hand(capital=1, blue=9, green=10, red=8)
    assert (game.pile("RUS"), game.state.hidden["RUS"]) == (Pile(down=2), 1)


@pytest.mark.parametrize(
    ("seat", "command"),
    [
        (RITA, "offer Ann 1 capital for 0 red"),
        (RITA, "offer 1 capital for 1 red"),
        (RITA, "offer Ann 1 red for 1 capital"),
        (ANN, "offer 1 red for 0 capital"),
        (ANN, "offer 1 red for 1 blue"),
        (ANN, "offer Bob 1 red for 1 capital"),
    ],
)
def test_rule_27_only_the_rats_capital_for_a_hunters_tokens_and_at_least_one_of_each(seat, command):
    assert market().refusal(seat, command) == "bad_terms"


def test_rule_27_a_trade_uses_no_order_and_prompts_the_other_side_at_once():
    game = market().play(ANN, "offer 2 red for 1 capital")
    assert (game.waiting.prompted, urgent_for(game)) == ((RITA,), [(RITA,)])
    game.play(RITA, "accept 1")
    assert (game.waiting.prompted, urgent_for(game)) == ((), [(ANN,)])
    assert game.waiting.due == (RITA, ANN, BOB, CY)


def test_rule_27_a_new_offer_replaces_the_old_whose_number_is_dead():
    game = market().play(RITA, "offer Ann 2 capital for 1 red")
    game.play(ANN, "offer 1 blue for 1 capital").play(RITA, "offer Ann 1 capital for 9 red")
    assert [terms.number for terms in game.state.offers] == [7]
    assert game.refusal(ANN, "accept 1") == "no_such_offer"


@pytest.mark.parametrize(("seat", "command"), [(RITA, "decline 1"), (ANN, "withdraw 1")])
def test_rule_27_an_offer_is_declined_by_its_reader_or_withdrawn_by_its_maker(seat, command):
    game = market().play(ANN, "offer 2 red for 1 capital")
    assert game.refusal(ANN, "accept 1") == game.refusal(ANN, "decline 1") == "own_offer"
    assert game.refusal(RITA, "withdraw 1") == "not_own_offer"
    game.play(seat, command)
    assert (game.state.offers, game.heard(BOB)) == ((), [])


def test_rule_27_nobody_else_sees_an_offer_or_can_tell_it_from_a_number():
    quiet, busy = market(), market().play(ANN, "offer 2 red for 1 capital")
    assert (busy.view(BOB), busy.heard(BOB)) == (quiet.view(BOB), [])
    assert busy.attempt(BOB, "accept 1") == quiet.attempt(BOB, "accept 1")
    for game in (quiet, busy):
        game.play(BOB, "offer 1 red for 1 capital")
    assert busy.heard(BOB, Offered) == quiet.heard(BOB, Offered)


def test_rule_27_offers_lapse_when_the_turn_is_resolved():
    game = market().play(ANN, "offer 2 red for 1 capital").turn()
    assert [fact.how for fact in game.heard(ANN, OfferClosed)] == ["lapsed"]
    assert game.refusal(RITA, "accept 1") == "no_such_offer"


def test_rule_28_both_sides_must_hold_what_they_give():
    assert market().refusal(ANN, "offer 11 red for 1 capital") == "too_few_tokens"
    assert market().refusal(RITA, "offer Ann 3 capital for 1 red") == "too_little_capital"
    game = market(orders="table").play(RITA, "offer Ann 1 capital for 10 red").play(RITA, "pass")
    assert game.play(ANN, "red Cuba").refusal(ANN, "accept 1") == "too_few_tokens"


def test_rule_28_nothing_is_sold_while_russia_is_sealed():
    game = market(orders="table").play(RITA, "pass").play(ANN, "green Russia")
    assert game.refusal(RITA, "offer Bob 1 capital for 1 red") == "sealed"


def test_rule_28_face_up_yellows_are_sold_first_and_everyone_sees_the_trade():
    game = market().arrange(board={"RUS": Pile(down=3, yellow=1)})
    game.play(ANN, "offer 1 green for 2 capital").play(RITA, "accept 1")
    assert (game.pile("RUS"), game.state.hidden["RUS"]) == (Pile(down=2), 1)
    assert game.heard(None) == [Traded(ANN, 2, Goods(green=1))]


def test_rule_28_a_hunters_offer_is_checked_against_public_facts_only():
    game = market(yellows=0)
    assert game.refusal(ANN, "offer 1 red for 4 capital") == "too_little_capital"
    game.play(ANN, "offer 1 red for 3 capital")
    assert game.refusal(RITA, "accept 1") == "too_little_capital"


def test_rule_28_the_rat_cannot_promise_the_same_capital_twice():
    game = market().play(RITA, "offer Ann 2 capital for 1 red")
    assert game.refusal(RITA, "offer Bob 1 capital for 1 red") == "too_little_capital"
    assert game.refusal(RITA, "offer Ann 2 capital for 5 red") is None
    game.play(BOB, "offer 9 red for 1 capital")
    assert game.refusal(RITA, "accept 2") == "too_little_capital"


@pytest.mark.parametrize(
    ("rats", "anns", "left"),
    [
        ("add white", "pass", 0),
        ("move Russia Cuba white", "pass", 0),
        ("pass", "blue Russia", 0),
        ("pass", "red Finland", 0),
        ("move Cyprus Cuba", "red Chile", 1),
    ],
)
def test_rule_28_at_a_table_offers_lapse_when_an_order_touches_russia(rats, anns, left):
    game = market(orders="table").play(CY, "offer 1 red for 1 capital")
    assert len(game.play(RITA, rats).play(ANN, anns).state.offers) == left


def test_rule_28_a_choice_fails_if_its_token_was_traded_away():
    game = market().play(ANN, "red Cyprus").play(ANN, "offer 10 red for 1 capital")
    assert Passed(ANN) in game.play(RITA, "accept 1").turn().heard(None)


def test_a_seat_that_changes_hands_closes_its_offers():
    game = market().play(RITA, "offer Ann 1 capital for 1 red")
    game.play(BOB, "offer 1 red for 1 capital")
    assert RULESET.parting(game.view(RITA)) == [Withdraw(1), Decline(2)]
