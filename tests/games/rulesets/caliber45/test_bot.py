import pytest

from games.engine.dice import Dice
from games.engine.match import Match
from games.engine.simulation import play_out, random_move
from games.rulesets.caliber45 import RULESET
from games.rulesets.caliber45.rules import moves
from games.rulesets.caliber45.rules.state import Options
from tests.games.rulesets.caliber45.saloon import (
    ANN,
    BOB,
    CID,
    Saloon,
    player,
)


def choices(game, seat=ANN):
    view = game.view(seat)
    return [RULESET.bot(view, Dice(b"bot", roll)) for roll in range(40)]


def winners(match, choose):
    *_, last = play_out(match, choose, max_moves=5000)
    return last.position.state.winners


@pytest.mark.parametrize("seats", [2, 5])
def test_bots_finish_a_game_with_no_patience_rule(seats):
    match = Match(RULESET, Options(patience=0), "seed", [""] * seats)
    assert winners(match, match.bot_move)


def test_the_bot_beats_a_random_player():
    def bot_wins(seed):
        match = Match(RULESET, Options(), str(seed), ["", ""])

        def choose(at, seat):
            return match.bot_move(at, seat) if seat == ANN else random_move(match, at, seat)

        return winners(match, choose) == (ANN,)

    assert sum(map(bot_wins, range(25))) >= 20


def test_the_bot_leads_with_a_strong_hand_and_arms_with_a_weak_one():
    strong = choices(Saloon(player("2 3 3 3 3 mustang"), player()))
    assert sum(isinstance(move, moves.Rob) for move in strong) > 25
    assert set(choices(Saloon(player("1 cactus"), player()))) == {moves.Discard("cactus")}


def test_the_bot_cannot_be_foreseen():
    assert len(set(choices(Saloon(player(idle=5), player())))) > 10
    challenged = Saloon(player(), player("2 cactus")).play("Ann rob")
    assert set(choices(challenged, BOB)) == {moves.Ride(), moves.Stay()}


def test_the_bot_rides_with_a_teammate_more_readily_than_with_a_rival():
    game = Saloon(player(), player("1"), player("1")).play("Ann rob")
    assert choices(game, CID).count(moves.Ride()) > choices(game, BOB).count(moves.Ride())


def test_the_bot_outguns_a_weaker_cowboy_with_no_bullet_to_spare():
    game = Saloon(player("1 2 3 3", cowboy=5), player(cowboy=2)).all_ride()
    assert {sum(move.bullets) for move in choices(game)} == {3}


def test_the_bot_leaves_the_loot_to_a_teammate_who_wins_with_it():
    game = Saloon(player(), player("cactus"), player(purse=900_000)).all_ride()
    assert set(choices(game)) == {moves.Flee()}
