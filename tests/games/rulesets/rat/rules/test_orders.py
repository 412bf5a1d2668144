import pytest

from games.rulesets.rat.rules.facts import Added, Claimed, Moved, Passed, Peeked, Raided
from games.rulesets.rat.rules.tokens import Ashes, Hand, Pile
from tests.games.rulesets.rat.playing import ANN, BOB, CY, RITA, Game


def at_the_table(*orders):
    """The first orders of turn 1: the Rat's, Ann's and so on."""
    game = Game(orders="table")
    for seat, order in enumerate(orders):
        game.play(seat, order)
    return game


def with_piles(hidden=None, **piles):
    game = Game()
    return game.arrange(board=piles, hidden={**game.state.hidden, **(hidden or {})})


def test_rule_11_a_token_of_either_colour_goes_anywhere_but_russia():
    game = Game().turn(rita="move Cyprus Cuba").turn(rita="move Russia Malta")
    assert [game.pile(c).down for c in ("CYP", "CUB", "RUS", "MLT")] == [0, 2, 0, 2]
    assert [game.state.hidden.get(c) for c in ("CYP", "CUB", "MLT")] == [None, 1, 1]
    assert game.refusal(RITA, "move Peru Russia") == "not_russia"
    assert game.refusal(RITA, "move Peru Peru") == "same_country"
    assert game.refusal(RITA, "move Cyprus Peru") == "nothing_to_move"
    assert game.refusal(RITA, "move Peru Chile white") == "nothing_to_move"
    assert game.refusal(ANN, "move Peru Chile") == "rat_only"


def test_rule_11_the_colour_is_needed_where_both_lie():
    game = Game().turn(rita="move Cyprus Cuba")
    assert game.refusal(RITA, "move Cuba Nauru") == "which_colour"
    assert game.turn(rita="move Cuba Nauru white").state.hidden["CUB"] == 1


@pytest.mark.parametrize(("ending", "left"), [("", Pile(yellow=1)), ("up", Pile(down=1))])
def test_rule_11_a_face_down_token_goes_unless_the_order_ends_in_up(ending, left):
    game = with_piles(CYP=Pile(down=1, yellow=1)).turn(rita=f"move Cyprus Cuba yellow {ending}")
    assert game.pile("CYP") == left


def test_rule_11_up_never_moves_a_face_down_token():
    assert Game().refusal(RITA, "move Cyprus Cuba up") == "nothing_to_move"


def test_rule_12_everyone_sees_the_route_and_only_the_rat_the_colour():
    game = Game().turn(rita="move Cyprus Cuba")
    assert game.heard(ANN, Moved | Peeked) == [Moved("CYP", "CUB", None, "down")]
    assert game.heard(RITA, Peeked) == [Peeked("yellow")]


def test_rule_12_a_face_up_token_arrives_face_down():
    game = Game().turn(ann="blue Cyprus").turn(rita="move Cyprus Cuba")
    assert (game.pile("CUB"), game.state.hidden["CUB"]) == (Pile(down=2), 1)


def test_rule_13_the_rat_adds_a_face_down_token_in_a_colour_that_only_he_knows():
    yellow, white = Game().turn(rita="add yellow"), Game().turn(rita="add white")
    assert yellow.pile("RUS") == Pile(down=2)
    assert (yellow.view(RITA).most, white.view(RITA).most) == (21, 20)
    assert (yellow.view(ANN), yellow.heard(ANN)) == (white.view(ANN), white.heard(ANN))
    assert Added() in yellow.heard(None)
    assert yellow.refusal(ANN, "add yellow") == "rat_only"


def test_rule_13_marks_in_russia_do_not_touch_an_added_token():
    game = with_piles(RUS=Pile(blue=1, green=1, red=1)).turn(rita="add yellow")
    assert game.pile("RUS") == Pile(down=1, blue=1, green=1, red=1)


def test_rule_14_the_rat_needs_a_token_to_give_a_hunters_order():
    assert Game().refusal(RITA, "green Cuba") == "no_token"
    assert Game().hold(RITA, green=1).turn(rita="green Cuba").pile("CUB") == Pile(green=1)


