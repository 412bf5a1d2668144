"""Gives back to the players the time during which the server was down."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Game, Pulse

logger = logging.getLogger(__name__)

# The sweep runs every two seconds; a longer silence than this was an outage.
OUTAGE = timedelta(seconds=20)
# When a caller who met a database that is down is told to try again.
RETRY_SECONDS = 5


def last_pulse() -> datetime | None:
    return Pulse.objects.values_list("at", flat=True).first()


def is_uncredited(now: datetime) -> bool:
    """Whether the server has been down and the deadlines have yet to be moved."""
    last = last_pulse()
    return last is not None and now - last > OUTAGE


@transaction.atomic
def take_pulse() -> None:
    pulse, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": timezone.now})
    now = timezone.now()
    lost = now - pulse.at
    if lost > OUTAGE:
        moved = give_back(pulse.at, now)
        logger.warning(
            "The clock was down for %d s; %d deadlines moved", lost.total_seconds(), moved
        )
    pulse.at = timezone.now()
    pulse.save()


def give_back(since: datetime, until: datetime) -> int:
    """Move the deadlines that ran during an outage by the time lost. Returns their number."""
    ticking = Game.objects.filter(deadline__gt=since, asked_at__lte=until, paused_at=None)
    lost = Value(until) - Greatest("asked_at", Value(since))
    return ticking.update(deadline=F("deadline") + lost, revision=F("revision") + 1)
