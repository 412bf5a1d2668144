import pytest

from games.models import Player
from games.services.clock import deadlines as game_clock
from games.services.core import cues
from games.services.core.changes import changing


class Heard(list):
    """What the listeners were told, as (kind, player's name, detail), with letters sent at once."""

    letters_go_out = True

    def __call__(self, table, new):
        for cue in new:
            self.append((cue.kind, Player.objects.get(pk=cue.player_id).name, cue.detail))
            if cue.kind == cues.Kind.TURN and self.letters_go_out:
                game_clock.letter_sent(table, cue.seat_id, cue.decision)

    def of(self, kind):
        return [(name, detail) if detail else name for each, name, detail in self if each == kind]

    def send_late(self, game_id):
        with changing(game_id) as table:
            for seat in table.seats:
                game_clock.letter_sent(table, seat.pk, seat.owed)


@pytest.fixture
def heard(clock, monkeypatch):
    """Stands in for the notifications app, which the games app knows nothing of."""
    listener = Heard()
    monkeypatch.setattr(cues, "listeners", [listener])
    return listener
