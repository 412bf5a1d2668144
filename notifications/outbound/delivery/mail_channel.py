"""Mail as a channel of the outbox."""

from games.models import Game
from games.services.accounts import players
from games.services.clock import telling
from games.services.core import changes
from notifications import confirmations
from notifications.models import Confirmation, Delivery
from notifications.outbound.delivery import message, pacing, relay
from notifications.outbound.delivery.outbox import Channel, Unneeded
from notifications.outbound.letters import specs, writing

MOST_ATTEMPTS = 500  # about three and a half days


def send(delivery: Delivery) -> None:
    require_wanted(delivery)
    pacing.require_room(delivery)
    draft = None if delivery.written_at else writing.draft(delivery)
    pacing.charge_if_unconfirmed(delivery)
    try:
        # Only once the relay answers is the letter fixed, so an outage leaves no stale ones.
        with relay.connected() as connection:
            if draft:
                writing.finish(delivery, draft)
            connection.send(message.build(delivery))
    except relay.Throttled as refusal:
        raise pacing.pause(refusal, delivery) from refusal
    except relay.DeadAddress:
        if delivery.player:
            players.mark_unreachable(delivery.player)
        raise


def close(delivery: Delivery) -> None:
    """Start the clock of a turn letter, and forget what is no longer needed."""
    spec = specs.of(delivery)
    if isinstance(spec, specs.Turn) and delivery.game_id and delivery.seat_id:
        with changes.changing(delivery.game_id) as table:
            is_lost = delivery.status == Delivery.Status.FAILED
            report = telling.failed if is_lost else telling.told
            report(table, delivery.seat_id, spec.decision)
    row = Delivery.objects.filter(pk=delivery.pk)
    if delivery.status != Delivery.Status.FAILED:
        # A reply is compared with the text, but no code and no stranger's letter is kept.
        is_private = isinstance(spec, specs.Request | specs.Note)
        wording = {"text": "", "subject": ""} if is_private else {}
        row.update(data={}, html="", picture=b"", attachment="", **wording)
    elif isinstance(spec, specs.Request):
        row.update(written_at=None, text="", html="")


CHANNEL = Channel(task="notifications.send", send=send, close=close, most_attempts=MOST_ATTEMPTS)


def require_wanted(delivery: Delivery) -> None:
    """Raises Unneeded if there is no longer any reason to send it."""
    match spec := specs.of(delivery):
        case specs.Answer() | specs.Note():
            pass  # asked for, whatever the player's settings
        case specs.Request():
            request = Confirmation.objects.filter(pk=spec.confirmation_id).first()
            if request is None or not confirmations.is_open(request):
                raise Unneeded("the request is settled or has lapsed")
        case _ if not (delivery.player and delivery.player.gets_mail):
            raise Unneeded("the player gets no mail")
        case specs.Over():
            pass
        case _ if Game.objects.filter(pk=delivery.game_id or 0, status="abandoned").exists():
            raise Unneeded("the game is abandoned")
