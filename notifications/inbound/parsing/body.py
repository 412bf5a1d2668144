"""The text of a message's body, out of whichever parts hold it."""

import re
from email.errors import InvalidBase64LengthDefect
from email.message import EmailMessage

from notifications.inbound.parsing import markup, mime
from notifications.inbound.parsing.text import abridge, clean
from notifications.parsed_mail import Limit

UNDECODED = "\ufffd"

_PAGE = re.compile(r"\s*+<(?:!doctype html|html|body|div)[ >]", re.IGNORECASE)


def body_texts(message: EmailMessage) -> tuple[str, str]:
    """The body as a program reads it, plain part first, and as a person sees it, HTML first."""
    plain, shown = _parts(message, "text/plain"), _parts(message, "text/html")
    texts, lines, tags = {}, 0, 0
    for part in {*plain, *shown}:
        text = decode(part)
        mime.check(Limit.LINES, lines := lines + text.count("\n"))
        if not text or text.isspace():  # some providers add an empty part of each kind
            continue
        if part.get_content_subtype() == "html" or _PAGE.match(text):
            mime.check(Limit.TAGS, tags := tags + text.count("<"))
            texts[part] = markup.to_text(text)
        else:
            texts[part] = _unflow(part, abridge(text))
    # Apple Mail cuts the body in two around a picture.
    body, seen = ([texts[part] for part in each if part in texts] for each in (plain, shown))
    return clean(abridge("\n".join(body or seen))), clean(abridge("\n".join(seen or body)))


def decode(part: EmailMessage) -> str:
    """A part's text in its declared charset, with `UNDECODED` for each byte that does not fit."""
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes) or InvalidBase64LengthDefect in map(type, part.defects):
        return UNDECODED
    try:
        charset = part.get_content_charset() or "utf-8"
        # Punycode is no charset, and takes quadratic time.
        return data.decode("ascii" if "punycode" in charset else charset, "replace")
    except (LookupError, TypeError, ValueError, RuntimeError):  # it names no charset we know
        return data.decode("ascii", "replace")


def _parts(part: EmailMessage, preferred: str) -> list[EmailMessage]:
    kind = part.get_content_type()
    if kind in ("text/plain", "text/html"):
        return [part]
    inline = (
        child
        for child in mime.children(part)
        if child.get_content_disposition() != "attachment" and not child.get_filename()
    )
    found = [parts for child in inline if (parts := _parts(child, preferred))]
    if kind == "multipart/alternative":
        found.sort(key=lambda parts: all(each.get_content_type() != preferred for each in parts))
    is_choice = kind in ("multipart/alternative", "multipart/related")
    return [each for parts in (found[:1] if is_choice else found) for each in parts]


def _unflow(part: EmailMessage, text: str) -> str:
    """Join the lines that the client wrapped (RFC 3676)."""
    if str(part.get_param("format")).lower() != "flowed":
        return text
    delete_space = str(part.get_param("delsp")).lower() == "yes"
    pieces, open_at_depth = [], None
    for line in text.replace("\r\n", "\n").split("\n"):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        if depth != open_at_depth or content in ("", "-- "):
            pieces.append("\n> " if depth else "\n")
        flows = content.endswith(" ") and content.strip() not in ("", "--")
        pieces.append(content[:-1] if flows and delete_space else content)
        open_at_depth = depth if flows else None
    return "".join(pieces)[1:]
