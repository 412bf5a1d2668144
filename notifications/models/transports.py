"""What the ways in and out have to remember."""

from django.db import models
from django.utils import timezone

from notifications.models.delivery import new_uid


class LocalLetter(models.Model):
    """A letter that went to the mailbox page, since the site has no relay."""

    message_id = models.CharField(max_length=300, unique=True)
    recipient = models.CharField(max_length=254)
    kind = models.CharField(max_length=24)
    subject = models.CharField(max_length=300)
    raw = models.BinaryField()
    arrived_at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)
    is_answered = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"local letter #{self.pk}"


class PolledMailbox(models.Model):
    """How far an IMAP account has been read."""

    account = models.CharField(max_length=600, unique=True)  # user and host
    set_up_at = models.DateTimeField()  # older mail is none of our business
    folders = models.JSONField(default=dict)  # name: [UIDVALIDITY, the last UID read]
    read_until = models.DateTimeField(null=True, blank=True)  # when the last good poll began
    failing_since = models.DateTimeField(null=True, blank=True)
    wake_at = models.DateTimeField(default=timezone.now)  # when the sweep next nudges a poller
    held_until = models.DateTimeField(null=True, blank=True)  # by the poller at work

    def __str__(self) -> str:
        return self.account


class MailCheck(models.Model):
    """A running `turnpost mail check`. Whichever process gets its reply reports here."""

    class Outcome(models.TextChoices):
        ANSWERED = "answered"
        TAG_STRIPPED = "tag_stripped"
        FAILED_DMARC = "failed_dmarc"
        BOUNCED = "bounced"

    uid = models.CharField(max_length=32, unique=True, default=new_uid, editable=False)
    outcome = models.CharField(max_length=16, choices=Outcome, blank=True)

    def __str__(self) -> str:
        return f"mail check #{self.pk}"
