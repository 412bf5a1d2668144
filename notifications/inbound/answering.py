"""Turns a desk into the message's one answer."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.models import Game
from games.services.table import Table
from notifications.inbound import commands as mail_commands
from notifications.inbound.desk import Desk
from notifications.inbound.reading import Mail
from notifications.models import IncomingMail
from notifications.outbound import answers
from notifications.outbound.briefs import Fate, Kind, Line, Show


def answer(row: IncomingMail, mail: Mail, desk: Desk, notes: Sequence[Line] = ()) -> None:
    # A command that only shows something has no sentence, and needs no line.
    lines = [*notes, *(line for line in desk.lines if line.fate is not Fate.DONE or line.note)]
    done = [line for line in lines if line.fate is Fate.DONE]
    if desk.is_deleted():
        text = " ".join(line.note for line in done)
        answers.to_stranger(row.fingerprint, mail, desk.player.email, text, Kind.RECEIPT)
        return
    if desk.requests and desk.requests == len(done) and not (desk.show or notes):
        return  # the letter that asks for a confirmation is the answer
    is_of_no_game = desk.lists_games and not desk.order_seq  # a move's receipt takes corrections
    game_id, decision = (None, "") if is_of_no_game else (desk.game_id, desk.decision)
    if Show.HELP in desk.show:
        desk.hints += mail_commands.hints(desk)
    if desk.new_game_id:
        game_id, decision = desk.new_game_id, ""
        desk.show.add(Show.HELP)
    elif desk.refusal and (table := desk.own_table()):
        lines += _show_question(desk, table)
    answers.to_player(
        row.fingerprint,
        mail,
        desk.player,
        lines,
        game_id=game_id,
        decision=decision,
        show=desk.show,
        hints=desk.hints,
        ruleset=desk.ruleset,
    )


def _show_question(desk: Desk, table: Table) -> list[Line]:
    """A refusal shows the question as it now stands, and says so if that is a new one."""
    seat = table.seat_of(desk.player)
    if seat is None or table.game.status != Game.Status.RUNNING:
        return []
    desk.show.add(Show.QUESTION)
    if desk.decision in ("", seat.decision) or desk.refusal == "stale_decision":
        return []
    note = _("You answered an earlier letter, and the game has moved on since.")
    return [Line(Fate.REFUSED, "", note)]
