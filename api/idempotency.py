"""Idempotency-Key: a request that is sent again acts once, and gets its first answer again."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

import msgspec
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from api.models import StoredAnswer
from games.errors import Declined, Invalid, Refused

HEADER = "Idempotency-Key"
KEY = re.compile(r"[ -~]{1,255}")
LIFE = timedelta(days=1)


@dataclass(frozen=True)
class Attempt:
    """A request with a key. Its scope names the caller and the route."""

    scope: str
    key: str
    body: object

    def sign(self, purpose: str, *, with_body: bool = True) -> bytes:
        parts = [self.scope, self.key, self.body if with_body else None]
        message = msgspec.json.encode(parts, order="sorted")
        return salted_hmac(f"api.idempotency.{purpose}", message, algorithm="sha256").digest()


def once(attempt: Attempt, act: Callable[[], bytes]) -> bytes:
    """The answer is stored in the transaction of the act. A refusal leaves the key free."""
    if not KEY.fullmatch(attempt.key):
        raise Invalid(HEADER, _("Use 1 to 255 printable ASCII characters."))
    record = StoredAnswer(
        key=attempt.sign("key", with_body=False).hex(), request_digest=attempt.sign("request").hex()
    )
    earlier = StoredAnswer.objects.filter(key=record.key)
    if (stored := earlier.first()) is None:
        try:
            return _act_and_store(attempt, act, record)
        except (Declined, IntegrityError):
            # A twin may have committed meanwhile, taking the key or making this move stale.
            if (stored := earlier.first()) is None:
                raise
    if stored.request_digest != record.request_digest:
        message = _("This Idempotency-Key was used with another body. Nothing was done.")
        raise Refused("idempotency_key_reused", message)
    return _masked(attempt, bytes(stored.sealed))


def prune() -> None:
    StoredAnswer.objects.filter(created_at__lt=timezone.now() - LIFE).delete()


def _act_and_store(attempt: Attempt, act: Callable[[], bytes], record: StoredAnswer) -> bytes:
    with transaction.atomic():
        try:
            answer = act()
        except Declined as declined:
            # Services undo their own work. What they keep, like the count of wrong codes, must
            # be committed, or a key would buy any number of guesses.
            refusal = declined
        else:
            record.sealed = _masked(attempt, answer)
            record.save(force_insert=True)
            return answer
    raise refusal


def _masked(attempt: Attempt, data: bytes) -> bytes:
    """Seals or unseals an answer, which may hold a new token, with a pad made from the request."""
    pad = hashlib.shake_256(attempt.sign("pad")).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(pad)).to_bytes(len(data))
