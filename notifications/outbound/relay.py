"""The conversation with the mail relay, and what its refusals mean."""

import re
import smtplib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from ssl import SSLCertVerificationError

from anymail.exceptions import AnymailError, AnymailRecipientsRefused
from django.conf import settings
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend

from notifications.inbound.reading.reports import names_a_dead_address
from notifications.outbound.outbox import Failure, Undeliverable

_QUOTA_OR_POLICY = re.compile(r"\b4\.7\.|quota|limit|too many|polic|block|spam", re.IGNORECASE)


class DeadAddress(Undeliverable):
    """The relay has refused the recipient for good."""


@contextmanager
def connected() -> Iterator[Callable[[mail.EmailMessage], None]]:
    """Gives a function that sends. Each letter has a connection, so none inherits a fault."""
    backend = mail.get_connection()
    try:
        backend.open()
        yield partial(_send, backend)
    except smtplib.SMTPRecipientsRefused as refusal:
        reply = _reply(*next(iter(refusal.recipients.values())))
        if reply.startswith("5") and names_a_dead_address(reply):
            raise DeadAddress(reply) from refusal
        raise _failure(reply) from refusal
    except smtplib.SMTPResponseException as refusal:
        raise _failure(_reply(refusal.smtp_code, refusal.smtp_error)) from refusal
    except AnymailRecipientsRefused as refusal:
        raise DeadAddress(str(refusal)) from refusal
    except AnymailError as error:
        is_our_fault = 400 <= (error.status_code or 0) < 500
        raise Failure(f"The provider failed: {error}", needs_operator=is_our_fault) from error
    except OSError as error:
        set_up_wrongly = isinstance(error, smtplib.SMTPNotSupportedError | SSLCertVerificationError)
        raise Failure(
            f"No way through the relay: {error!r}", needs_operator=set_up_wrongly
        ) from error
    finally:
        # A letter that was taken is sent, however the goodbye goes.
        with suppress(OSError):
            backend.close()


def _send(backend: BaseEmailBackend, message: mail.EmailMessage) -> None:
    try:
        backend.send_messages([message])
    except smtplib.SMTPSenderRefused as refusal:
        if refusal.smtp_code < 500:
            raise
        # Some providers take only the mailbox's own address. A bounce still quotes the Message-ID.
        message.from_email = settings.TURNPOST_MAIL_ADDRESS
        backend.send_messages([message])


def _reply(code: int, text: bytes | str) -> str:
    return f"{code} {text.decode(errors='replace') if isinstance(text, bytes) else text}"


def _failure(reply: str) -> Failure:
    lasting = reply.startswith("5") or bool(_QUOTA_OR_POLICY.search(reply))
    return Failure(f"The relay refused: {reply}", needs_operator=lasting)
