"""Aliases, confirming a request, and leaving."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.commands import Command, Show, addresses_in
from games.engine.commands import split
from games.errors import Refused
from notifications import aliases, confirmations
from notifications.inbound.replies.commands.base import WORDS, Reader, argument, bare, command
from notifications.inbound.replies.session import MailSession


def _data(session: MailSession) -> str:
    session.show.add(Show.DATA)
    return ""


def _yes(session: MailSession, rest: str) -> Command | None:
    token = session.token
    if token is None or token.confirmation_id is None or split(rest):
        return None

    def run() -> str:
        if session.sender != session.player.email:
            message = _("An alias cannot confirm this. Reply from the address that it was sent to.")
            raise Refused("alias_cannot_confirm", message)
        outcome = confirmations.settle_by_reply(token)
        if outcome.game_id != session.game_id:
            session.new_game_id = outcome.game_id
        return outcome.text

    return command("yes", run)


def _alias(session: MailSession, rest: str) -> Command | None:
    """`alias`, `alias ADDRESS` or `alias remove ADDRESS`"""

    def show() -> str:
        listed = ", ".join([session.player.email, *aliases.of(session.player)])
        return _("You can reply from: %(addresses)s.") % {"addresses": listed}

    def add() -> str:
        aliases.request(session.player, addresses[0], under=session.mail)
        return session.asked()

    def remove() -> str:
        aliases.remove(session.player, addresses[0])
        return _("Replies from that address no longer count as yours.")

    session.needs_receipt = True
    if not split(rest):
        return command("alias", show)
    if not (addresses := addresses_in(rest)):
        return None
    meanings = {
        WORDS.read(word) for part in rest.split() if "@" not in part for word in split(part)
    }
    if addresses[1:] or not meanings <= {"add", "remove", "off"}:
        message = _("Give one address, with “%(remove)s” before it to take it away.")
        raise Refused("unknown_command", message % {"remove": argument("remove")})
    if meanings - {"add"}:
        return replace(command("alias", remove, argument("remove"), *addresses), verb="unalias")
    return command("alias", add, *addresses)


READERS: dict[str, Reader] = {
    "data": bare("data", _data),
    "yes": _yes,
    "alias": _alias,
    "delete": bare("delete", lambda session: session.ask(confirmations.DELETE_ACCOUNT)),
}
