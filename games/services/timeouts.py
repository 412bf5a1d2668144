"""Plays the out-of-time move, once it is certain that the player had their chance."""

from games.models import Event, Seat
from games.services import absence, clock, downtime, log, quiet
from games.services.table import Table


def enforce_deadline(table: Table) -> None:
    deadline = clock.shown_deadline(table.game)
    if deadline is None or table.now < deadline:
        return
    # Quiet hours may have been set, or the deadline moved into them, since the clock was wound.
    clock.set_deadline(table, deadline)
    if table.game.deadline != deadline or _must_wait(table):
        return
    late = [
        (seat, seat.owed)
        for seat in table.seats
        if seat.due and seat.player and quiet.fair_deadline([seat.player], deadline) == deadline
    ]
    for seat, decision in late:
        # An earlier seat's move may have ended the question, or the game.
        if table.awaits(seat) and seat.owed == decision:
            _time_out(table, seat)


def _must_wait(table: Table) -> bool:
    return (
        any(s.letter_pending and s.player and s.player.gets_mail for s in table.seats)
        or downtime.is_uncredited(table.now)
        or any(check(table.game) for check in clock.reply_checks)
    )


def _time_out(table: Table, seat: Seat) -> None:
    move = table.ruleset.adviser.default(table.view(seat))
    log.append_move(table, seat, move, Event.Source.CLOCK)
    absence.count_time_out(table, seat)
