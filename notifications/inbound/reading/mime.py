"""A message's tree of parts.

The standard library builds the whole tree before its size can be known. This stops at a limit,
and decodes no attachment.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from notifications.inbound.reading import charsets, transfer
from notifications.inbound.reading.headers import Headers
from notifications.inbound.reading.mail import MAX_DEPTH, MAX_PARTS, Limit, OverLimit

_PREAMBLE = re.compile(rb"(?:\xef\xbb\xbf)?\n*+(?:>?From .*+\n)?")
_FIELD_START = re.compile(rb"[!-9;-~]++[ \t]*+:")


@dataclass
class Part:
    headers: Headers
    body: bytes
    children: tuple["Part", ...] = ()

    @cached_property
    def type(self) -> str:
        named = self.headers.keyword("content-type")
        return named if "/" in named else "text/plain"

    @cached_property
    def is_attachment(self) -> bool:
        return bool(
            self.headers.keyword("content-disposition") == "attachment"
            or self.headers.parameter("filename", "content-disposition")
            or self.headers.parameter("name")
        )

    @cached_property
    def content(self) -> bytes:
        return transfer.undo(self.body, self.headers.keyword("content-transfer-encoding"))

    @cached_property
    def text(self) -> str:
        return charsets.decode(self.content, self.headers.parameter("charset"))

    def walk(self) -> Iterator["Part"]:
        """This part and those inside it. An attached message is not entered."""
        yield self
        for child in self.children:
            yield from child.walk()


def parse(raw: bytes) -> Part:
    """A message's headers and body, whatever its line ends. `unfold` finds its parts."""
    data = re.sub(rb"\r\r\n|\r\n?", b"\n", raw)
    return _part(_PREAMBLE.sub(b"", data, count=1))


def unfold(message: Part) -> Part:
    """The message with its parts, or OverLimit."""
    count = 0

    def descend(part: Part, depth: int) -> Part:
        nonlocal count
        if not part.type.startswith("multipart/"):
            return part
        if depth > MAX_DEPTH:
            raise OverLimit(Limit.DEPTH)
        children = []
        for section in _sections(part.body, part.headers.parameter("boundary").encode()):
            count += 1
            if count > MAX_PARTS:
                raise OverLimit(Limit.PARTS)
            children.append(descend(_part(section), depth + 1))
        return Part(part.headers, b"", tuple(children)) if children else part

    return descend(message, 1)


def _part(data: bytes) -> Part:
    if not _FIELD_START.match(data):
        return Part(Headers(b""), data.removeprefix(b"\n"))
    block, _, body = data.partition(b"\n\n")
    return Part(Headers(block), body)


def _sections(body: bytes, boundary: bytes) -> Iterator[bytes]:
    """What lies between the boundaries. The last boundary may be missing."""
    body = b"\n" + body
    start = None
    for line in re.finditer(rb"\n--%b(--)?[ \t]*+(?=\n|\Z)" % re.escape(boundary), body):
        if start is not None:
            yield body[start : line.start()]
        if line[1]:
            return
        start = line.end() + 1
    if start is not None:
        yield body[start:]
