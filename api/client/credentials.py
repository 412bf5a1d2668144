"""The tokens kept on this computer, each for the server that gave it."""

import os
import tempfile
from pathlib import Path

import msgspec

from api.client.failures import Exit, Failure
from api.client.language import gettext as _


class Credentials(msgspec.Struct):
    server: str = ""  # the one last signed in to
    tokens: dict[str, str] = {}


def path() -> Path:
    folder = os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"
    return Path(folder, "turnpost", "credentials.json")


def load() -> Credentials:
    try:
        return msgspec.json.decode(path().read_bytes(), type=Credentials)
    except FileNotFoundError:
        return Credentials()
    except (OSError, msgspec.DecodeError, UnicodeError) as error:
        raise _unusable(error) from None


def remember(server: str, token: str) -> None:
    _save(Credentials(server, load().tokens | {server: token}))


def forget(server: str) -> None:
    kept = load()
    if kept.tokens.pop(server, None):
        _save(kept)


def _save(credentials: Credentials) -> None:
    """Write a temporary file, which only its owner can read, and rename it over the old one."""
    try:
        path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path().parent, delete=False) as file:
            file.write(msgspec.json.encode(credentials))
        Path(file.name).replace(path())
    except OSError as error:
        raise _unusable(error) from None


def _unusable(error: Exception) -> Failure:
    detail = _("The file %(path)s cannot be used (%(cause)s). Mend it or delete it.")
    return Failure(Exit.USAGE, detail % {"path": path(), "cause": error})