def test_rule_14_the_rats_raid_takes_a_yellow_which_still_counts_as_his():
    game = with_piles(CYP=Pile(down=9)).hold(RITA, red=1).turn(rita="red Cyprus")
    assert (game.held(RITA), game.view(RITA).most, game.pile("CYP").down) == (1, 20, 8)


def test_rule_14_with_two_in_hand_the_rat_raids_a_white_or_nothing_and_cannot_claim():
    game = with_piles(CYP=Pile(down=2), CUB=Pile(yellow=1)).hold(RITA, capital=1, blue=1, red=3)
    game.turn(rita="red Malta")
    assert game.refusal(RITA, "claim Cuba") == "hand_full"
    assert game.turn(rita="red Cyprus").heard(RITA, Peeked) == [Peeked("white")]
    assert game.turn(rita="red Cyprus").heard(None, Raided)[0].haul == "nothing"
    assert game.held(RITA) == 2


def test_rule_15_a_blue_turns_up_every_token_but_only_at_the_end_of_the_turn():
    game = at_the_table("move Cuba Cyprus", "blue Cyprus")
    assert game.pile("CYP") == Pile(down=2, blue=1)
    assert game.turn().pile("CYP") == Pile(yellow=1, white=1, blue=1)


def test_rule_15_a_country_is_investigated_once_a_turn():
    game = at_the_table("pass", "blue Cyprus")
    assert game.refusal(BOB, "blue Cyprus") == "already_investigated"
    assert game.turn().refusal(ANN, "blue Cyprus") is None


def test_rule_16_anyone_claims_a_face_up_yellow_for_a_blue_that_reveals_nothing():
    game = with_piles(CUB=Pile(down=1, yellow=1, blue=1)).turn(bob="claim Cuba")
    assert game.state.hands[BOB] == Hand(capital=1, blue=9, green=10, red=10)
    assert game.pile("CUB") == Pile(down=1, blue=2)


def test_rule_16_a_claim_needs_a_blue():
    game = with_piles(CUB=Pile(yellow=1)).hold(BOB, red=1)
    assert game.refusal(BOB, "claim Cuba") == "no_token"


def test_rule_17_a_green_seals_at_once_and_burns_at_the_end_of_the_turn():
    game = at_the_table("pass", "green Cyprus")
    assert (game.view(None).sealed, game.pile("CYP")) == (("CYP",), Pile(down=1, green=1))
    game.turn()
    assert (game.view(None).sealed, game.state.burned) == ((), Ashes(yellow=1))


@pytest.mark.parametrize("order", ["blue RUS", "green RUS", "red RUS", "move RUS CUB", "add white"])
def test_rule_18_nothing_is_placed_in_a_sealed_country_and_nothing_leaves_it(order):
    game = Game().turn().hold(RITA, blue=1, green=1, red=1).turn(ann="green Russia", rita=order)
    assert Passed(RITA) in game.heard(None)


def test_rule_18_a_face_up_yellow_can_still_be_claimed_from_a_sealed_country():
    game = Game().turn(ann="blue Cyprus").turn(ann="green Cyprus", bob="claim Cyprus")
    assert (game.held(BOB), game.state.burned) == (1, Ashes(blue=2))


@pytest.mark.parametrize(
    ("pile", "haul", "left"),
    [
        (Pile(down=1, yellow=1, white=1), "yellow", Pile(down=1, white=1, red=1)),
        (Pile(down=1, white=1), "unseen", Pile(white=1, red=1)),
        (Pile(white=1), "white", Pile(red=1)),
        (Pile(), "nothing", Pile(red=1)),
    ],
)
def test_rule_19_a_raid_takes_a_face_up_yellow_then_a_face_down_token_then_a_white(
    pile, haul, left
):
    game = with_piles(CUB=pile).turn(ann="red Cuba")
    assert (game.heard(None, Raided), game.pile("CUB")) == ([Raided(ANN, "CUB", haul, ())], left)


def test_rule_19_a_face_down_token_is_taken_by_lot():
    games = (Game(seed=b"%d" % n).arrange(board={"CYP": Pile(down=4)}) for n in range(200))
    assert 30 <= sum(game.turn(ann="red Cyprus").held(ANN) for game in games) <= 70  # a quarter


