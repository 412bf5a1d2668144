"""Deadlines, and the times at which a game must be looked at again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from games.errors import Conflict
from games.models import Game, Notice, Seat
from games.services import notices, quiet
from games.services.table import Table

INVITATION_REMINDER = timedelta(days=3)
INVITATION_LIFE = timedelta(days=14)
HALF_TIME_REMINDER_FROM = timedelta(days=2)
# Nobody times out in a pause, so a host who vanished in one would hold the game for ever.
LONGEST_PAUSE = timedelta(days=30)
# How soon a deadline that has passed, but was held back, is looked at again.
RECHECK_FOR_REPLIES = timedelta(seconds=2)
RECHECK_FOR_LETTERS = timedelta(minutes=1)

# Each says whether a reply that came before the game's deadline may still be unhandled.
reply_checks: list[Callable[[Game], bool]] = []


def wind(table: Table) -> None:
    """Give a new question its full time."""
    game = table.game
    game.asked_at = table.now
    if game.paused_at:
        game.paused_at = table.now
    set_deadline(table, _runs_from(table) + game.turn_time)


def set_deadline(table: Table, moment: datetime) -> None:
    people = [seat.player for seat in _awaited(table) if seat.player]
    table.game.deadline = quiet.fair_deadline(people, moment)


def shown_deadline(game: Game) -> datetime | None:
    return None if game.paused_at else game.deadline


@contextmanager
def keeping_time_left(table: Table) -> Iterator[None]:
    """Round a change to who is away or awaited, or to the pause: the time left stays the same."""
    before = _runs_from(table)
    yield
    if table.game.deadline and (shift := _runs_from(table) - before):
        set_deadline(table, table.game.deadline + shift)


def letter_sent(table: Table, seat_id: int, decision: str) -> None:
    """The turn letter has gone out, or never will. If it was late, the clock starts from now."""
    game = table.game
    for seat in table.seats:
        if seat.pk == seat_id and seat.letter_pending and seat.owed == decision:
            seat.letter_pending = False
            assert game.deadline is not None
            full_time = _runs_from(table) + game.turn_time
            # A short delay is let pass, so that the deadline in the letter stays true.
            if full_time - game.deadline > min(game.turn_time / 5, timedelta(minutes=1)):
                set_deadline(table, full_time)


def pause(table: Table, host: Seat) -> None:
    """Stop the clock. Whoever wants to may still move."""
    table.require_status(Game.Status.RUNNING)
    table.require_host(host)
    if table.game.paused_at:
        raise Conflict("paused", _("The clock is already stopped."))
    with keeping_time_left(table):
        table.game.paused_at = table.now
    notices.post(table, Notice.Kind.PAUSED, host, tell=table.present)


def resume(table: Table, host: Seat) -> None:
    table.require_status(Game.Status.RUNNING)
    table.require_host(host)
    if not table.game.paused_at:
        raise Conflict("not_paused", _("The clock is already running."))
    with keeping_time_left(table):
        table.game.paused_at = None
    notices.post(table, Notice.Kind.RESUMED, host, tell=table.present)


def resume_if_due(table: Table) -> None:
    if (end := _pause_end(table.game)) and end <= table.now:
        with keeping_time_left(table):
            table.game.paused_at = None
        notices.post(table, Notice.Kind.PAUSE_LAPSED, tell=table.present)


def reminder_times(table: Table, seat: Seat) -> list[datetime]:
    """When a seat that is due gets each of its reminders; the last is at a quarter left."""
    deadline, whole = shown_deadline(table.game), table.game.turn_time
    if not (deadline and seat.due and seat.player) or seat.letter_pending:
        return []
    shares = (2, 4) if whole >= HALF_TIME_REMINDER_FROM else (4,)
    return [quiet.after_quiet(seat.player, deadline - whole / share) for share in shares]


def invitation_alarm(seat: Seat) -> datetime | None:
    """When an open invitation gets its reminder or, after that, lapses."""
    if seat.invited_at is None:
        return None
    if seat.invitee_reminded or seat.invitee is None:
        return seat.invited_at + INVITATION_LIFE
    return quiet.after_quiet(seat.invitee, seat.invited_at + INVITATION_REMINDER)


def next_alarm(table: Table) -> datetime | None:
    alarms = [table.game.abandon_at, _deadline_alarm(table)]
    for seat in table.seats:
        alarms += [invitation_alarm(seat), *reminder_times(table, seat)[seat.reminders :]]
    return min(filter(None, alarms), default=None)


def _deadline_alarm(table: Table) -> datetime | None:
    deadline = shown_deadline(table.game)
    if deadline is None or deadline > table.now:
        return deadline or _pause_end(table.game)
    unsent = any(seat.letter_pending for seat in table.seats)
    return table.now + (RECHECK_FOR_LETTERS if unsent else RECHECK_FOR_REPLIES)


def _pause_end(game: Game) -> datetime | None:
    """It counts from the latest question. A deserted game is abandoned instead."""
    return game.paused_at + LONGEST_PAUSE if game.paused_at and not game.abandon_at else None


def _awaited(table: Table) -> list[Seat]:
    return [seat for seat in table.present if table.awaits(seat)]


def _runs_from(table: Table) -> datetime:
    """The moment from which the time left is counted: later while someone awaited is away."""
    if table.game.paused_at:
        return table.game.paused_at
    returns = [s.away_until for s in table.seats if s.away_until and s in _awaited(table)]
    return max([table.now, *returns])
