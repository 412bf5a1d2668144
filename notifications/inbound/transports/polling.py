"""Fetches replies from the server's own mailbox, and holds the clock until it has."""

import logging
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from email.parser import BytesHeaderParser
from email.utils import parseaddr

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily, Metric

from config.environment import ImapAccount
from games.models import Game
from games.services import downtime, jobs
from notifications.inbound import inbox
from notifications.inbound.reading import MAX_BYTES
from notifications.inbound.receiving import TryLater, is_ours, receive
from notifications.inbound.transports import diagnosis, imap
from notifications.models import PolledMailbox

logger = logging.getLogger(__name__)

# Renewed at each message, so it lapses soon after a crash.
CLAIM = timedelta(seconds=60)
# A shorter outage only holds the time-outs back. A longer one also moves the deadlines.
OUTAGE = timedelta(minutes=5)
# How old a message may be that shows up anew: moved by hand, or in a folder that was rebuilt.
LOOK_BACK = timedelta(days=7)

# A mailbox is set up when a program first starts with it, a little before any sweep.
STARTED_AT = timezone.now().replace(microsecond=0)

# Does what a message needs, and says whether to remove it.
Taker = Callable[[imap.Session, imap.Entry], bool]


class Superseded(Exception):
    """The claim has lapsed, and another poller has taken over."""


def nudge_due() -> None:
    if settings.TURNPOST_IMAP and jobs.claim(_set_up(), "wake_at", 1):
        jobs.nudge("notifications.poll_mailbox")


def holds_deadline(game: Game) -> bool:
    """Whether a reply that came in time may be in the mailbox, or be fetched and not handled."""
    if not settings.TURNPOST_IMAP:
        return False
    read = _row().filter(read_until__gt=game.deadline).first()
    return not read or inbox.waiting().filter(game=game, received_at__lte=read.read_until).exists()


def collect() -> Iterator[Metric]:
    for state in _row():
        age = timezone.now() - (state.read_until or state.set_up_at)
        yield GaugeMetricFamily(
            "turnpost_mailbox_age_seconds", "Since the mailbox was last read.", age.total_seconds()
        )


def poll() -> None:
    """Read what is new, if there is a mailbox and no other poller is at it."""
    account, began = settings.TURNPOST_IMAP, timezone.now()
    if account is None:
        return
    free = _set_up().filter(Q(held_until=None) | Q(held_until__lte=began))
    if not free.update(held_until=began + CLAIM):
        return
    state = _row().get()
    try:
        _read_mailbox(state, account)
    except Superseded:
        logger.warning("A poll of the mailbox stalled, and another has taken over")
    except (*imap.ERRORS, TryLater) as error:
        if state.failing_since is None:
            cause = diagnosis.of_mailbox(error, account)
            logger.error("No replies and no time-outs for now. %s", cause)
        _release(state, failing_since=state.failing_since or began)
    else:
        _finish(state, began)


def _read_mailbox(state: PolledMailbox, account: ImapAccount) -> None:
    with imap.connected(account) as session:
        for folder in ["INBOX", *session.folders(imap.JUNK)]:
            _read_folder(state, session, folder, _take_reply)
        for folder in session.folders(imap.SENT):
            _read_folder(state, session, folder, _is_our_letter)


def _read_folder(state: PolledMailbox, session: imap.Session, folder: str, take: Taker) -> None:
    validity = session.open(folder)
    known_validity, last_uid = state.folders.get(folder, (validity, 0))
    oldest = max(state.set_up_at, (state.read_until or state.set_up_at) - LOOK_BACK)
    # The server searches by whole days, in a time zone of its own.
    since = oldest.date() - timedelta(days=1)
    for entry in session.entries(last_uid if known_validity == validity else 0, since):
        if entry.arrived_at >= state.set_up_at and take(session, entry):
            try:
                session.remove(entry)
            except imap.Refused as refusal:
                logger.warning("A message with secrets stays in %s: %s", folder, refusal)
        state.folders[folder] = (validity, entry.uid)
        _save_progress(state)


def _take_reply(session: imap.Session, entry: imap.Entry) -> bool:
    too_big = entry.size > MAX_BYTES
    raw = session.fetch(entry, headers_only=too_big)
    try:
        return receive(raw, arrived_at=entry.arrived_at, too_big=too_big).has_token
    except TryLater:
        raise
    except Exception:
        # Otherwise one message would keep out all later ones, and stop every game's clock.
        logger.exception("Could not take message %d, which stays in the mailbox", entry.uid)
        return False


def _is_our_letter(session: imap.Session, entry: imap.Entry) -> bool:
    headers = BytesHeaderParser().parsebytes(session.fetch(entry, headers_only=True))
    return "X-Turnpost-Kind" in headers and is_ours(parseaddr(str(headers["From"]))[1])


@transaction.atomic
def _finish(state: PolledMailbox, began: datetime) -> None:
    if not _release(state, read_until=began, failing_since=None) or not state.failing_since:
        return
    lost = began - state.failing_since
    moved = downtime.give_back(state.failing_since, began) if lost > OUTAGE else 0
    logger.warning("The mailbox was down for %d s; %d deadlines moved", lost.total_seconds(), moved)


def _save_progress(state: PolledMailbox) -> None:
    until = timezone.now() + CLAIM
    if not _still_ours(state).update(folders=state.folders, held_until=until):
        raise Superseded
    state.held_until = until


def _release(state: PolledMailbox, **fields: datetime | None) -> bool:
    wake_at = timezone.now() + timedelta(seconds=settings.TURNPOST_IMAP_SECONDS)
    return bool(_still_ours(state).update(held_until=None, wake_at=wake_at, **fields))


def _still_ours(state: PolledMailbox) -> QuerySet[PolledMailbox]:
    return _row().filter(held_until=state.held_until)


def _set_up() -> QuerySet[PolledMailbox]:
    account = str(settings.TURNPOST_IMAP)
    PolledMailbox.objects.get_or_create(account=account, defaults={"set_up_at": STARTED_AT})
    return _row()


def _row() -> QuerySet[PolledMailbox]:
    return PolledMailbox.objects.filter(account=str(settings.TURNPOST_IMAP))
