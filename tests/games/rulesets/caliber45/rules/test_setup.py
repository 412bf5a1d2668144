from collections import Counter

import msgspec
import pytest

from games.engine import codec
from games.engine.language import Voice
from games.rulesets.caliber45 import RULESET
from games.rulesets.caliber45.rules.cards import COWBOY_DECK, MONEY, MONEY_DECK, WEAPON_DECK
from games.rulesets.caliber45.rules.state import Options, Pile
from tests.games.rulesets.caliber45.saloon import (
    ANN,
    CID,
    Saloon,
    hand,
    player,
    start,
)


def test_the_decks_hold_the_listed_cards():
    assert (len(WEAPON_DECK), len(MONEY_DECK), len(COWBOY_DECK)) == (62, 34, 12)
    assert Counter(WEAPON_DECK) == {
        "1": 14,
        "2": 14,
        "3": 10,
        "mustang": 8,
        "cactus": 11,
        "coyote": 5,
    }
    assert Counter(COWBOY_DECK) == {2: 3, 3: 4, 4: 3, 5: 2}
    assert Counter((MONEY[c].kind, MONEY[c].loot, MONEY[c].bullets) for c in MONEY_DECK) == {
        ("loot", 100_000, 0): 8,
        ("loot", 200_000, 2): 7,
        ("loot", 300_000, 3): 6,
        ("loot", 500_000, 5): 3,
        ("sheriff", 0, 0): 4,
        ("indians", 0, 2): 2,
        ("indians", 0, 3): 1,
        ("indians", 0, 4): 1,
        ("dynamite", 0, 0): 2,
    }


@pytest.mark.parametrize(
    ("seats", "sizes"),
    [
        (2, [1, 1]),
        (3, [1, 1, 1]),
        (4, [2, 2]),
        (5, [1, 2, 2]),
        (6, [3, 3]),
        (7, [2, 2, 3]),
        (8, [2, 3, 3]),
    ],
)
def test_rule_1_teams_by_lot_are_as_equal_as_can_be(seats, sizes):
    assert sorted(Counter(start(seats).table.sides).values()) == sizes


def test_rule_1_teammates_and_the_first_player_are_drawn_by_lot():
    states = [start(4, seed) for seed in range(30)]
    partners = {state.table.sides.index(state.table.sides[0], 1) for state in states}
    assert partners == {1, 2, 3}
    assert {state.actor for state in states} == {0, 1, 2, 3}


def test_rule_1_places_go_to_named_teams_in_rotation_largest_first():
    table = start(6, teams=((0,), (1, 2, 3), (4, 5))).table
    assert table.after(3) == (1, 4, 0, 2, 5, 3)
    assert table.sides == ("stars", *["horseshoes"] * 3, *["diamonds"] * 2)


@pytest.mark.parametrize(
    ("teams", "code"),
    [
        ((), "team_sizes"),
        (((0, 1, 2, 3, 4),), "team_sizes"),
        (((0, 1, 2, 3), (4,)), "team_sizes"),
        (((0, 1), (2,), (3,), (4,)), "team_sizes"),
        (((0, 1, 2), (3, 4), ()), "team_sizes"),
        (((0, 1), (2, 3)), "team_members"),
        (((0, 1, 2), (2, 3, 4)), "team_members"),
        (((0, 1, 2), (3, -1)), "team_members"),
    ],
)
def test_rule_1_impossible_teams_are_refused(teams, code):
    assert RULESET.referee.settle(5, Options(teams)).code == code


@pytest.mark.parametrize(
    ("seats", "teams", "warned"),
    [(4, None, False), (3, None, False), (5, None, True), (4, ((0,), (1, 2, 3)), True)],
)
def test_rule_1_the_invitation_warns_of_unequal_teams(seats, teams, warned):
    lines = RULESET.words.introduce(seats, Options(teams), Voice("en"))
    assert any("wins much less often" in line for line in lines) == warned


def test_rule_2_everyone_starts_with_six_cards_a_cowboy_and_no_money():
    state = start(8)
    assert {(len(p.hand), p.purse, p.bail, p.seen) for p in state.players} == {(6, 0, 0, False)}
    assert (len(state.weapons.cards), len(state.cowboys.cards), state.tokens) == (14, 4, 15)


def test_rule_2_hands_and_cowboys_are_secret_from_teammates_too():
    game = Saloon(player("1 2", 5), player(), player("3", 4, bail=2, purse=100_000), player())
    me, _, teammate, _ = game.view(ANN).players
    assert (me.hand, me.cowboy) == (("1", "2"), 5)
    assert (teammate.hand, teammate.cowboy) == (None, None)
    assert (teammate.cards, teammate.bail, teammate.purse) == (1, 2, 100_000)
    assert RULESET.views.open_view(game.state).players[CID].hand == ("3",)


def test_rule_3_a_used_money_card_is_put_aside():
    view = Saloon().play("Ann rob 1", "Bob stay").view(None)
    assert [place.number for place in view.places] == list(range(2, 35))
    assert {place.card for place in view.places} == {None}
    assert view.used == ("stagecoach",)


def test_rule_3_all_money_cards_are_laid_out_again_after_the_last():
    game = Saloon(used=MONEY_DECK[1:])
    game.state = msgspec.structs.replace(game.state, money=(None,) * 33 + ("stagecoach",))
    game.play("Ann rob", "Bob stay")
    assert Counter(game.state.money) == Counter(MONEY_DECK)
    assert game.state.money != MONEY_DECK
    assert game.state.used == ()


def test_rule_4_discards_are_seen_by_all():
    assert Saloon().play("Ann discard 3").view(None).weapon_discards == ("3",)


def test_rule_4_an_empty_weapon_pile_is_made_anew_from_the_discards():
    game = Saloon(player("1 1 1"), player(), weapons=Pile(("3",), ("cactus",) * 5))
    game.play("Ann draw")
    assert game[ANN].hand == hand("1 1 1 3 cactus cactus")
    assert game.state.weapons == Pile(("cactus",) * 3, ())


def test_rule_4_an_empty_cowboy_pile_is_made_anew_from_the_discards():
    game = Saloon(player(cowboy=3), player(), money="dynamite", cowboys=Pile((), (5, 5)))
    game.play("Ann rob", "Bob stay")
    assert sorted((game[ANN].cowboy, *game.state.cowboys.cards)) == [3, 5, 5]
    assert game.state.cowboys.discards == ()


@pytest.mark.parametrize("target", [299_999, 2_000_001])
def test_rule_26_the_target_is_from_300_thousand_to_two_million(target):
    assert codec.load_options(RULESET, {}) == Options(None, 1_000_000, 5)
    with pytest.raises(msgspec.ValidationError, match="target"):
        codec.load_options(RULESET, {"target": target})