def test_rule_19_only_the_raider_and_the_rat_learn_the_colour():
    game = Game().turn(ann="red Cyprus")
    told = [game.heard(seat, Peeked) for seat in (RITA, ANN, BOB, None)]
    assert told == [[Peeked("yellow")], [Peeked("yellow")], [], []]


def test_rule_19_no_raid_where_one_has_taken_the_last_token_this_turn():
    game = at_the_table("move Cuba Cyprus", "red Cyprus", "red Cyprus")
    assert game.refusal(CY, "red Cyprus") == "already_emptied"
    assert game.refusal(CY, "red Cuba") is None
    assert game.turn().refusal(ANN, "red Cyprus") is None


def test_rule_20_a_raid_burns_the_neighbours_with_greens_from_the_box():
    game = Game().turn(ann="red Chile")
    assert [game.pile(c) for c in ("ARG", "BOL", "PER")] == [Pile(green=1)] * 3
    assert (game.state.burned, game.state.hands[ANN].green) == (Ashes(yellow=1, white=2), 10)


def test_rule_20_a_blue_that_already_lies_there_makes_the_raid_quiet():
    game = Game().turn(ann="blue Chile", bob="red Chile")
    assert (game.held(BOB), game.pile("PER")) == (1, Pile(down=1))


def test_rule_20_a_neighbour_with_an_old_green_is_sealed_anew():
    game = Game().turn(ann="green Russia").turn(rita="add yellow").turn(ann="red Mongolia")
    assert (game.pile("RUS"), game.state.burned.yellow) == (Pile(green=2), 1)


@pytest.mark.parametrize(("origin", "ashes"), [("CYP", Ashes(yellow=1)), ("NRU", Ashes(white=1))])
def test_rule_21_a_token_moved_to_a_green_burns_whatever_else_lies_there(origin, ashes):
    marked = Pile(blue=1, green=1, red=1)
    game = with_piles(CUB=marked).turn(rita=f"move {origin} Cuba")
    assert (game.pile("CUB"), game.state.burned) == (marked, ashes)


def test_rule_22_a_yellow_moved_to_a_red_is_loose_and_free_for_a_hunter():
    game = with_piles(CUB=Pile(blue=1, red=1)).turn(rita="move Cyprus Cuba")
    assert game.pile("CUB") == Pile(yellow=1, loose=1, blue=1, red=1)
    game.hold(ANN, red=1).turn(ann="claim Cuba")
    assert (game.state.hands[ANN], game.pile("CUB")) == (
        Hand(capital=1, red=1),
        Pile(blue=1, red=1),
    )


def test_rule_22_the_rat_pays_for_a_loose_yellow_and_so_does_anyone_under_a_seal():
    loose = Pile(yellow=1, loose=1, red=1)
    assert with_piles(CUB=loose).refusal(RITA, "claim Cuba") == "no_token"
    game = with_piles(CUB=loose).turn(ann="green Cuba", bob="claim Cuba")
    assert game.heard(None, Claimed) == [Claimed(BOB, "CUB", free=False)]
    assert game.state.hands[BOB].blue == 9


def test_rule_22_a_loose_yellow_is_taken_first():
    game = with_piles(CUB=Pile(yellow=2, loose=1, red=1)).turn(ann="claim Cuba", bob="claim Cuba")
    assert [claim.free for claim in game.heard(None, Claimed)] == [True, False]


def test_rule_22_a_yellow_stops_being_loose_when_moved():
    game = with_piles(CUB=Pile(yellow=1, loose=1, red=1), NRU=Pile(blue=1))
    game.turn(rita="move Cuba Nauru")
    assert (game.pile("CUB"), game.pile("NRU")) == (Pile(red=1), Pile(yellow=1, blue=1))


def test_rule_23_a_token_moved_to_a_blue_lies_face_up_and_a_yellow_can_be_claimed():
    game = with_piles(CUB=Pile(blue=1)).turn(rita="move Nauru Cuba").turn(rita="move Cyprus Cuba")
    assert game.heard(None, Moved) == [Moved("CYP", "CUB", "yellow", "up")]
    assert game.turn(cy="claim Cuba").pile("CUB") == Pile(white=1, blue=2)
