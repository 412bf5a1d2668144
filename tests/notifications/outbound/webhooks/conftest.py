import socket

import pytest

from notifications.outbound.webhooks import subscriptions
from tests.support import tables
from tests.support.receiver import Receiver


@pytest.fixture
def receiver(settings):
    settings.TURNPOST_PRIVATE_WEBHOOKS = True
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def subscribe(commits, receiver):
    """Gives a player, who gets no mail, a webhook at /NAME on the receiver."""

    def subscribe(name, format="standard"):
        player = tables.person(name, mail="none")
        return subscriptions.add(player, f"{receiver.url}/{name}", format)

    return subscribe


@pytest.fixture
def names(monkeypatch):
    """The resolver's whole knowledge, as {host: [address]}. It asks nobody."""
    known = {}

    def look_up(host, port, *arguments, **options):
        if host not in known:
            raise socket.gaierror(socket.EAI_NONAME, "not known")
        return [(0, socket.SOCK_STREAM, 0, "", (address, port)) for address in known[host]]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return known
