"""Mail with no token of its sender's. From can be forged, so what it asks for waits for a `yes`."""

import re

from django.utils import translation
from django.utils.translation import gettext as _

from games.commands import Command
from games.errors import Declined, Refused, TooMany
from games.models import Player
from games.services import accounts
from notifications import confirmations
from notifications.inbound import answering, carrying_out, refusals, repeats, unread
from notifications.inbound import commands as mail_commands
from notifications.inbound.desk import Desk
from notifications.inbound.reading import Mail
from notifications.inbound.script import Statement
from notifications.models import IncomingMail
from notifications.outbound import answers
from notifications.outbound.briefs import Fate, Line

REQUEST = "mailed_request"

# These change nothing, or ask for a confirmation of their own.
_AT_ONCE = mail_commands.SHOWING | {"alias", "delete"}
_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)


def handle(row: IncomingMail, mail: Mail) -> None:
    guess = "ru" if _CYRILLIC.search(mail.text or mail.subject) else "en"
    player = row.player or Player(email=row.sender, language=guess)
    if not player.is_active:
        row.refusal = "inactive"
        return
    with translation.override(player.language):
        try:
            if row.refusal == unread.UNKNOWN_TOKEN:
                raise unread.unknown_token()
            if row.refusal:
                raise refusals.of_sender(row.refusal)
            if cause := unread.refusal(mail):
                raise cause
            desk = Desk.for_mail(row, mail, player)
            found = _statements(desk, mail)
            read = [mail_commands.read(desk, each.text) for each in found if each.is_command]
        except Declined as error:
            row.refusal = error.code
            is_loop = error.code == "no_token" and mail.in_reply_to and repeats.was_sent_before(row)
            if not is_loop:
                answers.to_stranger(row.fingerprint, mail, row.sender, error.message)
            return
        # From here on the answer carries a token, and so needs an account.
        desk.player = accounts.find_or_add(row.sender, mail.sender_name, player.language)
        IncomingMail.objects.filter(pk=row.pk).update(player=desk.player)
        if changes := [command for command in read if command and command.verb not in _AT_ONCE]:
            desk = _ask_first(desk, changes)
        else:
            desk = carrying_out.all_or_nothing(desk, found)
        row.refusal = desk.refusal
        answering.answer(row, mail, desk)


def _statements(desk: Desk, mail: Mail) -> list[Statement]:
    """A first letter may have its command in the subject."""
    for text in (mail.text, f"{mail.subject}\n\n{mail.text}"):
        found = carrying_out.statements_in(desk, text)
        if any(statement.is_command for statement in found):
            return found
    message = _(
        "This is Turnpost, a server for board games by mail. Your message answers none of its "
        "letters and holds no command that it knows, so nothing was done. To make a move, reply "
        "to the letter that asked for it. To start a game, write “%(new)s” with your friends in "
        "Cc. For more, write “%(help)s”."
    )
    words = {"new": mail_commands.new_game_example(), "help": mail_commands.word("help")}
    raise Refused("no_token", message % words)


def _ask_first(desk: Desk, changes: list[Command]) -> Desk:
    if any(command.verb == "data" for command in changes):
        message = _("To get your data, send that command in reply to this letter.")
        return carrying_out.refuse(desk, Refused("no_token", message))
    try:
        note = mail_commands.ask(desk, REQUEST, {"commands": [each.understood for each in changes]})
    except TooMany as error:
        return carrying_out.refuse(desk, error)
    desk.lines.append(Line(Fate.DONE, "", note))
    return desk


def _describe(player: Player, data: confirmations.Data) -> str:
    message = _("A message from this address has asked for “%(commands)s”.")
    return message % {"commands": "; ".join(data["commands"])}


def _perform(player: Player, data: confirmations.Data) -> confirmations.Outcome:
    desk = Desk(player=player)
    lines = [carrying_out.run(desk, Statement(text, is_command=True)) for text in data["commands"]]
    return confirmations.Outcome(" ".join(line.note for line in lines), desk.new_game_id)


confirmations.actions[REQUEST] = confirmations.Action(describe=_describe, perform=_perform)
