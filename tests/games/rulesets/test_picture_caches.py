"""What is drawn once and kept must never show one seat another's secret."""

import sys
from functools import lru_cache

import pytest

from games.engine import codec, registry
from games.engine.language import Voice
from games.engine.match import Match
from games.engine.simulation import play_out

READERS = [(0, "en"), (1, "en"), (2, "en"), (3, "ru"), (None, "en")]


def picture_caches():
    """Every bounded cache of the pictures, also one that is added later. The rest hold no game."""
    kind = type(lru_cache(print))
    modules = [module for name, module in sys.modules.items() if ".picture" in name]
    found = {each for module in modules for each in vars(module).values() if type(each) is kind}
    return [each for each in found if each.cache_info().maxsize]


@pytest.mark.parametrize("name", ["rat", "caliber45"])
def test_a_picture_is_the_same_whoever_was_drawn_for_before(name):
    ruleset = registry.named(name)
    options = ruleset.referee.settle(4, codec.load_options(ruleset, {}))
    readings = []
    for seed in ("one game", "another"):
        match = Match(ruleset, options, seed, [""] * 4)
        state = list(play_out(match, match.bot_move))[12].position.state
        for seat, language in READERS:
            readings.append((ruleset.views.view(state, seat), Voice(language, "ABCD", seat)))

    in_a_row = [ruleset.board.picture(*reading) for reading in readings]

    caches = picture_caches()
    assert any(cache.cache_info().hits for cache in caches)
    for reading, drawn in zip(readings, in_a_row, strict=True):
        for cache in caches:
            cache.cache_clear()
        assert ruleset.board.picture(*reading) == drawn
