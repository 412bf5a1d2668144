"""What a bounce or a complaint says about the letter that it returns."""

import re
from email.message import EmailMessage
from typing import Any

from notifications.inbound.parsing import mime
from notifications.inbound.parsing.body import body_texts, decode
from notifications.inbound.parsing.headers import ADDRESS, Headers
from notifications.inbound.parsing.text import clean
from notifications.parsed_mail import Kind, Report, Unread

_MAX_NOTICE = 64 * 1024
_ORIGINAL_TYPES = ("message/rfc822", "message/global", "text/rfc822-headers")
_FIRST_ORIGINAL_FIELD = re.compile(
    r"^[ \t>]*+(?:received|return-path|dkim-signature|message-id|mime-version|reply-to):",
    re.IGNORECASE | re.MULTILINE,
)
_FIELD = re.compile(r"^[!-9;-~]++:.*+(?:\n[ \t].*+)*+", re.MULTILINE)
_STATUS = re.compile(r"(?<![\d.])([245])\.(\d\.\d{1,3})(?!\.?\d)")
_SERVER_REPLY = re.compile(r"(?<![\w.])[45]\d\d[ -].++(?:\n.++){0,3}")
_NO_SUCH_USER = re.compile(r"\bno such user\b")  # Yandex says so under the code for a policy
# RFC 3463: no such mailbox, no such domain, a bad address, moved, a null MX, disabled.
_DEAD_STATUSES = {"1.1", "1.2", "1.3", "1.6", "1.10", "2.1"}
_DELAY = re.compile(
    r"\bdelayed\b|will (?:retry|be retried|(?:keep|continue) (?:trying|to try))"
    r"|warning (?:message )?only|not yet been delivered|temporar(?:y|ily)"
)
_OTHER_CAUSE = re.compile(
    r"quota|(?:mailbox|folder|inbox) (?:is )?full|out of storage|too (?:large|big|many)|spam\b"
    r"|polic(?:y|ies)|(?:black|block) ?list|blocked|reputation|dmarc|\bspf\b|virus|rate limit"
    r"|at a rate|sender (?:address|verif|rejected|domain)|relay(?:ing)? (?:access )?denied"
    r"|try (?:again )?later|limit exceeded|переполнен|спам"
)
_DEAD_WORDS = re.compile(
    r"(?:unknown|invalid|no such|bad) (?:local )?(?:user|recipient|mailbox|address|domain)"
    r"|(?:user|recipient|mailbox|address|account|domain|host)(?: name)?(?: @)? ?"
    r"(?:is |was |has been )?(?:unknown|not ?found|disabled|terminated|discontinued|not recognized)"
    r"|not listed in|(?:does not|doesn't) (?:exist|have an? \S++ account)"
    r"|(?:couldn't be|could not be|wasn't) found"
    r"|no mailbox here|mailbox unavailable|unroute?able address|не существует|не найден|нет такого"
)


def returned_text(message: EmailMessage) -> str:
    """The text of the original that a report encloses."""
    original = _original(message)
    try:
        return body_texts(original)[0] if original else ""
    except (Unread, TypeError, ValueError):
        return ""


def report_of(message: EmailMessage, headers: Headers, kind: Kind, body: str) -> Report:
    notice, pasted = _split_notice((body or _undivided(message))[:_MAX_NOTICE])
    blocks = [
        block
        for part in mime.walk(message)
        if part.get_content_type().endswith(("delivery-status", "feedback-report"))
        for block in part.walk()
    ]
    fields = Headers(*blocks) if blocks else _fields_in(notice)
    enclosed = _original(message)
    original = Headers(enclosed) if enclosed else _fields_in(pasted)
    ids = original.message_ids("message-id")
    ids += headers.message_ids("in-reply-to", "references", "x-original-message-id")
    harmless = fields.keyword("feedback-type") in ("not-spam", "auth-failure")
    return Report(
        dead_address=kind is Kind.BOUNCE and _is_dead(fields, notice),
        unwanted=kind is Kind.COMPLAINT and not harmless,
        recipient=_recipient(headers, fields, original, notice),
        message_ids=tuple(dict.fromkeys(ids)),
        addresses=original.addresses("reply-to", "return-path", "from", "to"),
    )


def _original(message: EmailMessage) -> EmailMessage | None:
    for part in mime.walk(message):
        kind = part.get_content_type()
        if kind.startswith(_ORIGINAL_TYPES) and "status" not in kind:
            enclosed: Any = next(part.iter_parts(), None)
            return enclosed or mime.parse_head(_undivided(part).encode())
    return None


def _undivided(message: EmailMessage) -> str:
    """The text of a part that holds no others, as a report with broken boundaries does not."""
    return "" if message.is_multipart() else clean(decode(message)[:_MAX_NOTICE])


def _fields_in(text: str) -> Headers:
    """The lines of a notice that look like fields, wherever they stand."""
    return Headers(mime.parse_head("\n".join(_FIELD.findall(text)).encode()))


def _split_notice(text: str) -> tuple[str, str]:
    """The server's own words, and the original where it is pasted below them."""
    field = _FIRST_ORIGINAL_FIELD.search(text)
    if not field:
        return text, ""
    start = text.rfind("\n\n", 0, field.start()) + 1 or field.start()
    return text[:start], re.sub(r"(?m)^[ \t>]++(?=[\w-]++:)", "", text[start:])


def _recipient(headers: Headers, fields: Headers, original: Headers, notice: str) -> str | None:
    ourselves = headers.addresses("from", "to") + original.addresses("from", "reply-to")
    candidates = (
        *fields.addresses("original-recipient", "final-recipient", "original-rcpt-to"),
        *headers.addresses("x-failed-recipients", "x-hmxmroriginalrecipient"),
        *original.addresses("to"),
        *(address for address in ADDRESS.findall(notice.lower()) if address not in ourselves),
    )
    return next(iter(candidates), None)


def names_a_dead_address(reply: str) -> bool:
    """Whether a server's refusal says that there is no such mailbox."""
    return _is_dead(Headers(), reply)


def _is_dead(fields: Headers, notice: str) -> bool:
    """In doubt an address is alive: a letter too many costs less than a player cut off."""
    action = fields.keyword("action")
    if action not in ("", "failed"):
        return False
    reply = _SERVER_REPLY.search(notice)
    diagnosis = fields.first("diagnostic-code") or (reply[0] if reply else "")
    # A notice's general advice names every possible cause, so the diagnosis goes first.
    words = re.sub(
        r"https?://\S++|(?<!\S)[^\s@]++@\S++", "@", " ".join((diagnosis or notice).lower().split())
    )
    statuses = _STATUS.findall(f"{fields.first('status')} {words}")
    severity, detail = next((s for s in statuses if s[1] not in ("0.0", "1.0")), ("5", ""))
    if (severity, detail) == ("5", "7.1") and _NO_SUCH_USER.search(words):
        return True
    if severity != "5" or detail.startswith(("2.2", "2.3", "3.", "6.", "7.", "1.7", "1.8")):
        return False
    if _OTHER_CAUSE.search(words) or (not action and _DELAY.search(notice.lower())):
        return False
    return detail in _DEAD_STATUSES or bool(_DEAD_WORDS.search(words))
