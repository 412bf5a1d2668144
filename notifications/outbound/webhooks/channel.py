"""Webhooks as a channel of the outbox. Each gets its messages one at a time, in order."""

from datetime import timedelta
from http import HTTPStatus

from django.db.models import QuerySet
from django.utils import timezone, translation

from notifications.models import Delivery, Webhook
from notifications.outbound import outbox
from notifications.outbound.outbox import Channel, Failure, Postponed, Undeliverable
from notifications.outbound.webhooks import formats, signing, subscriptions, topics, wire, writing

LONGEST_BACK_OFF = timedelta(hours=1)
MOST_ATTEMPTS = 84  # about three days
LOOK_AGAIN = timedelta(seconds=2)

_TEST = topics.Test.__struct_config__.tag


def send(delivery: Delivery) -> None:
    webhook = Webhook.objects.select_related("player").filter(deliveries=delivery).first()
    if webhook is None:
        raise outbox.Unneeded("the webhook is removed")
    if delivery.kind != _TEST:
        _require_its_turn(delivery, webhook)
    with translation.override(webhook.player.language):
        body = formats.body(writing.payload(delivery, webhook), webhook.format)
    fault, status = _attempt(webhook, f"msg_{delivery.uid}", body)
    Webhook.objects.filter(pk=webhook.pk).update(
        tried_at=timezone.now(), fault=fault, status=status
    )
    if fault:
        is_final = delivery.kind == _TEST or status == HTTPStatus.GONE
        raise (Undeliverable if is_final else Failure)(f"{webhook}: {fault} {status or ''}")


def close(delivery: Delivery) -> None:
    """Let the next in line go, or switch off a webhook that has failed for good."""
    if delivery.kind == _TEST or delivery.webhook_id is None:
        return
    if delivery.status == Delivery.Status.FAILED:
        subscriptions.switch_off(delivery.webhook_id)
    elif following := _line(delivery).first():
        outbox.hasten(following)


CHANNEL = Channel(
    send=send, close=close, most_attempts=MOST_ATTEMPTS, longest_back_off=LONGEST_BACK_OFF
)


def _line(delivery: Delivery) -> QuerySet[Delivery]:
    """The others that wait for the same webhook."""
    waiting = Delivery.objects.filter(webhook=delivery.webhook_id, status=Delivery.Status.WAITING)
    return waiting.exclude(kind=_TEST).exclude(pk=delivery.pk).order_by("pk")


def _require_its_turn(delivery: Delivery, webhook: Webhook) -> None:
    if not webhook.is_on:
        raise Undeliverable("the webhook is switched off")
    if first := _line(delivery).filter(pk__lt=delivery.pk).first():
        # `close` calls the next one. This wait is for when that call comes a moment too early.
        held_up = first.due_at - timezone.now() if first.error else timedelta()
        raise Postponed("", max(held_up, timedelta()) + LOOK_AGAIN)


def _attempt(webhook: Webhook, message_id: str, body: bytes) -> tuple[str, int | None]:
    """What went wrong, if anything, and the answer's status, if there was one."""
    headers = signing.headers(webhook.secret, message_id, int(timezone.now().timestamp()), body)
    headers |= {"Content-Type": "application/json", "User-Agent": "Turnpost"}
    try:
        response = wire.post(webhook.url, headers, body)
    except wire.NoAnswer as silence:
        return silence.fault, None
    return "" if response.is_success else Webhook.Fault.STATUS, response.status_code
