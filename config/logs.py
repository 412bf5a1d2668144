"""Log lines, as text or JSON, with whatever looks like a token or a password struck out."""

import json
import logging
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

HIDDEN = "[hidden]"
SHORTEST_TOKEN = 20

# Each matches a secret by what stands before it.
LABELLED = re.compile(
    r"""(\bBearer\s+)[^\s"']+
      | (://[^\s/:@]{0,256}:)[^\s/]{1,256}(?=@)
      | (\w\+)[\w.=-]{1,256}(?=@)
      | (\b(?:token|code|key|secret|password)=)[^\s&"']+""",
    re.IGNORECASE | re.VERBOSE,
)
LONG_RUN = re.compile(rf"[A-Za-z0-9_-]{{{SHORTEST_TOKEN},}}")
UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
VOWEL = re.compile(r"[aeiouy]", re.IGNORECASE)
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]")
STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}


def redact(text: str, secrets: Iterable[str] = ()) -> str:
    for secret in secrets:
        text = text.replace(secret, HIDDEN)
    text = LABELLED.sub(lambda found: found[found.lastindex or 0] + HIDDEN, text)
    return LONG_RUN.sub(lambda found: found[0] if _is_a_name(found[0]) else HIDDEN, text)


def _is_a_name(run: str) -> bool:
    """An id, or words joined as in the name of a function or a class."""
    if any(map(str.isdigit, run)):
        return bool(UUID.fullmatch(run))
    lengths = [len(word) for word in WORD.findall(run)]
    pronounceable = 4 * len(VOWEL.findall(run)) >= sum(lengths) >= 4 * len(lengths)
    return pronounceable and max(lengths, default=0) < SHORTEST_TOKEN


class SkipReadiness(logging.Filter):
    """A site that is not ready yet says so to whoever asks, which is no error to log."""

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(getattr(record, "request", None), "path", None) != "/readyz"


class ExplainWrongHost(logging.Filter):
    """Django's own record has a traceback, and advises a setting that is no variable here."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg = "Refused a request for %.100r, which is not the host of TURNPOST_BASE_URL"
        record.args = (vars(record)["request"].headers.get("Host"),)
        record.exc_info = None
        return True


class TextFormatter(logging.Formatter):
    """Redacts the finished text, since a traceback can hold a token as well as a message can."""

    def __init__(self, secrets: Iterable[str | None] = ()) -> None:
        super().__init__("%(asctime)s %(levelname)s %(processName)s %(name)s: %(message)s")
        self.secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        # Later lines are indented, so that nobody's text can pass for a record of its own.
        text = redact(super().format(record), self.secrets)
        return CONTROL.sub("?", text).replace("\n", "\n    ")


class JsonFormatter(TextFormatter):
    """One object a line. Plain values given as `extra` become fields."""

    def format(self, record: logging.LogRecord) -> str:
        fields: dict[str, Any] = {
            name: value
            for name, value in vars(record).items()
            if name not in STANDARD_FIELDS and isinstance(value, str | int | float)
        }
        fields |= {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "part": record.processName,
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info:
            fields["traceback"] = self.formatException(record.exc_info)
        return json.dumps(
            {
                name: redact(value, self.secrets) if isinstance(value, str) else value
                for name, value in fields.items()
            }
        )
