"""A written letter as a mail message."""

from email.header import Header
from email.mime.image import MIMEImage
from email.utils import format_datetime, formataddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMultiAlternatives

from notifications import tokens
from notifications.models import Delivery
from notifications.outbound import briefs, links, markup

SENDER_NAME = "Turnpost"


class Message(EmailMultiAlternatives):
    boundary = ""  # fixed, so that a repeat is the same to the byte

    metadata: dict[str, str]  # an Anymail provider repeats it when it reports a bounce

    def message(self, *args: Any, **kwargs: Any) -> Any:
        mime = super().message(*args, **kwargs)
        if not self.subject.isascii():
            # Django's folding would leave the first line empty, which some readers keep as a space.
            mime.replace_header(
                "Subject", Header(str(self.subject), "utf-8", header_name="Subject")
            )
        if mime.get_content_subtype() == "related":
            mime.set_param("type", "multipart/alternative")  # required by RFC 2387
        for number, part in enumerate(each for each in mime.walk() if each.is_multipart()):
            part.set_boundary(f"{number}-{self.boundary}")
        return mime


def build(delivery: Delivery) -> Message:
    brief = briefs.of(delivery)
    if isinstance(brief, briefs.Note):
        recipient = brief.address
    else:
        assert delivery.player is not None
        recipient = delivery.player.email
    message = Message(
        subject=delivery.subject,
        body=delivery.text,
        from_email=tokens.bounce_address(delivery),
        to=[recipient],
        reply_to=[_reply_address(delivery)],
        headers=_headers(delivery, brief.thread),
    )
    message.metadata = {"letter": delivery.uid}
    message.boundary = delivery.uid
    message.attach_alternative(delivery.html, "text/html")
    if delivery.picture:
        picture = MIMEImage(bytes(delivery.picture), "png")
        picture["Content-ID"] = f"<{markup.PICTURE_ID}>"
        picture.add_header("Content-Disposition", "inline", filename="board.png")
        message.attach(picture)
    if delivery.attachment:
        message.attach("turnpost.json", delivery.attachment.encode(), "application/json")
    elif delivery.picture:
        message.mixed_subtype = "related"
    return message


def _reply_address(delivery: Delivery) -> str:
    token = delivery.token
    return tokens.reply_address(token) if token else settings.TURNPOST_MAIL_ADDRESS


def _headers(delivery: Delivery, thread: briefs.Thread | None) -> dict[str, str]:
    assert delivery.written_at is not None
    headers = {
        "From": formataddr((SENDER_NAME, settings.TURNPOST_MAIL_ADDRESS)),
        "Date": format_datetime(delivery.written_at),
        "Message-ID": delivery.message_id,
        "Auto-Submitted": "auto-replied" if thread else "auto-generated",
        "X-Auto-Response-Suppress": "All",
        "X-Turnpost-Kind": delivery.kind,
    }
    if delivery.game_id:
        headers["X-Turnpost-Game"] = str(delivery.game_id)
    if thread and thread.message_id:
        headers |= {"In-Reply-To": thread.message_id, "References": " ".join(thread.references)}
    headers["List-Unsubscribe"] = f"<mailto:{_reply_address(delivery)}?subject=stop&body=stop>"
    if delivery.player and settings.TURNPOST_BASE_URL.startswith("https:"):
        headers["List-Unsubscribe"] += f", <{links.unsubscribe(delivery.player)}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return headers
