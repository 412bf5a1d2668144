"""The data folder, the database and Redis."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from config.environment.values import text, url


def data_dir() -> Path:
    given = text("TURNPOST_DATA_DIR", ".turnpost")
    try:
        return Path(given).expanduser().resolve()
    except RuntimeError as error:
        raise ImproperlyConfigured(f"TURNPOST_DATA_DIR cannot be {given}: {error}") from None


def database(data_dir: Path) -> dict[str, Any]:
    given = _given_database() or {"NAME": str(data_dir / "turnpost.sqlite3")}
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


def _given_database() -> dict[str, Any]:
    value = url("DATABASE_URL", ("postgres", "postgresql", "psql", "pgsql", "sqlite"))
    if not value:
        return {}
    parts = urlsplit(value)
    # Left to itself, django-environ would keep such a site in memory.
    if parts.scheme == "sqlite" and (parts.netloc or not parts.path.strip("/")):
        raise ImproperlyConfigured("DATABASE_URL must name a file, like sqlite:////var/site.db.")
    given: dict[str, Any] = Env.db_url_config(value)
    name = given["NAME"].rstrip("/")
    if not name:
        raise ImproperlyConfigured("DATABASE_URL must end in the database's name, like /turnpost.")
    return given | {"NAME": name}


def redis_url() -> str:
    value = url("REDIS_URL", ("redis", "rediss"))
    parts = urlsplit(value)
    if value and not (parts.hostname and re.fullmatch(r"/?\d*/?", parts.path)):
        raise ImproperlyConfigured("REDIS_URL must have the form redis://HOST:6379/0.")
    return value.rstrip("/")
