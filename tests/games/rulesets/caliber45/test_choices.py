from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.values import Refusal
from games.rulesets.caliber45 import RULESET
from games.rulesets.caliber45.choices import legal_moves
from games.rulesets.caliber45.rules import moves
from games.rulesets.caliber45.rules.cards import DECKS
from tests.games.rulesets.caliber45.saloon import (
    ANN,
    BOB,
    Saloon,
    player,
)

ORDERS = {order.name: order.answer for order in RULESET.standing_orders}


def facing(situation, ann):
    """A game that waits for Ann. A "shot" has strength 4; other situations name a money card."""
    if situation == "arming":
        return Saloon(ann, player())
    if situation in ("challenge", "shot"):
        game = Saloon(ann, player(cowboy=4), actor=BOB).play("Bob rob")
        return game.play("Ann ride", "Bob shoot 2 2") if situation == "shot" else game
    return Saloon(ann, player(), money=situation.replace("shootout", "stagecoach")).all_ride()


def written(game, move):
    return move and RULESET.commands.write(move, game.voice())


@pytest.mark.parametrize(
    ("situation", "ann", "command"),
    [
        ("arming", player("1 cactus coyote", bail=1), "bail"),
        ("arming", player("1 cactus coyote"), "discard cactus"),
        ("arming", player("1 coyote"), "coyote"),
        ("arming", player("coyote"), "draw"),
        ("arming", player(), "draw"),
        ("arming", player(bail=1, idle=5), "rob"),
        ("challenge", player(), "stay"),
        ("sheriff", player(purse=50_000), "pay"),
        ("sheriff", player(), "mustang"),
        ("sheriff", player("3"), "die"),
        ("indians-3", player(), "fire 1 2"),
        ("indians-3", player("2 mustang"), "mustang"),
        ("gold-train", player("2 mustang"), "die"),
        ("shot", player(cowboy=4), "fire 1 1 2"),
        ("shot", player(cowboy=3), "mustang"),
        ("shootout", player(), "flee"),
    ],
)
def test_out_of_time_the_move_that_loses_least_is_played(situation, ann, command):
    game = facing(situation, ann)
    assert written(game, RULESET.adviser.default(game.view(ANN))) == command


@pytest.mark.parametrize(
    ("order", "situation", "ann", "command"),
    [
        ("arm", "arming", player(bail=1), "bail"),
        ("arm", "arming", player("1 2"), "draw"),
        ("arm", "arming", player(), None),
        ("arm", "arming", player("coyote " + "mustang " * 5), None),
        ("arm", "arming", player("cactus", idle=5), None),
        ("arm", "challenge", player("cactus"), None),
        ("stay", "challenge", player(bail=1), "stay"),
        ("stay", "challenge", player("mustang"), "stay"),
        ("stay", "challenge", player("1"), None),
        ("stay", "arming", player(bail=1), None),
        ("forced", "gold-train", player("2 mustang"), "die"),
        ("forced", "shot", player("3 3", cowboy=3), "die"),
        ("forced", "shootout", player("mustang"), "flee"),
        ("forced", "shootout", player("1"), None),
        ("forced", "sheriff", player("mustang"), None),
        ("forced", "arming", player(idle=5), None),
    ],
)
def test_a_standing_order_plays_only_its_own_routine(order, situation, ann, command):
    game = facing(situation, ann)
    assert written(game, ORDERS[order](game.view(ANN))) == command


SITUATIONS = ("arming", "challenge", "sheriff", "indians-3", "fort-knox", "shootout", "shot")
GAMES = [facing(each, player("1 2 2 3 coyote mustang", 4, bail=1)) for each in SITUATIONS]


@pytest.mark.parametrize("game", GAMES, ids=SITUATIONS)
def test_every_choice_in_every_form_makes_a_legal_move(game):
    view = game.view(ANN)
    for action in RULESET.adviser.actions(view):
        form = RULESET.adviser.form(view, action.name, game.voice(ANN, "ru"))
        for picks in product(*(argument.choices for argument in form.arguments)):
            chosen = {a.name: [pick.value] for a, pick in zip(form.arguments, picks, strict=True)}
            assert not isinstance(game.attempt(ANN, form.fill(chosen)), Refusal)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_no_label_or_help_of_a_form_reads_as_a_command(language):
    rich = [facing(each, player(cowboy=4, purse=50_000)) for each in ("sheriff", "shot")]
    voice = GAMES[0].voice(ANN, language)
    forms = {
        action.name: RULESET.adviser.form(view, action.name, voice)
        for view in (game.view(ANN) for game in GAMES + rich)
        for action in RULESET.adviser.actions(view)
    }
    texts = [text for form in forms.values() for text in (form.label, form.help)]
    assert len(forms) == 13
    assert [text for text in texts if RULESET.commands.parse(text, voice)] == []


numbers = st.integers(-1, 4) | st.integers()
volleys = st.lists(numbers, max_size=8).map(tuple)
any_move = st.one_of(
    st.builds(moves.Discard, st.sampled_from(list(DECKS.weapons))),
    st.builds(moves.Coyote, numbers),
    st.builds(moves.Rob, numbers),
    st.builds(moves.Fire, volleys.filter(bool)),
    st.builds(moves.Shoot, volleys, numbers),
    st.sampled_from([moves.Bail(), moves.Draw(), moves.Ride(), moves.Pay(), moves.Flee()]),
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(any_move)
def test_any_well_typed_move_is_refused_in_words_or_played_with_no_card_lost(move):
    for game in GAMES:
        outcome, voice = game.attempt(ANN, move), game.voice(ANN, "ru")
        assert RULESET.commands.write(move, voice)
        if isinstance(outcome, Refusal):
            assert outcome.explain(voice)
            assert all(move not in legal for legal in legal_moves(game.view(ANN)).values())
        else:
            assert RULESET.probe.census(outcome.state) == RULESET.probe.census(game.state)
