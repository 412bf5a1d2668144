"""The figures of docs/speech.md. Run with `-s` to see them."""

from pathlib import Path

import pytest

from tests.speech.scoring import score

HERE = Path(__file__).parent
FILES = {
    "shared": HERE.parents[2] / "shared" / "speech" / "replies.tsv",
    "tuning": HERE / "tuning.tsv",
    "unseen": HERE / "unseen.tsv",
}


@pytest.mark.parametrize(
    "name", ["shared", "unseen", pytest.param("tuning", marks=pytest.mark.slow)]
)
def test_most_moves_are_played_and_none_is_misplayed(clock, name):
    if not FILES[name].exists():
        pytest.skip("the shared replies are not beside this checkout")
    result = score(FILES[name])
    print(f"\n{name}: {result}")  # noqa: T201
    assert result.misplayed == []
    assert result.played >= 0.75 * result.moves
    assert result.after_yes >= 0.92 * result.moves
