"""Figures for Prometheus, read from the database so that every process gives the same."""

from collections.abc import Iterator

from prometheus_client.core import Metric

from notifications.inbound.inbox import metrics as inbound
from notifications.inbound.transports import polling
from notifications.outbound.delivery import metrics as outbound


def collect() -> Iterator[Metric]:
    yield from inbound.collect()
    yield from outbound.collect()
    yield from polling.collect()
