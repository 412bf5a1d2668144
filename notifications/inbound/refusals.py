"""Why a message as a whole is turned down."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.engine.commands import fold, nearest, split
from games.errors import Declined, Forbidden, Refused
from games.models import Player
from games.services import invitations
from games.services.table import Table
from games.vocabulary import VERBS
from notifications.inbound import manners
from notifications.inbound.desk import Desk
from notifications.inbound.reading import Limit
from notifications.inbound.reading.mail import MAX_BYTES, MAX_DEPTH, MAX_PARTS, MAX_TYPED_BYTES
from notifications.outbound.harmless import EXAMPLE_MARK
from notifications.vocabulary import MAIL_VERBS

LINES_TO_SUGGEST_FOR = 5


def over_limit(limit: Limit) -> Refused:
    message, figure = {
        Limit.SIZE: (_("Your message is larger than %(limit)d MB."), MAX_BYTES >> 20),
        Limit.DEPTH: (_("Your message is nested more than %(limit)d levels deep."), MAX_DEPTH),
        Limit.PARTS: (_("Your message has more than %(limit)d parts."), MAX_PARTS),
        Limit.TEXT: (_("You typed more than %(limit)d KB of text."), MAX_TYPED_BYTES >> 10),
    }[limit]
    advice = _("Nothing in it was read. Send the command alone, with no attachment.")
    return Refused(f"over_{limit}_limit", f"{message % {'limit': figure}} {advice}")


def no_command(desk: Desk, lines: Sequence[str]) -> Declined:
    table = desk.own_table()
    if desk.game_id and table is None:
        return Forbidden("not_seated", _why_not_seated(Table.read(desk.game_id), desk.player))
    if not lines:
        message = _(
            "There was nothing typed in your reply. Write a command at the very top, above your "
            "signature and the quoted text."
        )
        return Refused("nothing_typed", message)
    known = VERBS.known | MAIL_VERBS.known | (table.ruleset.commands.VERBS if table else set())
    message = _("No line of your message is a command. Put each command on a line of its own.")
    return Refused("unknown_command", f"{message} {_suggestion(lines, known)}".strip())


def _why_not_seated(table: Table, player: Player) -> str:
    has_sat = any(seat.player_id == player.pk for seat in table.seats)
    if table.game.guests.contains(player) and not has_sat:
        return invitations.why_closed(table)
    return _("You have no seat or invitation in that game now, so its letters play nothing.")


def _suggestion(lines: Sequence[str], verbs: frozenset[str]) -> str:
    if any(line.startswith(EXAMPLE_MARK) for line in lines):
        return _("When you copy an example, leave out the “%(mark)s”.") % {"mark": EXAMPLE_MARK}
    for word in (word for line in lines[:LINES_TO_SUGGEST_FOR] for word in split(line)[:1]):
        alike = sorted(verb for verb in verbs if abs(len(verb) - len(word)) <= 1)
        is_unknown = fold(word) not in verbs and not manners.is_polite(word)
        if is_unknown and (near := nearest(word, alike, limit=1)):
            return _("Did you mean “%(near)s” by “%(word)s”?") % {"near": near[0], "word": word}
    return ""


def unclear() -> Refused:
    return Refused("unknown_command", _("This begins like a command, but cannot be read as one."))


def of_sender(code: str) -> Forbidden:
    """It goes to an address that has proved nothing, so it tells nothing."""
    if code == "failed_dmarc":
        message = _(
            "Your message failed the DMARC check of its sender's domain, so it may be forged. "
            "Nothing was done. Send it again through your mailbox's own server."
        )
        return Forbidden(code, message)
    message = _(
        "The letter that you answered was written to another address, so nothing was done. "
        "If both addresses are yours, reply from that one. There you can also write “alias” and "
        "this address, to have replies from here count too."
    )
    return Forbidden(code, message)


def last_answer(limit: int) -> str:
    message = _(
        "An address gets %(limit)d answers an hour, and this is the last for now. Your commands "
        "will still be carried out, but for up to an hour no receipt or refusal may come."
    )
    return message % {"limit": limit}
