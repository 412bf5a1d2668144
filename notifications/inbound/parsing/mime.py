"""The standard library's parser, held to our limits."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from email.message import EmailMessage
from email.parser import BytesParser
from email.policy import EmailPolicy
from io import BytesIO
from itertools import count
from typing import Any, cast

from notifications.parsed_mail import LIMITS, Limit, Unread

_MAX_HEAD, _MAX_VALUE, _MAX_PARAMETERS = 512 * 1024, 16 * 1024, 12


class _Policy(EmailPolicy):
    """The default policy, but a field stays a short string until `Headers` is asked for it.

    Parsing a field takes quadratic time, and the default does it anew at every look-up.
    """

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        if name.lower().startswith("content-"):
            value = ";".join(value[:1024].split(";")[:_MAX_PARAMETERS])
        return name, value[:_MAX_VALUE]

    def header_fetch_parse(self, name: str, value: str) -> str:
        return " ".join(value.encode(errors="surrogateescape").decode(errors="replace").split())


def parse(raw: bytes) -> EmailMessage:
    """The message with its parts. Raises `Unread` as soon as it passes a limit."""
    check(Limit.SIZE, len(raw))
    check(Limit.LINES, raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n"))
    parts = count(1)

    class Part(EmailMessage):
        depth = 0

        def attach(self, payload: Any) -> None:
            payload.depth = self.depth + 1
            check(Limit.DEPTH, payload.depth)
            check(Limit.PARTS, next(parts))
            super().attach(payload)

    return _parse(raw, Part)


def parse_head(raw: bytes) -> EmailMessage:
    head = b"\n".join(raw[:_MAX_HEAD].split(b"\n", 5000)[:5000])
    return _parse(head, EmailMessage, headers_only=True)


def check(limit: Limit, amount: int) -> None:
    if amount > LIMITS[limit]:
        raise Unread(limit)


def children(part: EmailMessage) -> list[Any]:
    return list(part.iter_parts()) if part.get_content_maintype() == "multipart" else []


def walk(part: EmailMessage) -> Iterator[EmailMessage]:
    """This part and those inside it. An attached message is not entered."""
    yield part
    for child in children(part):
        yield from walk(child)


def _parse(raw: bytes, part: Any, *, headers_only: bool = False) -> EmailMessage:
    stream = BytesIO(raw.removeprefix(BOM_UTF8).lstrip().replace(b"\r\r\n", b"\n"))
    return cast(EmailMessage, BytesParser(part, policy=_Policy()).parse(stream, headers_only))
