"""One message from a mail server's pipe. The exit status tells the server what to do with it."""

import logging
import os
from collections.abc import Sequence
from typing import BinaryIO

from django.conf import settings
from django.core.management import CommandError

from notifications.inbound.inbox.receiving import NotOurs, TooBig, TryLater, receive
from notifications.inbound.parsing import MAX_BYTES

logger = logging.getLogger(__name__)


def take(stream: BinaryIO, recipients: Sequence[str]) -> None:
    raw = stream.read(MAX_BYTES + 1)
    if not raw.strip():
        raise CommandError("There is no message on standard input.", returncode=os.EX_DATAERR)
    try:
        receive(raw, recipients)
    except TooBig:
        problem = f"The message is over {MAX_BYTES // 2**20} MB. Send it without attachments."
        raise CommandError(problem, returncode=os.EX_DATAERR) from None
    except NotOurs:
        problem = f"This server takes mail for {settings.TURNPOST_MAIL_ADDRESS} alone."
        raise CommandError(problem, returncode=os.EX_NOUSER) from None
    except Exception as error:
        # After any other status the server would bounce the message, for a fault of ours.
        if isinstance(error, TryLater | OSError):
            logger.error("The database cannot be used: %s", error.__cause__ or error)
        else:
            logger.exception("Could not take a message from the pipe")
        problem = "The message cannot be stored just now. Try again later."
        raise CommandError(problem, returncode=os.EX_TEMPFAIL) from error
