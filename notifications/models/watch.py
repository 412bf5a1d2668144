from django.conf import settings
from django.db import models

from games.models import Game


class Watch(models.Model):
    """A spectator who follows a public game by mail. It ends with the game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    turn = models.PositiveIntegerField()  # the next letter goes when this turn has ended
    told_seq = models.PositiveIntegerField()  # the last event in a letter
    checked_seq = models.PositiveIntegerField()  # the last event that the sweep has seen

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="watch_reader")]

    def __str__(self) -> str:
        return f"player {self.player_id} watching game {self.game_id}"
