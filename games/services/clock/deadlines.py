"""Each seat's deadline, and the times at which a game must be looked at again.

A deadline only moves later, except in `set_holiday`, which then tells the player.
"""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from games.errors import Conflict
from games.models import Game, Notice, Seat
from games.services.clock import quiet_hours
from games.services.core import happenings, notices
from games.services.core.table import Table

INVITATION_REMINDER = timedelta(days=3)
INVITATION_LIFE = timedelta(days=14)
HALF_TIME_REMINDER_FROM = timedelta(days=2)
# Nobody times out in a pause, so a host who vanished in one would hold the game for ever.
LONGEST_PAUSE = timedelta(days=30)
# Left to a player after an interruption. Mail servers try again up to an hour later.
GRACE = timedelta(hours=1)
# How soon a deadline that has passed, but was held back, is looked at again.
SHORTEST_RECHECK = timedelta(seconds=2)
LONGEST_RECHECK = timedelta(minutes=1)

# Each says whether a reply that came before this deadline may still be unhandled.
reply_checks: list[Callable[[Game, datetime], bool]] = []


def shown_deadline(game: Game, seat: Seat | None = None) -> datetime | None:
    """The seat's own while it is due; otherwise the last of those that the game waits for."""
    if game.paused_at or game.held_at:
        return None
    return seat.deadline if seat and seat.due else game.deadline


def project(table: Table) -> None:
    deadlines = (table.seats[number].deadline for number in table.waiting.due)
    table.game.deadline = max(filter(None, deadlines), default=None)


def start(table: Table, seat: Seat) -> None:
    """The seat is asked a new question."""
    table.game.asked_at = table.now
    seat.deadline = None
    seat.reminders = 0
    leave_at_least(table, seat, table.game.turn_time)


def give_full_time(table: Table) -> None:
    """Leave every seat that the game waits for at least a whole turn's time."""
    for seat in filter(table.awaits, table.seats):
        seat.reminders = 0
        leave_at_least(table, seat, table.game.turn_time)


def give_grace(table: Table, seat: Seat) -> None:
    leave_at_least(table, seat, min(GRACE, table.game.turn_time))


def leave_at_least(table: Table, seat: Seat, span: timedelta) -> None:
    seat.runs_from = max(table.now, seat.away_until or table.now)
    postpone(seat, seat.runs_from + span)


def postpone(seat: Seat, moment: datetime) -> None:
    """Put the deadline no earlier than this, and outside the player's quiet hours."""
    moment = max(moment, seat.deadline or moment)
    person = seat.player
    seat.deadline = (
        quiet_hours.after_quiet(person, moment, quiet_hours.TIME_TO_WAKE) if person else moment
    )


def set_holiday(table: Table, seat: Seat, until: datetime | None) -> None:
    """The seat's clock waits until then. A holiday cut short still leaves a whole turn."""
    before, shown = seat.away_until, seat.deadline
    seat.away_until = until
    if shown is None:
        return
    if before is None or before <= (until or table.now):
        _stop(seat, table.game.paused_at or table.now, until or table.now)
        return
    seat.deadline = None
    leave_at_least(table, seat, table.game.turn_time)
    seat.deadline = min(shown, seat.deadline or shown)
    if seat.deadline < shown and table.awaits(seat):
        notices.post(table, Notice.Kind.DEADLINE_MOVED, seat, private=True)
        happenings.emit(table, happenings.Kind.URGENT, seat, seat.player)


def _stop(seat: Seat, since: datetime, until: datetime) -> None:
    """Give back the part of this stretch in which the seat's clock was running."""
    if seat.deadline and seat.runs_from and until > (began := max(since, seat.runs_from)):
        seat.runs_from = until
        postpone(seat, seat.deadline + (until - began))


def pause(table: Table, host: Seat) -> None:
    """Stop the clock. Whoever wants to may still move."""
    table.require_status(Game.Status.RUNNING)
    table.require_host(host)
    if table.game.paused_at:
        raise Conflict("paused", _("The clock is already stopped."))
    table.game.paused_at = table.now
    notices.post(table, Notice.Kind.PAUSED, host, tell=table.present)


def resume(table: Table, host: Seat) -> None:
    table.require_status(Game.Status.RUNNING)
    table.require_host(host)
    if not table.game.paused_at:
        raise Conflict("not_paused", _("The clock is already running."))
    _end_pause(table)
    notices.post(table, Notice.Kind.RESUMED, host, tell=table.present)


def resume_if_due(table: Table) -> None:
    if (end := _pause_end(table.game)) and end <= table.now:
        _end_pause(table)
        notices.post(table, Notice.Kind.PAUSE_LAPSED, tell=table.present)


def reminder_times(table: Table, seat: Seat) -> list[datetime]:
    """When a seat that is due gets each of its reminders; the last is at a quarter left."""
    deadline, whole = shown_deadline(table.game, seat), table.game.turn_time
    if not (deadline and seat.due and seat.player) or seat.letter_pending:
        return []
    shares = (2, 4) if whole >= HALF_TIME_REMINDER_FROM else (4,)
    return [quiet_hours.after_quiet(seat.player, deadline - whole / share) for share in shares]


def invitation_alarm(seat: Seat) -> datetime | None:
    """When an open invitation gets its reminder or, after that, lapses."""
    if seat.invited_at is None:
        return None
    if seat.invitee_reminded or seat.invitee is None:
        return seat.invited_at + INVITATION_LIFE
    return quiet_hours.after_quiet(seat.invitee, seat.invited_at + INVITATION_REMINDER)


def next_alarm(table: Table) -> datetime | None:
    alarms = [table.game.abandon_at, _pause_end(table.game)]
    for seat in table.seats:
        alarms.append(_deadline_alarm(table, seat))
        alarms += [invitation_alarm(seat), *reminder_times(table, seat)[seat.reminders :]]
    return min(filter(None, alarms), default=None)


def _deadline_alarm(table: Table, seat: Seat) -> datetime | None:
    deadline = shown_deadline(table.game, seat) if seat.due else None
    if deadline is None or deadline > table.now:
        return deadline
    return table.now + min(max((table.now - deadline) / 4, SHORTEST_RECHECK), LONGEST_RECHECK)


def _end_pause(table: Table) -> None:
    for seat in table.seats:
        _stop(seat, table.game.paused_at or table.now, table.now)
    table.game.paused_at = None


def _pause_end(game: Game) -> datetime | None:
    """It counts from the latest question. A deserted game is abandoned instead."""
    if not game.paused_at or game.abandon_at:
        return None
    return max(game.paused_at, game.asked_at or game.paused_at) + LONGEST_PAUSE
