"""The ways out and in for mail."""

import os
import re
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from config.environment.site import is_loopback
from config.environment.values import SWITCH, text, url

IMAP_PORTS = {"imap+ssl": 993, "imaps": 993, "imap+tls": 143, "imap": 143}
SMTP_SSL_PORT = 465


def email() -> dict[str, Any]:
    """Django's EMAIL_* settings; none if EMAIL_URL is unset."""
    value = url("EMAIL_URL", (*Env.EMAIL_SCHEMES, "anymail"))
    if not value:
        return {}
    parts = urlsplit(value)
    if parts.scheme == "anymail":
        return {"EMAIL_BACKEND": _anymail_backend(parts.hostname or "")}
    given: dict[str, Any] = Env.email_url_config(value)
    options = given.pop("OPTIONS", {})
    if parts.scheme == "filemail" and (parts.netloc or not given["EMAIL_FILE_PATH"]):
        raise ImproperlyConfigured("EMAIL_URL must name a folder, like filemail:////var/letters.")
    return given | _relay(given, options) if parts.scheme.startswith("smtp") else given


def _relay(given: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
    """What django-environ leaves as text, or leaves out."""
    tls, ssl = (
        SWITCH.get(str(given.get(name, False)).lower())
        for name in ("EMAIL_USE_TLS", "EMAIL_USE_SSL")
    )
    timeout = str(options.pop("TIMEOUT", 20))
    port = given["EMAIL_PORT"] or (SMTP_SSL_PORT if ssl else 587 if tls else 25)
    login = [given["EMAIL_HOST_USER"] or "", given["EMAIL_HOST_PASSWORD"] or ""]
    if not given["EMAIL_HOST"]:
        problem = "must have the form smtp+tls://USER:PASSWORD@HOST:587"
    elif options or None in (tls, ssl) or (tls and ssl):
        problem = "takes ?timeout=SECONDS. For TLS, begin it with smtp+tls:// or smtp+ssl://"
    elif not re.fullmatch(r"\d*\.?\d+", timeout) or not float(timeout):
        problem = "must have a timeout of more than 0 seconds"
    elif port == SMTP_SSL_PORT and not ssl:
        problem = f"must begin with smtp+ssl:// for port {port}"
    elif not "".join(login).isascii():
        problem = "can have only ASCII in its user and password"
    else:
        return {
            "EMAIL_PORT": port,
            "EMAIL_TIMEOUT": float(timeout),
            "EMAIL_USE_TLS": tls,
            "EMAIL_USE_SSL": ssl,
        }
    raise ImproperlyConfigured(f"EMAIL_URL {problem}")


def _anymail_backend(provider: str) -> str:
    module = f"anymail.backends.{provider}"
    if not provider.isidentifier() or not find_spec(module):
        raise ImproperlyConfigured("EMAIL_URL must name a provider, like anymail://mailgun.")
    return f"{module}.EmailBackend"


def anymail() -> dict[str, Any]:
    """Anymail's settings, from the variables that bear their names."""
    names = [name for name in os.environ if name.startswith("ANYMAIL_") and text(name)]
    given = {name.removeprefix("ANYMAIL_"): text(name) for name in names}
    if ":" not in given.get("WEBHOOK_SECRET", ":"):
        raise ImproperlyConfigured("ANYMAIL_WEBHOOK_SECRET must have the form USER:PASSWORD.")
    # Most providers take no bounce address of ours, and report bounces by webhook.
    return {**given, "IGNORE_UNSUPPORTED_FEATURES": True}


@dataclass(frozen=True)
class ImapAccount:
    scheme: str
    host: str
    port: int
    user: str
    password: str = field(repr=False)

    def __str__(self) -> str:
        return f"{self.user.lower()} at {self.host}"

    @property
    def address(self) -> str:
        """The mailbox's address, where it serves as the user's name."""
        return self.user.lower() if "@" in self.user else ""


def imap() -> ImapAccount | None:
    name = "TURNPOST_IMAP_URL"
    parts = urlsplit(url(name, tuple(IMAP_PORTS)))
    if not parts.scheme:
        return None
    if not (parts.hostname and parts.username and parts.password) or parts.path.strip("/"):
        raise ImproperlyConfigured(f"{name} must have the form imap+ssl://USER:PASSWORD@HOST.")
    if parts.scheme == "imap" and not is_loopback(parts.hostname):
        raise ImproperlyConfigured(f"{name} would send its password in the clear: use imap+ssl://")
    if parts.scheme == "imap+tls" and parts.port == IMAP_PORTS["imap+ssl"]:
        raise ImproperlyConfigured(f"{name} must begin with imap+ssl:// for port {parts.port}.")
    port = parts.port or IMAP_PORTS[parts.scheme]
    user, password = unquote(parts.username), unquote(parts.password)
    return ImapAccount(parts.scheme, parts.hostname, port, user, password)
