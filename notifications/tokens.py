"""Where a letter carries its token, and how mail that comes back is tied to the letter."""

import re
from collections.abc import Iterable, Sequence

from django.conf import settings

from games.models import Player
from notifications import marker
from notifications.inbound.reading import Mail
from notifications.models import Delivery, ReplyToken
from notifications.models.token import TOKEN_LENGTH

MOST_CANDIDATES = 100

# The domain is not compared, so that letters can still be answered after a site has moved.
_IN_ADDRESS = re.compile(rf"\+([a-z0-9]{{{TOKEN_LENGTH}}})@")
_IN_MESSAGE_ID = re.compile(rf"<([a-z0-9]{{{TOKEN_LENGTH}}})@")
_IN_BOUNCE_ADDRESS = re.compile(r"\+b-([0-9a-f]{18})@")


def reply_address(token: ReplyToken) -> str:
    return _tagged(token.value)


def bounce_address(delivery: Delivery) -> str:
    return _tagged(f"b-{delivery.uid}")


def message_id(delivery: Delivery, token: ReplyToken | None) -> str:
    domain = settings.TURNPOST_MAIL_ADDRESS.partition("@")[2]
    return f"<{token.value if token else delivery.uid}@{domain}>"


def find(mail: Mail, envelope: Sequence[str] = ()) -> ReplyToken | None:
    """The token of the letter that this mail answers. The caller checks who sent it."""
    if is_to_bounce_address(mail, envelope):
        return None
    return _first_known(_candidates(mail, envelope))


def is_to_bounce_address(mail: Mail, envelope: Sequence[str] = ()) -> bool:
    """Only machines write there, whatever the mail looks like."""
    return bool(_found(_IN_BOUNCE_ADDRESS, _recipients(mail, envelope)))


def addressee(mail: Mail, envelope: Sequence[str] = ()) -> Player | None:
    """Whose letter a bounce or a complaint is about, if it is about one of ours."""
    addresses, message_ids = _recipients(mail, envelope), list[str]()
    if mail.report:
        addresses += mail.report.addresses
        message_ids += mail.report.message_ids
    uids = _found(_IN_BOUNCE_ADDRESS, addresses)[:MOST_CANDIDATES]
    if delivery := Delivery.objects.filter(uid__in=uids).first():
        return delivery.player
    token = _first_known([*_found(_IN_MESSAGE_ID, message_ids), *_candidates(mail, addresses)])
    return token.player if token else None


def letter_text(token: ReplyToken) -> str:
    """The text of the token's letter, or "" once it has been pruned."""
    return Delivery.objects.filter(token=token).values_list("text", flat=True).first() or ""


def _candidates(mail: Mail, envelope: Sequence[str]) -> list[str]:
    # The last footer first: one that a player put into their talk stands above the true one.
    footers = reversed(marker.references(mail.full_text))
    return [
        *_found(_IN_ADDRESS, _recipients(mail, envelope)),
        *_found(_IN_MESSAGE_ID, [*mail.in_reply_to, *reversed(mail.references)]),
        *(reference[:TOKEN_LENGTH] for reference in footers),
    ]


def _first_known(values: list[str]) -> ReplyToken | None:
    values = values[:MOST_CANDIDATES]
    known = ReplyToken.objects.filter(value__in=values).select_related("player")
    return min(known, key=lambda token: values.index(token.value), default=None)


def _recipients(mail: Mail, envelope: Sequence[str]) -> list[str]:
    return [*envelope, *mail.delivered_to, *mail.to, *mail.cc]


def _found(pattern: re.Pattern[str], texts: Iterable[str]) -> list[str]:
    return [value for text in texts for value in pattern.findall(text.lower())]


def _tagged(tag: str) -> str:
    return settings.TURNPOST_MAIL_ADDRESS.replace("@", f"+{tag}@")
