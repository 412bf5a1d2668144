"""Turns a game's cues into webhook deliveries, under the game's lock."""

from collections.abc import Iterator
from itertools import pairwise

from games.engine import codec
from games.models import Seat
from games.services.core.cues import Cue, Kind
from games.services.core.table import Table
from notifications.models import Delivery, Webhook
from notifications.outbound.delivery import outbox
from notifications.outbound.webhooks import topics

EVENTS_PER_MESSAGE = 50

_HEARD = (Kind.TURN, Kind.URGENT, Kind.NEWS, Kind.OVER)


def hear(table: Table, heard: list[Cue]) -> None:
    seats = {seat.owner.pk: seat for seat in table.seats if seat.owner and seat.owner.has_webhooks}
    cues = [cue for cue in heard if cue.kind in _HEARD and cue.player_id in seats]
    if not cues:
        return
    webhooks = Webhook.objects.filter(player__in={cue.player_id for cue in cues}, is_on=True)
    deliveries: list[Delivery] = []
    for webhook in webhooks.select_for_update(no_key=True).order_by("pk"):
        own = [cue for cue in cues if cue.player_id == webhook.player_id]
        deliveries += _deliveries(table, seats[webhook.player_id], webhook, own)
    outbox.post(deliveries)


def _deliveries(table: Table, seat: Seat, webhook: Webhook, cues: list[Cue]) -> Iterator[Delivery]:
    def delivery(topic: topics.Topic, name: object = "") -> Delivery:
        game = table.game
        return topics.delivery(webhook, topic, f"{game.pk}:{name}", game=game, seat=seat)

    # In a shared channel, even old news would betray a private offer by coming on its heels.
    if webhook.is_shared and not _is_public(table, cues):
        return
    for news in _untold(table, seat, webhook):
        yield delivery(news, news.until)
    for cue in cues:
        if cue.kind is Kind.TURN:
            yield delivery(topics.Turn(cue.decision), cue.decision)
        elif cue.kind is Kind.OVER:
            yield delivery(topics.Over())


def _untold(table: Table, seat: Seat, webhook: Webhook) -> list[topics.News]:
    """The events past the webhook's cursor, in stretches. The cursor moves on."""
    latest = table.game.seq
    cursor, _is_new = webhook.cursors.get_or_create(game=table.game)
    told = max(cursor.seq, seat.since_seq - 1)
    cursor.seq = latest
    cursor.save(update_fields=["seq"])
    bounds = [*range(told, latest, EVENTS_PER_MESSAGE), latest]
    return [topics.News(after, until) for after, until in pairwise(bounds)]


def _is_public(table: Table, cues: list[Cue]) -> bool:
    """Whether a spectator would have noticed any of what was cued."""
    if any(cue.kind in (Kind.TURN, Kind.OVER) for cue in cues):
        return True
    cued = {cue.seq for cue in cues}
    unsaved = [event for event in table.new_events if event.seq in cued]
    return any(
        news.is_for(None)
        for event in (*unsaved, *table.game.events.filter(seq__in=cued))
        for news in codec.load_news(table.ruleset, event.news)
    )
