"""Where letters go on a site with no relay: to the mailbox page, if it has one."""

from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from notifications.models import LocalLetter

KEPT_FOR = timedelta(days=30)


class MailboxBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        if settings.TURNPOST_LOCAL_MAILBOX:
            # A letter that is sent again after a crash has the same Message-ID, and shows once.
            letters = [_letter(message) for message in email_messages]
            LocalLetter.objects.bulk_create(letters, ignore_conflicts=True)
        return len(email_messages)


def prune() -> None:
    LocalLetter.objects.filter(arrived_at__lt=timezone.now() - KEPT_FOR).delete()


def _letter(message: EmailMessage) -> LocalLetter:
    mime = message.message()
    return LocalLetter(
        message_id=mime["Message-ID"],
        recipient=message.to[0],
        kind=mime.get("X-Turnpost-Kind", ""),
        subject=str(message.subject),
        raw=mime.as_bytes(),
    )
