"""The client's own words. The server's come in the same language, by Accept-Language."""

import gettext as catalogues
import os
from contextvars import ContextVar
from pathlib import Path

LANGUAGES = ("en", "ru")

active = ContextVar("language", default="en")


def of_system() -> str:
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    code = next(filter(None, settings), "")[:2]
    return code if code in LANGUAGES else "en"


def gettext(message: str) -> str:
    folder = Path(__file__).with_name("locale")
    return catalogues.translation("django", folder, [active.get()], fallback=True).gettext(message)
