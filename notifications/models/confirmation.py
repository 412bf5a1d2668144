from django.conf import settings
from django.db import models
from django.utils import timezone


class Confirmation(models.Model):
    """A request that waits to be confirmed from the address on file."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="confirmations"
    )
    action = models.CharField(max_length=40)
    data = models.JSONField(default=dict, blank=True)
    asked_at = models.DateTimeField(default=timezone.now, db_index=True)
    settled_at = models.DateTimeField(null=True, blank=True)

    # Made when the letter is written, so that a slow relay does not use up their short life.
    code_hash = models.CharField(max_length=64, blank=True, editable=False)
    link_hash = models.CharField(max_length=64, blank=True, editable=False, db_index=True)
    issued_at = models.DateTimeField(null=True, blank=True)
    tries = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.action} for player {self.player_id}"
