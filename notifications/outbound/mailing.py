"""Mail as a channel of the outbox."""

from datetime import timedelta

from games.models import Game
from games.services import accounts, changes, clock, quotas
from notifications import confirmations
from notifications.models import Confirmation, Delivery
from notifications.outbound import briefs, message, relay, writing
from notifications.outbound.outbox import Channel, Postponed, Unneeded

MOST_ATTEMPTS = 500  # about three and a half days

# All mail to addresses that have never answered. Its last part is kept for codes.
DAILY_BUDGET = 100
KEPT_FOR_CODES = 40
# The address may answer meanwhile, and then its letter need wait no longer.
BUDGET_RECHECK = timedelta(minutes=10)


def send(delivery: Delivery) -> None:
    _require_wanted(delivery)
    draft = None if delivery.written_at else writing.draft(delivery)
    _charge_budget(delivery)
    try:
        # Only once the relay answers is the letter fixed, so an outage leaves no stale ones.
        with relay.connected() as transmit:
            if draft:
                writing.finish(delivery, draft)
            transmit(message.build(delivery))
    except relay.DeadAddress:
        if delivery.player:
            accounts.mark_unreachable(delivery.player)
        raise


def close(delivery: Delivery) -> None:
    """Start the clock of a turn letter, and forget what is no longer needed."""
    brief = briefs.of(delivery)
    if isinstance(brief, briefs.Turn) and delivery.game_id and delivery.seat_id:
        with changes.changing(delivery.game_id) as table:
            clock.letter_sent(table, delivery.seat_id, brief.decision)
    row = Delivery.objects.filter(pk=delivery.pk)
    if delivery.status != Delivery.Status.FAILED:
        # A reply is compared with the text, but no code and no stranger's letter is kept.
        is_private = isinstance(brief, briefs.Request | briefs.Note)
        wording = {"text": "", "subject": ""} if is_private else {}
        row.update(data={}, html="", picture=b"", attachment="", **wording)
    elif isinstance(brief, briefs.Request):
        row.update(written_at=None, text="", html="")


CHANNEL = Channel(send=send, close=close, most_attempts=MOST_ATTEMPTS)


def _require_wanted(delivery: Delivery) -> None:
    match brief := briefs.of(delivery):
        case briefs.Answer() | briefs.Note():
            pass  # asked for, whatever the player's settings
        case briefs.Request():
            request = Confirmation.objects.filter(pk=brief.confirmation_id).first()
            if request is None or not confirmations.is_open(request):
                raise Unneeded("the request is settled or has lapsed")
        case _ if not (delivery.player and delivery.player.gets_mail):
            raise Unneeded("the player gets no mail")
        case briefs.Over():
            pass
        case _ if Game.objects.filter(pk=delivery.game_id or 0, status="abandoned").exists():
            raise Unneeded("the game is abandoned")


def _charge_budget(delivery: Delivery) -> None:
    if delivery.budgeted or (delivery.player and delivery.player.confirmed_at):
        return
    limit = DAILY_BUDGET - (0 if delivery.kind == briefs.Kind.CODE else KEPT_FOR_CODES)
    if (wait := quotas.take("mail to silent addresses", limit, timedelta(days=1))) is not None:
        cause = "The day's budget for addresses that have never answered is spent."
        raise Postponed(cause, min(wait, BUDGET_RECHECK))
    Delivery.objects.filter(pk=delivery.pk).update(budgeted=True)
