from collections.abc import Iterator

from django.db.models import Count
from prometheus_client.core import GaugeMetricFamily, Metric

from notifications.inbound.inbox import queue
from notifications.models import IncomingMail


def collect() -> Iterator[Metric]:
    waiting = queue.waiting().count()
    yield GaugeMetricFamily("turnpost_mail_waiting", "Incoming mail not yet handled.", waiting)
    refusals = GaugeMetricFamily(
        "turnpost_refusals", "Refused mail that is still stored, by cause.", labels=["code"]
    )
    refused = IncomingMail.objects.exclude(refusal="").values_list("refusal")
    for code, count in refused.annotate(Count("pk")).order_by("refusal"):
        refusals.add_metric([code], count)
    yield refusals
