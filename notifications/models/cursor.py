from django.conf import settings
from django.db import models

from games.models import Game


class Cursor(models.Model):
    """How much of a game one reader's letters have told. A substitute has a cursor of their own."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    seq = models.PositiveIntegerField(default=0)
    notice = models.PositiveBigIntegerField(default=0)
    talk = models.PositiveBigIntegerField(default=0)
    note = models.PositiveBigIntegerField(default=0)  # moved by turn letters alone
    revision = models.PositiveIntegerField(default=0)  # of the game, when it was last told in full
    had_a_turn = models.BooleanField(default=False)
    explained = models.JSONField(default=list)  # the names of the actions that a letter explained
    letters = models.PositiveIntegerField(default=0)  # so that two writers cannot both move it

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="cursor_reader")]

    def __str__(self) -> str:
        return f"player {self.player_id} at event {self.seq} of game {self.game_id}"
