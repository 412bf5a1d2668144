"""What one stored message does, and its one answer. It all runs in the message's transaction."""

from dataclasses import replace
from datetime import timedelta

import msgspec
from django.utils import translation
from django.utils.translation import gettext as _

from games.commands import Fate, Line
from games.models import Player, Seat
from games.services.accounts import players
from games.services.clock import absence
from games.services.core import changes, quotas
from notifications.inbound.parsing import Mail
from notifications.inbound.replies import (
    answering,
    language,
    refusals,
    repeats,
    running,
    tokenless,
    unread,
)
from notifications.inbound.replies.repeats import Verdict
from notifications.models import IncomingMail, ReplyToken
from notifications.outbound.letters import answers
from notifications.outbound.letters.rendering import command_marks

# To each address, so that no loop with a machine can run.
ANSWERS_WITH_TOKEN = 60
ANSWERS_WITHOUT = 3
HOUR = timedelta(hours=1)


def handle(row: IncomingMail) -> None:
    """Leaves the row's `refusal` and `order_seq` set, for the caller to store."""
    mail = _content(row)
    if mail.report:
        if row.player and (mail.report.dead_address or mail.report.unwanted):
            players.mark_unreachable(row.player)
    elif row.token:
        mail = replace(mail, text=command_marks.without_marked_lines(mail.text))
        language.follow(row.token, mail)
        with translation.override(row.token.player.language):
            _handle_reply(row, mail, row.token)
    elif _may_answer(f"unproven:{row.sender}", ANSWERS_WITHOUT):
        tokenless.handle(row, mail)
    else:
        row.refusal = row.refusal or "too_many"


def report_given_up(row: IncomingMail) -> None:
    """Tell a player that their reply was given up, touching as little as can be."""
    if row.token and _may_answer(f"proven:{row.player_id}", ANSWERS_WITH_TOKEN - 1):
        player = row.token.player
        with translation.override(player.language):
            text = _(
                "The server failed to handle your reply, and nothing in it was carried out. "
                "The fault is ours. Please send it again, in reply to the same letter."
            )
            answers.to_stranger(f"{row.fingerprint}:apology", _content(row), player.email, text)


def _handle_reply(row: IncomingMail, mail: Mail, token: ReplyToken) -> None:
    """Commands are carried out past the ration of answers too, so that no move is lost to it."""
    player = token.player
    session = running.session_for(row, mail, player)
    verdict = repeats.judge(row, session, mail)
    if verdict is Verdict.LOOP:
        row.refusal = "repeated"
        return
    players.confirm(player, mail.sender_name)
    notes = _reclaim_seat(player, token.game_id) if verdict is Verdict.PERSON else []
    cause = repeats.holiday_refusal() if verdict is Verdict.HOLIDAY else unread.refusal(mail)
    session = running.refuse(session, cause) if cause else running.carry_out(session, mail.text)
    row.refusal, row.order_seq = session.error.code if session.error else "", session.order_seq
    if not _may_answer(f"proven:{player.pk}", ANSWERS_WITH_TOKEN - 1):
        if not _may_answer(f"last:{player.pk}", 1):
            return
        notes.append(Line(Fate.IGNORED, "", refusals.last_answer(ANSWERS_WITH_TOKEN)))
    answering.answer(row, mail, session, notes)


def _reclaim_seat(player: Player, game_id: int | None) -> list[Line]:
    if game_id is None:
        return []
    with changes.changing(game_id) as table:
        seat = table.seat_of(player)
        if seat is None or table.game.is_over:
            return []
        was_minded = seat.status == Seat.Status.MINDED
        absence.reclaim(table, seat)
    note = _("A bot was minding your seat, and it is yours again.")
    return [Line(Fate.DONE, "", note)] if was_minded else []


def _may_answer(key: str, limit: int) -> bool:
    return quotas.take(f"answers:{key}", limit, HOUR) is None


def _content(row: IncomingMail) -> Mail:
    return msgspec.json.decode(row.content, type=Mail)
