from games.engine.dice import Dice
from games.rulesets.caliber45 import RULESET
from tests.games.rulesets.caliber45.saloon import (
    ANN,
    BOB,
    CID,
    DEE,
    Saloon,
    start,
)


def test_a_disguise_deals_every_secret_anew_and_changes_nothing_that_is_known():
    game = Saloon(*start(4).players).play("Ann rob", "Bob ride", "Cid ride")
    worlds = [RULESET.probe.disguise(game.state, BOB, Dice(b"mask", roll)) for roll in range(20)]
    secrets = {
        "hand": lambda state: state.players[ANN].hand,
        "cowboy": lambda state: state.players[DEE].cowboy,
        "answer": lambda state: state.players[CID].answer,
        "weapon pile": lambda state: state.weapons.cards[0],
        "cowboy pile": lambda state: state.cowboys.cards[0],
        "the card being robbed": lambda state: state.money[0],
    }
    assert [name for name, secret in secrets.items() if len(set(map(secret, worlds))) < 2] == []
    for world in worlds:
        assert RULESET.views.view(world, BOB) == game.view(BOB)
        assert RULESET.probe.census(world) == RULESET.probe.census(game.state)
