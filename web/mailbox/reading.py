"""A stored letter, as a mail client would show it."""

import base64
import email
import email.policy
import html
import re
from email.message import EmailMessage
from urllib.parse import parse_qs, urlencode, urlsplit

from django.urls import reverse

from notifications import marker
from notifications.models import LocalLetter

_MAILTO = re.compile(r'href="(mailto:[^"]*)"')


def message_of(letter: LocalLetter) -> EmailMessage:
    return email.message_from_bytes(bytes(letter.raw), policy=email.policy.default)


def text_of(message: EmailMessage, subtype: str = "plain") -> str:
    body = message.get_body((subtype,))
    return str(body.get_content()) if body else ""


def page_of(letter: LocalLetter) -> str:
    """The HTML part with its pictures inlined, and its buttons leading to the reply form."""
    message = message_of(letter)
    page = text_of(message, "html").replace("<head>", '<head><base target="_top">', 1)
    for part in message.walk():
        if content_id := part["Content-ID"]:
            data = base64.b64encode(part.get_content()).decode()
            source = f'src="data:{part.get_content_type()};base64,{data}"'
            page = page.replace(f'src="cid:{content_id.strip("<>")}"', source)
    return _MAILTO.sub(lambda link: f'href="{_to_form(letter, html.unescape(link[1]))}"', page)


def attachment_of(message: EmailMessage) -> EmailMessage | None:
    return next((part for part in message.walk() if part.is_attachment()), None)


def _to_form(letter: LocalLetter, mailto: str) -> str:
    body = parse_qs(urlsplit(mailto).query).get("body", [""])[0]
    # The form quotes the whole letter, closing line and all.
    query = urlencode({"text": marker.CLOSING.sub("", body).strip()})
    return f"{reverse('mailbox:letter', args=[letter.pk])}?{query}"
