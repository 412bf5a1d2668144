import base64
import secrets
from urllib.parse import urlsplit

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game


def new_secret() -> str:
    return Webhook.SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


class Webhook(models.Model):
    """A URL that is notified about one player's games."""

    SECRET_PREFIX = "whsec_"
    URL_LENGTH = 500

    class Format(models.TextChoices):
        STANDARD = "standard", _("Signed JSON")
        DISCORD = "discord", "Discord"
        SLACK = "slack", "Slack"

    class Fault(models.TextChoices):
        UNKNOWN_HOST = "unknown_host", _("The host’s name cannot be found.")
        NOT_PUBLIC = "not_public", _("The address is not a public one.")
        UNREACHABLE = "unreachable", _("The connection fails, or the certificate is not valid.")
        TOO_SLOW = "too_slow", _("No answer comes in time.")
        STATUS = "status", _("The answer has the HTTP status %(status)s.")

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="webhooks")
    url = models.CharField(max_length=URL_LENGTH, editable=False)  # a secret, for Slack and Discord
    format = models.CharField(max_length=16, choices=Format, default=Format.STANDARD)
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    is_on = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    # The latest attempt
    tried_at = models.DateTimeField(null=True, blank=True)
    fault = models.CharField(max_length=16, choices=Fault, blank=True)
    status = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"webhook #{self.pk}"

    @property
    def is_shared(self) -> bool:
        """It lands in a channel that others read."""
        return self.format != self.Format.STANDARD

    @property
    def shown_url(self) -> str:
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc}/…"

    @property
    def error(self) -> str:
        return self.get_fault_display() % {"status": self.status}


class WebhookCursor(models.Model):
    """The last event of a game whose news is in the outbox for a webhook."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="cursors", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    seq = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["webhook", "game"], name="webhook_cursor")]

    def __str__(self) -> str:
        return f"webhook #{self.webhook_id} at event {self.seq} of game {self.game_id}"
