"""Every legal move can be picked on the web board, and nothing else."""

from collections import Counter

import pytest

from games.engine.language import Voice
from games.engine.match import Match
from games.engine.simulation import play_out
from games.rulesets.caliber45 import RULESET, views
from games.rulesets.caliber45.choices import legal_moves
from games.rulesets.caliber45.page import page
from games.rulesets.caliber45.rules import referee
from games.rulesets.caliber45.rules.state import Options

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")


@pytest.fixture(scope="module")
def boards():
    """Each view that was asked for a move in one long game, with its voice and its page."""
    match = Match(RULESET, referee.settle(len(NAMES), Options()), "page", [""] * len(NAMES))
    states = [entry.position.state for entry in play_out(match, match.bot_move)]
    asked = [views.view(state, seat) for state in states for seat in referee.waiting(state).due[:1]]
    voices = [Voice("ru" if n % 2 else "en", NAMES, view.seat) for n, view in enumerate(asked)]
    return [(view, voice, page(view, voice)) for view, voice in zip(asked, voices, strict=True)]


def test_the_buttons_hold_exactly_the_legal_moves(boards):
    for view, voice, board in boards:
        offered = {
            action: {RULESET.commands.parse(command, voice) for command in written.values()}
            for action, written in board["commands"].items()
        }
        assert offered == {action: set(legal) for action, legal in legal_moves(view).items()}
    assert {"coyote", "fire", "shoot"} <= {a for *_, board in boards for a in board["commands"]}


def test_each_command_is_found_by_cards_that_can_be_picked_together(boards):
    for view, _voice, board in boards:
        pickable = board["pickable"]
        hand = Counter(card for card in view.hand if card in pickable.cards)
        for control in board["controls"]:
            for picks in map(str.split, control.commands if "card" in control.reads else ()):
                if "target" in control.reads:
                    assert int(picks.pop()) in pickable.targets
                assert Counter(picks) <= hand
                assert picks == sorted(picks, key=view.hand.index)
                assert pickable.several or len(picks) == 1


def test_the_cards_that_come_picked_are_enough_to_fire(boards):
    for _view, _voice, board in boards:
        if "fire" in board["commands"]:
            picked = " ".join(card["kind"] for card in board["hand"]["cards"] if card["suggested"])
            assert picked == next(iter(board["commands"]["fire"]))
