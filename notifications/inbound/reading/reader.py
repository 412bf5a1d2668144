"""The steps of reading a message, in order."""

from notifications.inbound.reading import mime, reports
from notifications.inbound.reading.body import body_text
from notifications.inbound.reading.machines import kind_of
from notifications.inbound.reading.mail import MAX_BYTES, Kind, Limit, Mail, OverLimit
from notifications.inbound.reading.typed import typed_text

_DELIVERY_FIELDS = (
    "delivered-to",
    "x-original-to",
    "envelope-to",
    "x-envelope-to",
    "x-delivered-to",
    "x-forwarded-to",
    "resent-to",
)


def read(raw: bytes, letter: str = "") -> Mail:
    """Read a message. Past a limit, its headers are still read, so that the sender can be told.

    `letter` is the text of the letter that it answers, if known. Pieces of that letter are then
    left out of the typed text even where nothing marks them as quoted.
    """
    message, limit = _open(raw)
    headers = message.headers
    body = body_text(message)
    kind = kind_of(message, body)
    text, full_text, report = "", body, None
    if kind in (Kind.BOUNCE, Kind.COMPLAINT):
        report = reports.report_of(message, kind, body)
        full_text = f"{body}\n{reports.returned_text(message)}"
    elif kind is Kind.REPLY:
        try:
            text = typed_text(body, letter)
        except OverLimit as error:
            limit = error.limit
    sender_name, sender = headers.author
    return Mail(
        kind=kind,
        text=text,
        full_text=full_text,
        sender=sender,
        sender_name=sender_name,
        to=headers.addresses("to"),
        cc=headers.addresses("cc"),
        names=headers.display_names("to", "cc"),
        delivered_to=headers.addresses(*_DELIVERY_FIELDS),
        subject=headers.subject,
        message_id=next(iter(headers.message_ids("message-id")), None),
        in_reply_to=headers.message_ids("in-reply-to"),
        references=headers.message_ids("references"),
        date=headers.date(),
        failed_dmarc=headers.failed_dmarc(),
        report=report,
        limit=limit,
    )


def _open(raw: bytes) -> tuple[mime.Part, Limit | None]:
    """The message with its parts; or its headers alone, and the limit that it broke."""
    message = mime.parse(raw[:MAX_BYTES])
    try:
        if len(raw) > MAX_BYTES:
            raise OverLimit(Limit.SIZE)
        return mime.unfold(message), None
    except OverLimit as error:
        return mime.Part(message.headers, b""), error.limit
