from typing import Any, NoReturn

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.game import Game


class Event(models.Model):
    """One line of a game's log. The start and the resolutions have no seat and no move."""

    class Source(models.TextChoices):
        MAIL = "mail", _("mail")
        API = "api", _("API")
        WEB = "web", _("web page")
        BOT = "bot", _("bot")
        CLOCK = "clock", _("out of time")
        QUEUE = "queue", _("queued move")
        STANDING_ORDER = "auto", _("standing order")
        TABLE = "table", _("the table")

    game = models.ForeignKey(Game, models.PROTECT, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField(null=True)
    move = models.JSONField(null=True)
    news = models.JSONField()
    source = models.CharField(max_length=8, choices=Source)  # shown to the seat's player alone
    at = models.DateTimeField()
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="event_seq")]

    def __str__(self) -> str:
        return f"event {self.seq} of game {self.game_id}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("an event is never changed")
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("an event is never deleted")


class Checkpoint(models.Model):
    """The state after one event. It only shortens a replay, and may be deleted at any time."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="checkpoints", db_index=False)
    seq = models.PositiveIntegerField()
    state = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="checkpoint_seq")]

    def __str__(self) -> str:
        return f"checkpoint {self.seq} of game {self.game_id}"
