"""The secret key of a site that sets no SECRET_KEY, kept in its data folder."""

import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy

FILE_NAME = "secret_key"


def on_first_use(data_dir: Path) -> str:
    """A lazy string, so that a command which signs nothing leaves no file behind."""
    load: Callable[[], str] = cache(lambda: read_or_make(data_dir))
    return lazy(load, str)()


def read_or_make(data_dir: Path) -> str:
    path = data_dir / FILE_NAME
    if not path.exists():
        with suppress(FileExistsError):  # another process was first, and its key stands
            write(data_dir, secrets.token_urlsafe(48), place=os.link)
    key = path.read_text(encoding="utf-8").strip()
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Put the key back, or delete the file.")
    return key


def write(data_dir: Path, key: str, place: Callable[[str, Path], None] = os.replace) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile("w", encoding="utf-8", dir=data_dir, delete=False) as draft:
        draft.write(key)
        draft.flush()
        os.fsync(draft.fileno())
    try:
        place(draft.name, data_dir / FILE_NAME)
    finally:
        Path(draft.name).unlink(missing_ok=True)
