"""The address guard, with a stubbed resolver. Nothing here opens a connection."""

import httpx
import pytest

from games.errors import Invalid
from notifications.outbound.webhooks import guard, subscriptions, wire
from tests.support import tables

PUBLIC = "93.184.215.14"
NOT_PUBLIC = [
    *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.0.7", "100.64.0.1"),
    *("0.0.0.0", "224.0.0.1", "255.255.255.255", "192.0.0.8", "198.18.0.1"),
    *("::1", "::", "fe80::1", "fd00::1", "ff02::1", "::ffff:10.0.0.1", "64:ff9b::a00:1"),
    "2002:a00:1::",
]


@pytest.fixture(autouse=True)
def requests(monkeypatch):
    """What would have been sent. Even with the guard broken, no test here reaches a socket."""
    caught = []

    async def catch(transport, request):
        caught.append(request)
        return httpx.Response(204)

    monkeypatch.setattr(httpx.AsyncHTTPTransport, "handle_async_request", catch)
    return caught


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_a_name_with_one_address_that_is_not_public_is_refused(names, requests, address):
    names["hooks.example"] = [PUBLIC, address]
    with pytest.raises(wire.NoAnswer, match="not_public"):
        wire.post("https://hooks.example/", {}, b"")
    assert requests == []


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:21f:cb07::1", f"64:ff9b::{PUBLIC}"])
def test_a_public_address_is_allowed(names, address):
    names["hooks.example"] = [address]
    assert len(guard.addresses("hooks.example", 5)) == 1


def test_the_request_goes_to_the_address_that_was_checked_under_its_own_name(names, requests):
    names["hooks.example"] = [PUBLIC]
    wire.post("https://hooks.example:8443/in?key=1", {}, b"")
    [request] = requests
    assert request.url == f"https://{PUBLIC}:8443/in?key=1"
    assert request.headers["Host"] == "hooks.example:8443"
    assert request.extensions["sni_hostname"] == "hooks.example"


def test_a_name_that_turns_private_after_it_was_added_is_refused_then(commits, names, requests):
    names["hooks.example"] = [PUBLIC]
    ann = tables.person("Ann")
    webhook = subscriptions.add(ann, "https://hooks.example/")
    names["hooks.example"] = ["10.0.0.1"]
    subscriptions.send_test(ann, webhook.pk)
    webhook.refresh_from_db()
    assert (webhook.error, requests) == ("The address is not a public one.", [])


def test_an_unknown_name_is_told_from_a_barred_one(names):
    with pytest.raises(wire.NoAnswer, match="unknown_host"):
        wire.post("https://nowhere.example/", {}, b"")


def test_the_operator_can_allow_private_addresses(names, settings):
    settings.TURNPOST_PRIVATE_WEBHOOKS = True
    names["printer.example"] = ["192.168.1.9"]
    assert list(map(str, guard.addresses("printer.example", 5))) == ["192.168.1.9"]


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        *[
            (f"https://{host}/", "public addresses only")
            for host in ("localhost", "a.LOCALHOST.", "127.1", "0x7f000001", "2130706433", "[::1]")
        ],
        ("http://hooks.example/", "begins with https://"),
        ("hooks.example", "begins with https://"),
        ("https://hooks.example:99999/", "begins with https://"),
        ("https://hooks example/", "begins with https://"),
        ("https://hooks.example/\r\nHost: other", "begins with https://"),
        ("https://ann:secret@hooks.example/", "a user or a password"),
        ("https://hooks.example/" + "a" * 500, "up to 500 characters"),
    ],
)
def test_a_url_that_can_never_work_is_refused_as_it_is_typed(db, names, url, cause):
    with pytest.raises(Invalid, match=cause):
        subscriptions.add(tables.person("Ann"), url)


def test_a_url_is_kept_in_its_clean_form(db, names):
    webhook = subscriptions.add(tables.person("Ann"), "  HTTPS://Хуки.Example/In#top\n")
    assert webhook.url == "https://xn--h1ad0ah.example/In"
