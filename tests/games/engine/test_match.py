"""The known answers were worked out with openssl, by the recipe in docs/fair-play.md."""

import pytest

from games.engine.match import NOT_ASKED, BrokenLog, Match, commitment
from games.engine.simulation import play_out


@pytest.fixture
def match(highcard, rules):
    return Match(highcard, rules.Settings(), "seed", ["удача", ""])


def test_the_commitment_is_the_sha256_of_the_seed():
    assert commitment("seed") == "19b25856e1c150ca834cffc8b59b23adbd0ec0389e58eb22b3b64768098d002b"


def test_the_deal_follows_from_the_seed_and_the_luck(match):
    assert match.start().position.state.hands == ((4, 15, 17), (1, 12, 16))


def test_each_digest_follows_from_the_one_before(match, rules):
    first = match.start().position
    second = match.play(first, 0, rules.Lay(17)).position
    assert first.digest == "a4c9ab9ee41424c213a68ce4cb752049dc3bd2061e26ee5bb45a2b0e97596fd5"
    assert second.digest == "470f2fd9cfdc21e0cfbb4d5550acc596c009a6023fd8a69a66211a452d8776b0"


def test_a_bot_has_dice_of_its_own(match):
    position = match.start().position
    assert match.bot_dice(position, 1).below(2**64) == 0xFEF81F14D4C8B67F
    assert match.bot_dice(position, 0).below(2**64) != 0xFEF81F14D4C8B67F


def test_one_players_luck_changes_the_deal(match):
    other = Match(match.ruleset, match.options, "seed", ["удача", "!"])
    assert other.start().position.state.hands != match.start().position.state.hands


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_with_no_decision_cannot_move(match, rules, seat):
    assert match.play(match.start().position, seat, rules.Lay(1)) == NOT_ASKED


def test_replay_gives_the_same_entries(match):
    entries = list(play_out(match, match.bot_move))
    assert list(match.replay((entry.seat, entry.move) for entry in entries[1:])) == entries


def test_replay_names_the_event_that_the_rules_refuse(match, rules):
    with pytest.raises(BrokenLog, match="event 3: the rules refuse it: You do not hold the 17"):
        list(match.replay([(0, rules.Lay(17)), (1, rules.Lay(17))]))


def test_a_turn_cannot_be_resolved_early(match):
    with pytest.raises(BrokenLog, match="event 2: the turn is not ready"):
        match.resolve(match.start().position)
