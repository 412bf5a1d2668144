"""Reads environment variables into settings, and names the one that is wrong."""

import ipaddress
import os
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

SWITCH = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}
EVERY_INTERFACE = ("0.0.0.0", "::", "")
IMAP_PORTS = {"imap+ssl": 993, "imaps": 993, "imap+tls": 143, "imap": 143}


def text(name: str, default: str = "") -> str:
    """A variable left blank, as in an env file, counts as unset."""
    return os.environ.get(name, "").strip() or default


def words(name: str, default: str = "") -> list[str]:
    return text(name, default).lower().replace(",", " ").split()


def choice(name: str, choices: tuple[str, ...], default: str) -> str:
    value = text(name, default).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def switch(name: str, *, default: bool) -> bool:
    return SWITCH[choice(name, tuple(SWITCH), "on" if default else "off")]


def count(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < 1:
        raise ImproperlyConfigured(f"{name} must be a whole number above 0, not {value!r}.")
    return int(value)


def url(name: str, schemes: tuple[str, ...], default: str = "") -> str:
    """The URL, or "" if there is none. No error repeats it, for it may hold a password."""
    value = text(name, default)
    if not value:
        return ""
    try:
        parts = urlsplit(value)
        _ = parts.port
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} has a bad host or port. In a password, write / as %2F, # as %23, ? as %3F."
        ) from None
    if parts.scheme not in schemes:
        beginnings = ", ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must begin with one of {beginnings}")
    return value


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def reachable(host: str, port: int) -> str:
    """Where this machine finds a server that is bound to `host`, as HOST:PORT."""
    if host in EVERY_INTERFACE:
        host = "::1" if host == "::" else "127.0.0.1"
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def base_url(default: str) -> SplitResult:
    parts = urlsplit(url("TURNPOST_BASE_URL", ("https", "http"), default).lower().rstrip("/"))
    if not parts.hostname or parts.path or parts.query or parts.fragment or parts.username:
        raise ImproperlyConfigured(
            "TURNPOST_BASE_URL must be a scheme and a host alone, like https://play.example.org."
        )
    return parts


def mail_address(default: str) -> str:
    address = text("TURNPOST_MAIL_ADDRESS", default).lower()
    local, _, domain = address.partition("@")
    if not local or not domain or "@" in domain or any(sign in address for sign in "+<>, \n"):
        raise ImproperlyConfigured(
            "TURNPOST_MAIL_ADDRESS must be a bare address with no +, like play@example.org."
        )
    # A reply address adds a plus and a token of 20 characters, and may have 64 before its @.
    if len(local) > 43:
        raise ImproperlyConfigured("TURNPOST_MAIL_ADDRESS can have 43 characters before its @.")
    return address


def database(data_dir: Path) -> dict[str, Any]:
    value = url("DATABASE_URL", ("postgres", "postgresql", "psql", "pgsql", "sqlite"))
    given = Env.db_url_config(value) if value else {"NAME": str(data_dir / "turnpost.sqlite3")}
    options: dict[str, Any]
    if "postgresql" in given.get("ENGINE", ""):
        # Prepared statements: planning one of ours takes PostgreSQL longer than running it.
        engine = "config.database.postgresql"
        options = {"connect_timeout": 5, "server_side_binding": True, "prepare_threshold": 5}
    else:
        # Without all three, most writes that meet another fail with "database is locked".
        engine = "config.database.sqlite"
        options = {
            "init_command": "PRAGMA journal_mode=WAL",
            "timeout": 30,
            "transaction_mode": "IMMEDIATE",
        }
    return {
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        **given,
        "ENGINE": engine,
        "OPTIONS": options | given.get("OPTIONS", {}),
    }


def email() -> dict[str, Any]:
    """Django's EMAIL_* settings; none if EMAIL_URL is unset."""
    value = url("EMAIL_URL", (*Env.EMAIL_SCHEMES, "anymail"))
    if not value:
        return {}
    if urlsplit(value).scheme == "anymail":
        return {"EMAIL_BACKEND": _anymail_backend(urlsplit(value).hostname or "")}
    given: dict[str, Any] = Env.email_url_config(value)
    usual_port = 465 if given.get("EMAIL_USE_SSL") else 587 if given.get("EMAIL_USE_TLS") else 25
    timeout = given.pop("OPTIONS", {}).get("TIMEOUT", 20)
    return given | {"EMAIL_PORT": given["EMAIL_PORT"] or usual_port, "EMAIL_TIMEOUT": timeout}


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
