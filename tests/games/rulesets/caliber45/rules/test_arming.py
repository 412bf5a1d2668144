import pytest

from games.rulesets.caliber45 import RULESET
from games.rulesets.caliber45.rules.state import Pile
from tests.games.rulesets.caliber45.saloon import (
    ANN,
    BOB,
    Saloon,
    hand,
    player,
)


def arming(cards, **fields):
    """Ann is to move, and whatever she draws is a three."""
    return Saloon(player(cards, **fields), player(), player(), weapons=Pile(("3",) * 30))


@pytest.mark.parametrize("card", ["cactus", "mustang", "1"])
def test_rule_5_any_card_can_be_discarded(card):
    game = arming(f"2 2 2 2 2 {card}").play(f"Ann discard {card}")
    assert game[ANN].hand == hand("2 2 2 2 2 3")
    assert game.asked == ("arming", BOB)


def test_rule_5_a_coyote_or_a_card_not_held_cannot_be_discarded():
    assert arming("1 coyote").refusal("Ann discard coyote") == "coyote_stays"
    assert arming("1 coyote").refusal("Ann discard cactus") == "not_in_hand"


def test_rule_6_one_coyote_costs_the_smallest_bullet_card():
    game = arming("1 2 coyote coyote cactus cactus").play("Ann coyote")
    assert game[ANN].hand == hand("2 coyote cactus cactus 3 3")


def test_rule_6_a_larger_card_kills_only_one_coyote():
    game = arming("1 2 coyote coyote cactus cactus").play("Ann coyote 2")
    assert game[ANN].hand == hand("1 coyote cactus cactus 3 3")


@pytest.mark.parametrize(
    ("cards", "command"),
    [("1 2", "coyote"), ("coyote mustang", "coyote"), ("coyote 1", "coyote 2")],
)
def test_rule_6_it_takes_both_a_coyote_and_the_bullet_card(cards, command):
    assert arming(cards).refusal(f"Ann {command}") == "not_in_hand"


def test_rule_7_a_bail_token_comes_off_for_a_turn_and_no_money():
    game = arming("1", bail=3, purse=100_000).play("Ann bail")
    assert (game[ANN].bail, game[ANN].purse, game.state.tokens) == (2, 100_000, 13)
    assert game.asked == ("arming", BOB)
    assert arming("1").refusal("Ann bail") == "no_bail"


@pytest.mark.parametrize("command", ["discard 1", "coyote", "bail", "draw"])
def test_rule_8_every_preparation_fills_the_hand_to_six(command):
    assert len(arming("1 coyote", bail=1).play(f"Ann {command}")[ANN].hand) == 6


def test_rule_8_drawing_with_a_full_hand_is_a_pass():
    game = arming("1 1 1 2 2 2").play("Ann pass")
    assert game[ANN].hand == hand("1 1 1 2 2 2")
    assert game.told(BOB) == ["Ann passes."]


def test_rule_8_a_robbery_fills_no_hand():
    game = Saloon(player("2 3"), player("1"), money="mail-car")
    game.play("Ann rob", "Bob stay", "Ann fire")
    assert (game[ANN].hand, game[BOB].hand) == (("3",), ("1",))


def test_only_the_player_learns_what_was_drawn():
    game = arming("1 1 1 2").play("Ann draw")
    assert game.told(ANN) == ["Ann draws 2 cards.", "You get: bullets 3 + 3."]
    assert game.told(BOB) == ["Ann draws 2 cards."]


def test_rule_9_the_leader_shows_the_cowboy_and_picks_a_place_even_under_bail():
    view = arming("1", cowboy=4, bail=2).play("Ann rob 17").view(BOB)
    assert (view.stage, view.robbery.leader, view.robbery.place) == ("challenge", ANN, 17)
    assert view.players[ANN].cowboy == 4


def test_rule_9_with_no_place_named_the_lowest_is_robbed():
    game = Saloon().play("Ann rob", "Bob stay", "Bob rob")
    assert game.state.robbery.place == 2


@pytest.mark.parametrize("place", [0, 1, 35])
def test_rule_9_an_empty_place_is_refused_with_those_that_are_left(place):
    game = Saloon().play("Ann rob 1", "Bob stay")
    assert game.attempt(BOB, f"rob {place}").explain(game.voice()).endswith("left: 2–34.")


def test_rule_9a_a_player_out_of_patience_must_rob_and_is_warned_a_turn_ahead():
    game = Saloon(patience=2)
    prompts = []
    for _ in range(2):
        prompts.append(RULESET.words.prompt(game.view(ANN), game.voice()))
        game.play("Ann draw", "Bob draw")
    assert ["next turn you must lead" in prompt for prompt in prompts] == [False, True]
    assert game.refusal("Ann draw") == "must_rob"
    assert [action.name for action in RULESET.adviser.actions(game.view(ANN))] == ["rob"]


def test_rule_9a_leading_renews_patience_but_riding_does_not():
    game = Saloon(player(idle=5), player(idle=5)).all_ride().play("Ann flee")
    assert game.refusal("Bob draw") == "must_rob"
    assert game[ANN].idle == 0


def test_rule_9a_patience_0_never_runs_out():
    game = Saloon(player(idle=500), player(), patience=0).play("Ann draw")
    assert game.asked == ("arming", BOB)
