import msgspec
import pytest

from games.engine import codec
from games.engine.dice import Dice
from games.rulesets.rat import RULESET, adviser
from games.rulesets.rat.rules import referee
from games.rulesets.rat.rules.countries import COUNTRIES
from games.rulesets.rat.rules.facts import Hid
from games.rulesets.rat.rules.moves import PASS, Hide
from games.rulesets.rat.rules.state import RatOptions
from games.rulesets.rat.rules.tokens import Hand, Pile
from tests.games.rulesets.rat.playing import ANN, HIDEOUTS, RITA, Game


def test_rule_1_four_to_twelve_play():
    accepted = [n for n in range(20) if isinstance(referee.settle(n, RatOptions()), RatOptions)]
    assert accepted == [4, 5, 6, 7, 8, 9, 10, 11, 12]


def test_rule_1_the_host_names_the_rat_and_everyone_knows():
    assert Game(hide=False, rat=2).view(None).sides == ("hunters", "hunters", "rat", "hunters")
    assert referee.settle(4, RatOptions(rat=4)).code == "no_such_seat"


def test_rule_1_the_lot_can_make_anyone_the_rat():
    drawn = {referee.start(4, RatOptions(), Dice(b"", n)).state.rat for n in range(40)}
    assert drawn == {0, 1, 2, 3}


def test_rule_2_only_the_193_member_states_are_in_play():
    game = Game()
    assert sum(game.pile(country).size for country in COUNTRIES) == 193
    assert Game(hide=False).refusal(RITA, Hide(("GRL",))) == "unknown_country"


def test_rule_2_a_raid_follows_land_borders_and_not_overseas_ones():
    game = Game().turn(ann="red Spain", bob="red Poland")
    assert game.pile("MAR") == Pile(down=1)
    assert game.pile("RUS") == Pile(green=1)  # by Kaliningrad


def test_rule_3_twenty_yellows_lie_among_tokens_that_look_alike():
    game = Game()
    assert game.view(RITA).hidden == dict.fromkeys(HIDEOUTS, 1)
    assert {game.view(ANN).pile(country) for country in COUNTRIES} == {Pile(down=1)}


def test_rule_4_what_is_not_named_is_drawn_by_lot_and_told_to_the_rat_alone():
    game = Game(hide=False).play(RITA, "hide Cyprus, Malta")
    (hid,) = game.heard(RITA, Hid)
    assert len(set(hid.countries)) == 20
    assert {"CYP", "MLT"} < set(hid.countries) == set(game.state.hidden)
    assert game.heard(ANN, Hid) == []


def test_rule_4_the_lot_reaches_every_country_but_russia():
    games = (Game(hide=False, seed=bytes([n])).play(RITA, "hide random") for n in range(120))
    assert {c for game in games for c in game.state.hidden} == set(COUNTRIES) - {"RUS"}


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("hide Cyprus, Russia", "not_russia"),
        ("hide Cyprus, Malta, CYP", "named_twice"),
        (f"hide Cuba {' '.join(HIDEOUTS)}", "too_many_countries"),
        ("pass", "hide_first"),
    ],
)
def test_rule_4_a_bad_set_up_is_refused(move, code):
    assert Game(hide=False).refusal(RITA, move) == code


def test_rule_4_the_rat_hides_once_and_the_only_example_is_random():
    game = Game(hide=False)
    assert game.waiting.decisions.keys() == {RITA}
    assert [action.example for action in adviser.actions(game.view(RITA))] == [Hide()]
    assert Game().refusal(RITA, "hide random") == "already_hidden"


def test_rule_5_hunters_have_ten_of_each_colour_and_the_rat_none():
    assert Game().state.hands == (Hand(), *[Hand(blue=10, green=10, red=10)] * 3)


def test_rule_31_turns_run_from_5_to_100_and_the_default_is_stored():
    for turns in (4, 101):
        with pytest.raises(msgspec.ValidationError):
            codec.load_options(RULESET, {"turns": turns})
    assert referee.settle(4, codec.load_options(RULESET, {"turns": 100})).turns == 100
    defaults = [referee.settle(seats, RatOptions()).turns for seats in range(4, 13)]
    assert defaults == sorted(defaults, reverse=True)
    assert 5 <= defaults[-1] < defaults[0] <= 100


def test_out_of_time_the_rat_hides_at_random_and_an_order_is_a_pass():
    assert adviser.default(Game(hide=False).view(RITA)) == Hide()
    assert adviser.default(Game().view(ANN)) == PASS
