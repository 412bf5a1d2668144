"""Mail can overtake mail, so an order does not replace one that was written after it."""

from datetime import datetime

from django.utils.translation import gettext as _

from games.engine import codec
from games.errors import Conflict
from games.models import Event, Seat
from games.services.table import Table
from notifications.inbound.desk import Desk
from notifications.models import IncomingMail


def require_latest(desk: Desk, table: Table) -> None:
    seat = table.require_seat(desk.player)
    has_answered = seat.number in table.waiting.decisions and not table.awaits(seat)
    if not (has_answered and desk.decision == seat.decision == seat.owed and desk.written_at):
        return
    standing = _order_written_at(table, seat)
    # A Date counts whole seconds.
    if standing and desk.written_at < standing.replace(microsecond=0):
        message = _(
            "This was written before the order that you have already given, so that one stands. "
            "To replace it, send the move again."
        )
        raise Conflict("overtaken", message)


def _order_written_at(table: Table, seat: Seat) -> datetime | None:
    """When the seat's latest order was written, if its player wrote it."""
    events = table.game.events.filter(seat=seat.number).order_by("-seq").defer("news")
    orders = (
        each for each in events.iterator(10) if codec.load_move(table.ruleset, each.move).answers
    )
    order = next(orders, None)
    if order is None:
        return None
    if order.source == Event.Source.MAIL:
        mail = IncomingMail.objects.filter(game=table.game, order_seq=order.seq)
        return mail.values_list("written_at", flat=True).first()
    return order.at if order.source in (Event.Source.API, Event.Source.WEB) else None
