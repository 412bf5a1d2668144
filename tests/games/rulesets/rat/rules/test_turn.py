import pytest

from games.rulesets.rat.rules.facts import Burned, Find, Passed, Revealed, Thwarted
from games.rulesets.rat.rules.moves import (
    Accept,
    Claim,
    Hide,
    Investigate,
    Offer,
    Order,
    Pass,
    Press,
    Raid,
    Transfer,
    Withdraw,
)
from games.rulesets.rat.rules.tokens import Ashes, Goods, Hand, Pile
from tests.games.rulesets.rat.playing import ANN, BOB, CY, RITA, Game, voice


def test_rule_6_one_choice_of_an_order_is_carried_out_and_the_turn_moves_on():
    game = Game().turn(ann="blue Cuba else blue Nauru")
    assert game.state.hands[ANN] == Hand(blue=9, green=10, red=10)
    assert game.pile("NRU") == Pile(down=1)
    assert game.waiting.decisions == dict.fromkeys(range(4), "turn-2")


def test_rule_6_a_player_with_no_tokens_can_still_pass():
    assert Game().hold(ANN).refusal(ANN, "pass") is None


def test_rule_7_the_rat_leads_first_and_the_lead_moves_one_seat_a_turn():
    game = Game(hide=False, rat=BOB).play(BOB, "hide random")
    rounds = [[fact.seat for fact in game.turn().heard(None, Passed)] for _ in range(3)]
    assert rounds == [[2, 3, 0, 1], [3, 0, 1, 2], [0, 1, 2, 3]]


def test_rule_8_who_answers_first_gains_nothing():
    game = Game().play(BOB, "red Cyprus").play(ANN, "red Cyprus").turn()
    assert (game.held(ANN), game.held(BOB)) == (1, 0)


def test_rule_8_an_order_can_be_replaced_until_the_turn_is_resolved():
    game = Game().play(ANN, "green Cyprus")
    for seat in (RITA, BOB, CY):
        assert not game.waiting.ready
        game.play(seat, "pass")
    assert game.waiting.ready
    game.play(ANN, "green Malta").turn()
    assert (game.pile("CYP"), game.pile("MLT")) == (Pile(down=1), Pile(green=1))


def test_rule_8_the_first_choice_still_possible_is_carried_out():
    game = Game().turn(ann="green Cuba", bob="blue Cuba else red Cuba else red Malta")
    assert game.state.hands[BOB] == Hand(blue=10, green=10, red=9, unseen=1)
    assert game.heard(BOB, Thwarted) == [Thwarted((Investigate("CUB"), Raid("CUB")))]


def test_rule_8_a_void_order_costs_nothing_and_looks_like_a_pass_to_others():
    void = Game().turn(ann="green Cuba", bob="red Cuba else blue Cuba")
    passed = Game().turn(ann="green Cuba", bob="pass")
    assert void.state == passed.state
    for other in (RITA, ANN, CY, None):
        assert void.heard(other) == passed.heard(other)
    assert void.heard(BOB) != passed.heard(BOB)


def test_rule_8_others_never_learn_which_choice_was_used():
    second = Game().turn(ann="green Cuba", bob="red Cuba else red Malta else blue Peru")
    first = Game().turn(ann="green Cuba", bob="red Malta")
    for other in (RITA, ANN, None):
        assert (second.heard(other), second.view(other)) == (first.heard(other), first.view(other))


def test_rule_9_at_a_table_orders_come_one_at_a_time_and_act_at_once():
    game = Game(orders="table")
    assert game.refusal(ANN, "red Cyprus") == "out_of_turn"
    game.play(RITA, "pass").play(ANN, "red Cyprus")
    assert game.held(ANN) == 1
    assert game.waiting.due == (BOB,)
    assert game.refusal(ANN, "pass") == "already_ordered"


def test_rule_9_the_same_orders_do_the_same_in_both_modes():
    orders = {"rita": "move Malta Cuba", "ann": "blue Cuba", "bob": "red Chile", "cy": "green Fiji"}
    sealed, table = Game().turn(**orders), Game(orders="table").turn(**orders)
    assert table.arrange(mode="sealed").state == sealed.state


def test_rule_10_every_choice_must_be_possible_when_given():
    assert Game().refusal(ANN, "red Cuba else claim Cyprus") == "nothing_to_claim"
    assert Game().hold(ANN, red=1).refusal(ANN, "red Cuba else green Peru") == "no_token"


@pytest.mark.parametrize("command", ["claim {}", "move {} Peru yellow", "move {} Peru white"])
def test_rule_10_a_refusal_is_the_same_over_a_yellow_and_a_white(command):
    game = Game()
    over_yellow, over_white = (game.refusal(ANN, command.format(c)) for c in ("Cyprus", "Cuba"))
    assert over_yellow == over_white is not None


HUGE = 10**30


@pytest.mark.parametrize("orders", ["sealed", "table"])
@pytest.mark.parametrize("seat", [RITA, ANN])
@pytest.mark.parametrize(
    "move",
    [
        Order(()),
        Order((Pass(),) * 4),
        *(Order((Pass(), kind("??"))) for kind in (Investigate, Press, Raid, Claim)),
        Order((Transfer("", "CYP"),)),
        Order((Transfer("CYP", "cyp{0}"),)),
        Hide(("CYP",)),
        Offer(Goods(), Goods()),
        Offer(Goods(red=HUGE), Goods(capital=1)),
        Offer(Goods(red=1), Goods(capital=HUGE)),
        Offer(Goods(red=2, blue=-1), Goods(capital=1)),
        Offer(Goods(red=1), Goods(capital=-1)),
        Offer(Goods(capital=1, red=1, blue=-1), Goods(red=1), ANN),
        *(Offer(Goods(capital=1), Goods(red=1), to) for to in (-1, 4, HUGE, None, RITA)),
        Accept(-1),
        Withdraw(HUGE),
    ],
)
def test_any_well_typed_nonsense_is_refused_in_words(orders, seat, move):
    game = Game(orders=orders).turn(rita="add yellow")
    if seat == RITA:
        for hunter in (ANN, BOB, CY):
            game.play(hunter, "pass")
    refusal = game.attempt(seat, move)
    assert refusal.explain(voice("en")) != refusal.explain(voice("ru"))


def test_rule_24_investigated_countries_are_revealed_before_the_burns():
    game = Game().turn(ann="blue Cyprus", bob="green Cyprus", cy="blue Cuba")
    assert game.heard(None, Revealed | Burned) == [
        Revealed((Find("CYP", yellow=1), Find("CUB", white=1))),
        Burned((Find("CYP", yellow=1),)),
    ]


def test_rule_25_all_but_the_green_burns():
    game = Game().turn(rita="move Cuba Cyprus").turn(ann="red Nauru", bob="blue Cyprus")
    game.turn(ann="green Nauru", bob="green Cyprus")
    assert (game.pile("CYP"), game.pile("NRU")) == (Pile(green=1), Pile(green=1))
    assert game.state.burned == Ashes(yellow=1, white=1, blue=1, red=1)


def test_rule_25_an_old_green_neither_seals_nor_burns_what_is_placed():
    game = Game().turn(ann="green Russia").turn(rita="add yellow", ann="blue Russia").turn()
    assert game.pile("RUS") == Pile(yellow=1, blue=1, green=1)
