"""Anymail's webhooks: the mail that a provider took for us, and its word on our letters."""

from email import policy
from http import HTTPStatus
from typing import Any

from anymail import signals
from anymail.signals import EventType, RejectReason
from anymail.utils import get_request_basic_auth
from django.conf import settings
from django.db.models import Q
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import resolve
from django.utils.crypto import constant_time_compare
from django.views.decorators.csrf import csrf_exempt

from games.services import accounts
from notifications.inbound.reading import MAX_BYTES
from notifications.inbound.reading.reports import names_a_dead_address
from notifications.inbound.receiving import TryLater, is_ours, receive
from notifications.models import Delivery

# Anymail has parsed the message. This writes it back with its header fields left as they came.
_AS_IT_CAME = policy.SMTPUTF8.clone(refold_source="none")


@csrf_exempt
def webhook(request: HttpRequest, route: str) -> HttpResponseBase:
    """Anymail's own views, which with no secret would take anybody's word."""
    secret = settings.ANYMAIL.get("WEBHOOK_SECRET")
    if not secret:
        raise Http404
    if not constant_time_compare(get_request_basic_auth(request) or "", secret):
        challenge = {"WWW-Authenticate": 'Basic realm="Turnpost"'}
        return HttpResponse(status=HTTPStatus.UNAUTHORIZED, headers=challenge)
    view = resolve(f"/{route}", urlconf="anymail.urls").func
    try:
        response: HttpResponseBase = view(request)
    except TryLater:
        return HttpResponse(status=HTTPStatus.SERVICE_UNAVAILABLE)
    return response


@receiver(signals.inbound)
def take_mail(event: signals.AnymailInboundEvent, **details: Any) -> None:
    if event.message is None:
        return
    raw = event.message.as_bytes(policy=_AS_IT_CAME)
    # Our address may be forwarded to one of the provider's, which then stands on the envelope.
    recipient = event.message.envelope_recipient or ""
    receive(raw, [recipient] if is_ours(recipient) else [], too_big=len(raw) > MAX_BYTES)


@receiver(signals.tracking)
def take_report(event: signals.AnymailTrackingEvent, **details: Any) -> None:
    """An account may send other mail too, so a report counts only if it names a letter of ours."""
    if not _ends_mail(event):
        return
    name = (event.metadata or {}).get("letter") or str(event.message_id).strip("<").split("@")[0]
    delivery = Delivery.objects.filter(Q(uid=name) | Q(token__value=name)).first()
    if delivery and delivery.player:
        accounts.mark_unreachable(delivery.player)


def _ends_mail(event: signals.AnymailTrackingEvent) -> bool:
    if event.event_type == EventType.COMPLAINED:
        return True
    if event.event_type not in (EventType.BOUNCED, EventType.REJECTED):
        return False
    if event.mta_response:
        # Providers also call it a bounce when a mailbox is full, or its server dislikes ours.
        return names_a_dead_address(event.mta_response)
    return event.reject_reason in (RejectReason.BOUNCED, RejectReason.INVALID)
