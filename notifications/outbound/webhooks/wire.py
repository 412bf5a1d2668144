"""One POST to an untrusted server, with a time limit and to a checked IP address."""

import asyncio
import ssl
import time
from collections.abc import Mapping
from functools import cache

import httpx

from notifications.models import Webhook
from notifications.outbound.webhooks import guard

TOTAL_SECONDS = 15.0
CONNECT_SECONDS = 5.0  # for each of a host's addresses


class NoAnswer(Exception):
    def __init__(self, fault: Webhook.Fault) -> None:
        super().__init__(fault.value)
        self.fault = fault


def post(url: str, headers: Mapping[str, str], body: bytes) -> httpx.Response:
    """The status and headers of the answer. Its body is never read."""
    target, deadline = httpx.URL(url), time.monotonic() + TOTAL_SECONDS
    # A library's error may quote the URL, so none is passed on.
    try:
        found = guard.addresses(target.raw_host.decode(), TOTAL_SECONDS)
        requests = [_pinned(target, address, headers, body) for address in found]
        return asyncio.run(_first_answer(requests, deadline - time.monotonic()))
    except guard.NotPublic:
        raise NoAnswer(Webhook.Fault.NOT_PUBLIC) from None
    except TimeoutError:
        raise NoAnswer(Webhook.Fault.TOO_SLOW) from None
    except (httpx.TransportError, ssl.SSLError):
        raise NoAnswer(Webhook.Fault.UNREACHABLE) from None
    except (OSError, UnicodeError):
        raise NoAnswer(Webhook.Fault.UNKNOWN_HOST) from None


def _pinned(
    target: httpx.URL, address: guard.Address, headers: Mapping[str, str], body: bytes
) -> httpx.Request:
    """It goes to the address that was checked, and the certificate must still fit the name."""
    return httpx.Request(
        "POST",
        target.copy_with(host=str(address)),
        headers={**headers, "Host": target.netloc.decode()},
        content=body,
        extensions={
            "sni_hostname": target.raw_host.decode().rstrip("."),
            "timeout": {"connect": CONNECT_SECONDS},
        },
    )


async def _first_answer(requests: list[httpx.Request], seconds: float) -> httpx.Response:
    # Only asyncio can bound the whole exchange: a socket's time-out starts anew with each byte.
    # A bare transport follows no redirect, takes no proxy from the environment and logs no URL.
    async with asyncio.timeout(seconds), httpx.AsyncHTTPTransport(verify=_trust()) as transport:
        for request in requests:
            try:
                response = await transport.handle_async_request(request)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                continue
            await response.aclose()
            return response
    raise NoAnswer(Webhook.Fault.UNREACHABLE)


@cache
def _trust() -> ssl.SSLContext:
    return httpx.create_ssl_context()
