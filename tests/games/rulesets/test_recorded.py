"""Whole games, recorded by tools/record_games.py.

A failure here means that the change would break a game that is being played. Keep the old
behaviour, or make the change a new version of the ruleset.
"""

import json
from pathlib import Path
from typing import get_args

import pytest

from games.engine import codec, registry
from games.engine.verify import read_export, verify

RECORDINGS = sorted((Path(__file__).parent / "recorded").glob("*.json"))


@pytest.mark.parametrize("path", RECORDINGS, ids=lambda path: path.stem)
def test_a_recorded_game_replays_to_the_same_news_and_state(path):
    recorded = json.loads(path.read_bytes())
    verified = verify(read_export(path.read_bytes()))
    assert verified.finished
    for event, entry in zip(recorded["events"], verified.entries, strict=True):
        assert codec.load_news(verified.ruleset, event["news"]) == list(entry.news), event["seq"]
    snapshot = codec.load_state(verified.ruleset, json.dumps(recorded["state"]).encode())
    assert snapshot == verified.entries[-1].position.state


@pytest.mark.parametrize("ruleset", registry.installed(), ids=lambda r: f"{r.name}-{r.version}")
def test_every_kind_of_move_is_in_some_recording(ruleset):
    paths = [
        path for path in RECORDINGS if path.stem.startswith(f"{ruleset.name}-{ruleset.version}-")
    ]
    events = [event for path in paths for event in read_export(path.read_bytes()).events]
    recorded = {type(codec.load_move(ruleset, event.move)) for event in events if event.move}
    assert recorded == set(get_args(ruleset.types.move) or [ruleset.types.move])
