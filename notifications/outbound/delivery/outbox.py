"""The outbox. All that we send is a row here first, so nothing is lost and nothing made twice."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.services.core import changes
from games.services.jobs import workers
from notifications.models import Delivery

logger = logging.getLogger(__name__)

DELIVERIES_PER_SWEEP = 200
RENEW_CLAIM_EVERY = workers.CLAIM / 3
LONGEST_BACK_OFF = timedelta(minutes=10)
KEPT_FOR = timedelta(days=30)

Status = Delivery.Status


class Unneeded(Exception):
    """There is no longer any reason to send it."""


class Undeliverable(Exception):
    """It will never arrive."""


class Failure(Exception):
    """An attempt that failed for a known cause. It is made again later."""

    def __init__(
        self, cause: str, *, needs_operator: bool = False, least_wait: timedelta = timedelta()
    ) -> None:
        super().__init__(cause)
        self.needs_operator, self.least_wait = needs_operator, least_wait


class Postponed(Exception):
    """It must wait, and that counts as no attempt."""

    def __init__(self, cause: str, wait: timedelta, *, needs_operator: bool = False) -> None:
        super().__init__(cause)
        self.wait, self.needs_operator = wait, needs_operator


@dataclass(frozen=True, kw_only=True)
class Channel:
    # Each channel's task has its own queue and threads, so one that hangs holds up no other.
    task: str
    # Called outside any transaction. It returns if it has sent, or raises one of the above.
    send: Callable[[Delivery], None]
    most_attempts: int
    longest_back_off: timedelta = LONGEST_BACK_OFF
    # Called in the transaction that stores a delivery's last status, which it already has.
    close: Callable[[Delivery], None] = lambda _delivery: None


channels: dict[str, Channel] = {}


def post(deliveries: Iterable[Delivery]) -> None:
    """Store those whose key is new. They go once the transaction commits and they are due."""
    new = list(deliveries)
    now = timezone.now()
    for delivery in new:
        delivery.wake_at = max(delivery.due_at, now + changes.WORKER_GRACE)
    Delivery.objects.bulk_create(new, ignore_conflicts=True)
    stored = Delivery.objects.filter(uid__in=[each.uid for each in new if each.due_at <= now])
    _enqueue(stored.order_by("pk").values_list("channel", "pk"))


def retry(deliveries: QuerySet[Delivery]) -> int:
    """Give those that failed a new start. Returns how many there were."""
    now = timezone.now()
    return deliveries.filter(status=Status.FAILED).update(
        status=Status.WAITING, attempts=0, due_at=now, wake_at=now, closed_at=None
    )


def wake(deliveries: QuerySet[Delivery]) -> int:
    """End the wait of those that are held up. Returns how many there were."""
    return _hold(deliveries.filter(status=Status.WAITING).exclude(error=""), timedelta())


def give_up(waiting: QuerySet[Delivery], cause: str) -> None:
    """Fail them untried, so that `retry` can take them up."""
    waiting.update(status=Status.FAILED, error=cause, wake_at=None, closed_at=timezone.now())


def end_postponement(delivery: Delivery) -> None:
    """End the wait of one that was postponed, unless it has been tried or a worker has it."""
    untried = Delivery.objects.filter(pk=delivery.pk, status=Status.WAITING, attempts=0)
    if _hold(untried, timedelta()):
        _enqueue([(delivery.channel, delivery.pk)])


def enqueue_due() -> None:
    for channel in channels:
        due = workers.claim(
            Delivery.objects.filter(channel=channel), "wake_at", DELIVERIES_PER_SWEEP
        )
        _enqueue((channel, delivery_id) for delivery_id in due)


def send(delivery_id: int) -> None:
    """Make one attempt, unless the delivery is not due or another worker has it."""
    delivery = _claim(delivery_id)
    if delivery is None:
        return
    try:
        with _claim_kept(delivery):
            channels[delivery.channel].send(delivery)
    except Unneeded as cause:
        _close(delivery, Status.DROPPED, str(cause))
    except Undeliverable as cause:
        _close(delivery, Status.FAILED, str(cause))
    except Postponed as cause:
        fields = {"attempts": delivery.attempts - 1, "needs_operator": cause.needs_operator}
        _put_off(delivery, cause.wait, str(cause), **fields)
    except Failure as failure:
        level = logging.ERROR if failure.needs_operator else logging.WARNING
        logger.log(level, "Could not send %s: %s", delivery, failure)
        _back_off(delivery, failure)
    except Exception as error:
        logger.exception("Could not send %s", delivery)
        _back_off(delivery, Failure(type(error).__name__, needs_operator=True))
    else:
        _close(delivery, Status.SENT)


def prune() -> None:
    old = Delivery.objects.filter(closed_at__lt=timezone.now() - KEPT_FOR)
    # Their keys keep a game from inviting a silent address a second time.
    old.exclude(player__confirmed_at=None, game__isnull=False, game__ended_at=None).delete()


def _enqueue(deliveries: Iterable[tuple[str, int]]) -> None:
    # A task for each, so that one that hangs holds up no other.
    for channel, delivery_id in deliveries:
        workers.enqueue(channels[channel].task, delivery_id)


def _claim(delivery_id: int) -> Delivery | None:
    row = Delivery.objects.filter(pk=delivery_id, status=Status.WAITING)
    if _hold(row.filter(due_at__lte=timezone.now()), workers.CLAIM, attempts=F("attempts") + 1):
        return row.select_related("player").first()
    return None


@contextmanager
def _claim_kept(delivery: Delivery) -> Iterator[None]:
    """A claim is short so that it lapses soon after a crash. A slow send keeps renewing it."""
    done = threading.Event()

    def renew() -> None:
        while not done.wait(RENEW_CLAIM_EVERY.total_seconds()):
            with suppress(DatabaseError):
                _hold(_still_ours(delivery), workers.CLAIM)
            connection.close()

    renewer = threading.Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        done.set()
        renewer.join()


def _back_off(delivery: Delivery, failure: Failure) -> None:
    channel = channels[delivery.channel]
    if delivery.attempts >= channel.most_attempts:
        logger.error("Gave up on %s after %d attempts", delivery, delivery.attempts)
        _close(delivery, Status.FAILED, str(failure))
    else:
        seconds = min(2**delivery.attempts, channel.longest_back_off.total_seconds())
        wait = max(timedelta(seconds=seconds), failure.least_wait)
        _put_off(delivery, wait, str(failure), needs_operator=failure.needs_operator)


def _put_off(delivery: Delivery, wait: timedelta, cause: str, **fields: Any) -> None:
    _hold(_still_ours(delivery), wait, error=_one_line(cause), **fields)


@transaction.atomic
def _close(delivery: Delivery, status: Status, cause: str = "") -> None:
    delivery.status = status
    channels[delivery.channel].close(delivery)
    Delivery.objects.filter(pk=delivery.pk).update(
        status=status,
        error=_one_line(cause),
        needs_operator=False,
        wake_at=None,
        closed_at=timezone.now(),
    )


def _hold(rows: QuerySet[Delivery], span: timedelta, **fields: Any) -> int:
    until = timezone.now() + span
    return rows.update(due_at=until, wake_at=until, **fields)


def _still_ours(delivery: Delivery) -> QuerySet[Delivery]:
    """The row, unless its claim has lapsed and another worker has taken it."""
    return Delivery.objects.filter(
        pk=delivery.pk, status=Status.WAITING, attempts=delivery.attempts
    )


def _one_line(cause: str) -> str:
    return " ".join(cause.replace("\0", " ").split())[:300]
