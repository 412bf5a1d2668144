"""Help, aliases, confirming a request, and leaving."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.commands import Command, addresses_in
from games.engine.commands import split
from games.errors import Refused
from notifications import aliases, confirmations
from notifications.inbound.commands.base import (
    WORDS,
    Reader,
    argument,
    ask,
    asked,
    bare,
    command,
)
from notifications.inbound.desk import Desk
from notifications.outbound.briefs import Show


def _showing(verb: str, part: Show) -> Reader:
    def show(desk: Desk) -> str:
        desk.show.add(part)
        return ""

    return bare(verb, show)


def _yes(desk: Desk, rest: str) -> Command | None:
    token = desk.token
    if token is None or token.confirmation_id is None or split(rest):
        return None

    def run() -> str:
        if desk.sender != desk.player.email:
            message = _("An alias cannot confirm this. Reply from the address that it was sent to.")
            raise Refused("alias_cannot_confirm", message)
        outcome = confirmations.settle_by_reply(token)
        if outcome.game_id != desk.game_id:
            desk.new_game_id = outcome.game_id
        return outcome.text

    return command("yes", run)


def _alias(desk: Desk, rest: str) -> Command | None:
    """`alias`, `alias ADDRESS` or `alias remove ADDRESS`"""

    def show() -> str:
        listed = ", ".join([desk.player.email, *aliases.of(desk.player)])
        return _("You can reply from: %(addresses)s.") % {"addresses": listed}

    def add() -> str:
        aliases.request(desk.player, addresses[0], under=desk.mail)
        return asked(desk)

    def remove() -> str:
        aliases.remove(desk.player, addresses[0])
        return _("Replies from that address no longer count as yours.")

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
    "help": _showing("help", Show.HELP),
    "status": _showing("status", Show.STATUS),
    "data": _showing("data", Show.DATA),
    "yes": _yes,
    "alias": _alias,
    "delete": bare("delete", lambda desk: ask(desk, confirmations.DELETE_ACCOUNT)),
}
