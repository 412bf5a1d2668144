from games.rulesets.rat.rules.facts import Won
from games.rulesets.rat.rules.tokens import Pile
from games.rulesets.rat.views import open_view
from tests.games.rulesets.rat.playing import ANN, BOB, CY, RITA, Game


def test_rule_29_as_much_as_the_rat_is_not_enough():
    game = Game().leave_the_rat("CYP", "MLT").turn(ann="red Cyprus")
    assert (game.held(ANN), game.view(RITA).most, game.state.winners) == (1, 1, ())


def test_rule_29_the_game_stops_at_the_order_that_puts_a_hunter_ahead():
    game = Game().leave_the_rat("CYP").turn(ann="red Cyprus", bob="green Cuba")
    assert game.heard(None, Won) == [Won((ANN,), "richer")]
    assert (game.waiting.over, game.pile("CUB")) == (True, Pile(down=1))


def test_rule_29_the_rat_counts_russia_and_his_hand():
    game = Game().leave_the_rat("CYP", "MLT").hold(RITA, red=1).turn(rita="red Malta")
    game.turn(rita="add yellow").turn(ann="red Cyprus")
    assert (game.view(RITA).most, game.state.winners) == (2, ())


def test_rule_29_after_the_burns_the_richest_wins_and_equals_share():
    game = Game().leave_the_rat("CYP", "MLT", "JPN", "FJI")
    game.turn(ann="red Cyprus", bob="red Malta").turn(ann="green Japan", cy="green Fiji")
    assert game.state.winners == (ANN, BOB)

    game = Game().leave_the_rat("CYP", "MLT", "JPN", "FJI", "TON")
    game.turn(ann="red Cyprus", bob="red Malta").turn(bob="red Tonga")
    assert game.turn(ann="green Japan", cy="green Fiji").state.winners == (BOB,)


def test_rule_29_a_trade_can_win():
    game = Game().leave_the_rat().turn(rita="add yellow")
    assert game.play(RITA, "offer Cy 1 capital for 1 red").play(CY, "accept 3").state.winners == (
        CY,
    )


def test_rule_30_the_rat_wins_at_the_end_of_the_last_turn():
    game = Game(turns=5).turn().turn().turn().turn()
    assert not game.waiting.over
    assert game.turn().heard(None, Won) == [Won((RITA,), "last_turn")]


def test_rule_30_the_last_turns_burns_can_still_win_for_a_hunter():
    game = Game(turns=5).leave_the_rat("CYP", "MLT").arrange(turn=5)
    assert game.turn(ann="red Cyprus", bob="green Malta").state.winners == (ANN,)


def test_rule_30_the_rat_wins_when_the_hunters_have_no_tokens_and_nothing_is_loose():
    game = Game().hold(RITA, red=1).hold(ANN, red=1).hold(BOB).hold(CY).turn()
    game.turn(ann="red Cuba", rita="move Cyprus Cuba")
    assert not game.waiting.over
    assert game.turn(bob="claim Cuba").heard(None, Won) == [Won((RITA,), "no_tokens")]


def test_each_hunter_has_bounds_from_what_they_have_seen():
    game = Game().turn(rita="add white", ann="red Cyprus", bob="green Malta", cy="blue Japan")
    bounds = [(game.view(seat).least, game.view(seat).most) for seat in (RITA, ANN, BOB, None)]
    assert bounds == [(18, 18), (1, 19), (1, 20), (1, 20)]
    assert game.hold(RITA, blue=1).turn(rita="claim Japan").view(BOB).least == 1


def test_everyone_sees_who_has_ordered_and_only_its_author_sees_the_order():
    game = Game().play(ANN, "red Cyprus")
    assert [game.view(seat).ordered for seat in (RITA, None)] == [(ANN,), (ANN,)]
    assert [any(game.view(seat).orders) for seat in (RITA, ANN, BOB, None)] == [
        False,
        True,
        False,
        False,
    ]
    assert open_view(game.state).orders == game.state.orders


def test_a_game_that_is_over_is_open_to_its_players_but_not_to_spectators():
    game = Game(turns=5).arrange(turn=5).turn(ann="red Cyprus")
    assert (len(game.view(BOB).hidden), game.view(BOB).held(ANN)) == (19, 1)
    assert all(game.view(BOB).orders)
    assert (game.view(None).hidden, game.view(None).held(ANN)) == ({}, 0)
