"""Settings that are unsafe on a site that others can reach. An error stops `serve`."""

import ipaddress
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks

PRIVATE_SUFFIXES = (".home.arpa", ".internal", ".lan", ".local", ".test")
SHORTEST_SECRET = 32
FEWEST_SIGNS = 8
MAKE_ONE = "Make one with: python3 -c 'import secrets; print(secrets.token_urlsafe(48))'"


@checks.register(checks.Tags.security, deploy=True)
def public_site(**options: Any) -> list[checks.CheckMessage]:
    return [] if settings.TURNPOST_LOCAL else list(_dangers())


def _dangers() -> Iterator[checks.CheckMessage]:
    site = urlsplit(settings.TURNPOST_BASE_URL)
    if site.scheme != "https" and not _is_private(site.hostname or ""):
        yield checks.Error(
            "TURNPOST_BASE_URL is public but not https, so tokens would travel in the clear.",
            hint="Put a TLS proxy in front, and give its https:// address.",
            id="turnpost.E001",
        )
    secrets = {
        "SECRET_KEY": settings.SECRET_KEY,
        "TURNPOST_METRICS_TOKEN": settings.TURNPOST_METRICS_TOKEN,
        "ANYMAIL_WEBHOOK_SECRET": settings.ANYMAIL.get("WEBHOOK_SECRET", ""),
    }
    for name, secret in secrets.items():
        if _is_weak(str(secret)):
            yield checks.Error(
                f"{name} is easy to guess: it needs {SHORTEST_SECRET} random characters or more.",
                hint=MAKE_ONE,
                id="turnpost.E002",
            )
    if not settings.TURNPOST_RATE_LIMITS:
        yield checks.Warning(
            "TURNPOST_RATE_LIMITS is off, so strangers can make the site send any amount of mail.",
            hint="It is meant for benchmarks. Unset it.",
            id="turnpost.W001",
        )


def _is_private(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return "." not in host or host.endswith(PRIVATE_SUFFIXES)


def _is_weak(secret: str) -> bool:
    return bool(secret) and (
        len(secret) < SHORTEST_SECRET
        or len(set(secret)) < FEWEST_SIGNS
        or secret.startswith("django-insecure-")
    )
