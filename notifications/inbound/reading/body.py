"""The text of a message's body, out of whichever parts hold it."""

import re

from notifications.inbound.reading import markup
from notifications.inbound.reading.mime import Part

_PAGE = re.compile(r"\s*+<(?:!doctype html|html|body|div)[ >]", re.IGNORECASE)


def body_text(part: Part) -> str:
    """The body as plain text, its quotes marked with `>` where the client marked them at all."""
    if part.children:
        return _of_children(part)
    if part.type not in ("text/plain", "text/html"):
        return ""
    if part.type == "text/html" or _PAGE.match(part.text):
        return markup.to_text(part.text)
    if part.headers.parameter("format").lower() == "flowed":
        return _unflow(part.text, delete_space=part.headers.parameter("delsp").lower() == "yes")
    return part.text


def _of_children(part: Part) -> str:
    inline = [child for child in part.children if not child.is_attachment]
    if part.type == "multipart/alternative":
        inline.sort(key=lambda child: child.type != "text/plain")
    texts = (text for child in inline if (text := body_text(child)).strip())
    if part.type in ("multipart/alternative", "multipart/related"):
        return next(texts, "")
    return "\n".join(texts)  # Apple Mail cuts the body in two around a picture


def _unflow(text: str, *, delete_space: bool) -> str:
    """Join the lines that the client wrapped (RFC 3676)."""
    lines: list[list[str]] = []
    open_at_depth = None
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        if depth != open_at_depth or content in ("", "-- "):
            lines.append(["> "] if depth else [])
        flows = content.endswith(" ") and content.strip() not in ("", "--")
        lines[-1].append(content[:-1] if flows and delete_space else content)
        open_at_depth = depth if flows else None
    return "\n".join(map("".join, lines))
