from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Game
from notifications.models.token import ReplyToken


class IncomingMail(models.Model):
    """One message that we have acknowledged. Its unique fingerprint makes it act only once."""

    fingerprint = models.CharField(max_length=64, unique=True, editable=False)
    sender = models.CharField(max_length=254, blank=True)
    # Whose mail it is: the sender's account, or for a bounce, the reader of the letter.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    # These two are set only if the token's own player sent it.
    token = models.ForeignKey(
        ReplyToken, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="+")
    content = models.BinaryField()  # as it was read; it holds secrets, and is emptied once handled
    text_digest = models.CharField(max_length=64, blank=True, editable=False)  # to know a repeat
    received_at = models.DateTimeField(default=timezone.now)
    written_at = models.DateTimeField(default=timezone.now)  # by the sender's clock

    wake_at = models.DateTimeField(null=True, blank=True)  # when the sweep next wakes a worker
    attempts = models.PositiveSmallIntegerField(default=0)  # those that crashed
    postponed_until = models.DateTimeField(null=True, blank=True)
    handled_at = models.DateTimeField(null=True, blank=True, db_index=True)
    refusal = models.CharField(max_length=40, blank=True)  # its code
    order_seq = models.PositiveIntegerField(null=True, blank=True)  # the event that it made

    class Meta:
        verbose_name_plural = "incoming mail"
        indexes = [
            models.Index(
                fields=["wake_at"], condition=Q(wake_at__isnull=False), name="incoming_wake"
            ),
            models.Index(fields=["game"], condition=Q(handled_at=None), name="incoming_waiting"),
        ]

    def __str__(self) -> str:
        return f"incoming mail #{self.pk}"


class PrunedMail(models.Model):
    """A deleted message's fingerprint. Its token still works, so a copy must be recognised."""

    fingerprint = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.fingerprint
