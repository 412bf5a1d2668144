"""Keeps a player's URL from reaching into the server's own network."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings

Address = IPv4Address | IPv6Address

_GLOBAL_UNICAST = ip_network("2000::/3")
_WRAPPED_IPV4 = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"))
# What `is_global` lets through, in some versions of Python or in all.
_SPECIAL = (
    ip_network("168.63.129.16/32"),  # Azure's services for the machine itself
    ip_network("192.0.0.0/24"),
    ip_network("192.88.99.0/24"),
    ip_network("224.0.0.0/4"),
    ip_network("2002::/16"),
    ip_network("3fff::/20"),
)


class NotPublic(Exception):
    """The host is, or has, an address that the operator has not allowed."""


def addresses(host: str, seconds: float) -> list[Address]:
    """Where to connect. The name must not be looked up again, for its answer may change."""
    found = [written] if (written := _as_address(host)) else _look_up(host, seconds)
    if not all(map(_is_allowed, found)):
        raise NotPublic
    return found


def is_plainly_barred(host: str) -> bool:
    """What can be said with no look-up, to refuse a URL as it is typed."""
    is_local_name = f".{host}".rstrip(".").endswith(".localhost")
    written = _as_address("127.0.0.1" if is_local_name else host)
    return written is not None and not _is_allowed(written)


def _is_allowed(address: Address) -> bool:
    return settings.TURNPOST_PRIVATE_WEBHOOKS or _is_public(address)


def _is_public(address: Address) -> bool:
    if any(address in network for network in _WRAPPED_IPV4):
        return _is_public(IPv4Address(address.packed[-4:]))
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not any(address in network for network in _SPECIAL)


def _as_address(host: str) -> Address | None:
    with suppress(ValueError):
        return ip_address(host)
    with suppress(OSError):
        return IPv4Address(socket.inet_aton(host.rstrip(".")))  # 127.1, 0x7f000001 and the like
    return None


def _look_up(host: str, seconds: float) -> list[Address]:
    # The system's resolver takes no time limit, so it is left behind if it is slow.
    pool = ThreadPoolExecutor(1)
    try:
        found = pool.submit(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM).result(seconds)
    finally:
        pool.shutdown(wait=False)
    return list(dict.fromkeys(ip_address(place[0]) for *_kind, place in found))
