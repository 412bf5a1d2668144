"""Who is writing, and in answer to which letter."""

from collections.abc import Sequence
from dataclasses import replace

from games.errors import Invalid
from games.services.accounts import players
from notifications import aliases, tokens
from notifications.inbound.parsing import Mail
from notifications.models import ReplyToken


def address_of(mail: Mail) -> str:
    """The sender as we store addresses, or "" if there is nobody whom we could answer."""
    try:
        return players.clean_address(mail.sender or "")
    except Invalid:
        return ""


def token_of(mail: Mail, envelope: Sequence[str]) -> ReplyToken | None:
    """The token that the mail carries, whoever sent it. Raises `tokens.UnknownToken`.

    An address book can fill in the address of one letter under a reply to another. Within a game
    the older of the two counts, so that a move never lands on a question it was not meant for.
    """
    addressed = tokens.find(mail, envelope)
    answered = tokens.find(replace(mail, to=(), cc=(), delivered_to=(), references=()))
    if not (addressed and answered) or addressed.player_id != answered.player_id:
        return addressed
    if addressed.game_id != answered.game_id:
        return answered if mail.in_reply_to else addressed
    return min(addressed, answered, key=lambda token: token.pk)


def proven_address(token: ReplyToken, mail: Mail) -> str | None:
    """The sender's address as it is on file. Letters get forwarded, so it must be the token's."""
    if mail.failed_dmarc or not token.player.is_active:
        return None
    return aliases.on_file(token.player, address_of(mail))
