"""Carries out the commands of one message: all of them, or if one is refused, none."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from games import commands
from games.commands import Command
from games.errors import Declined
from games.models import Game
from games.services import changes
from games.services.table import Table
from notifications import confirmations
from notifications.inbound import commands as mail_commands
from notifications.inbound import precedence, refusals, script
from notifications.inbound.desk import Desk
from notifications.inbound.script import Statement
from notifications.inbound.signatures import Names, words_of
from notifications.outbound.briefs import Fate, Line, Show


def statements_in(desk: Desk, text: str) -> list[Statement]:
    """Raises `Declined` for a message that is past a limit, or unclear as a whole."""
    if desk.mail and desk.mail.limit:
        raise refusals.over_limit(desk.mail.limit)
    table = desk.own_table()
    return script.statements(text, partial(_read, desk, table), table, _names(desk, table))


def carry_out(desk: Desk, text: str) -> Desk:
    """The desk as the commands have left it, with a line for each thing that was typed."""
    try:
        found = statements_in(desk, text) or statements_in(desk, _unsubscribing_subject(desk))
    except Declined as error:
        return refuse(desk, error)
    if any(statement.is_command for statement in found):
        return all_or_nothing(desk, found)
    desk.show.add(Show.HELP)
    return refuse(desk, refusals.no_command(desk, [each.text for each in found]), found)


def all_or_nothing(desk: Desk, found: Sequence[Statement]) -> Desk:
    """The move is played last, since it can end the turn or the game that the rest is about."""
    done = replace(desk, lines=[], show=set(), hints=[])
    try:
        with transaction.atomic():
            for statement in sorted(found, key=lambda each: each.answers):
                line = run(done, statement)
                done.lines.insert(0 if statement.answers else len(done.lines), line)
                if statement.verb == "yes" and done.is_deleted():
                    break
    except Declined as error:
        desk.player.refresh_from_db()
        translation.activate(desk.player.language)
        return refuse(desk, error, found, cause=statement)
    return done


def refuse(
    desk: Desk, error: Declined, found: Sequence[Statement] = (), cause: Statement | None = None
) -> Desk:
    desk.refusal = error.code
    desk.lines = [Line(Fate.REFUSED, cause.text if cause else "", error.message)]
    undone = _("Not carried out: a reply counts whole or not at all, so please send it again.")
    for other in found:
        if other is not cause:
            note = undone if other.is_command else other.note
            desk.lines.append(Line(Fate.IGNORED, other.text, note))
    return desk


def run(desk: Desk, statement: Statement) -> Line:
    """Each command is read anew, since the ones before it may have changed what it means."""
    if not statement.is_command:
        return Line(Fate.IGNORED, statement.text, statement.note)
    if command := mail_commands.read(desk, statement.text):
        return Line(Fate.DONE, command.understood, command.run())
    if desk.game_id is None:
        raise refusals.unclear()
    with changes.changing(desk.game_id) as table:
        command = commands.read(desk.context(table), statement.text)
        if command is None:
            raise refusals.unclear()
        return Line(Fate.DONE, command.understood, _run_at_table(desk, table, command))


def _run_at_table(desk: Desk, table: Table, command: Command) -> str:
    if command.needs_confirmation:
        table.require_seat(desk.player)
        table.require_status(Game.Status.RUNNING)
        return mail_commands.ask(desk, confirmations.RESIGN, {"game": table.game.pk})
    can_be_replaced = command.move is not None and (command.move.answers or command.move.timeless)
    if can_be_replaced:
        precedence.require_latest(desk, table, command.move)
    was_running = table.game.status == Game.Status.RUNNING
    sentence = command.run()
    if can_be_replaced:
        desk.order_seq = table.game.seq
    if command.verb == "join" and was_running:
        desk.show.add(Show.STATUS)  # a substitute may owe nothing yet, and so get no turn letter
    if command.verb == "rematch":
        desk.new_game_id = table.game.rematch_id
    return sentence


def _read(desk: Desk, table: Table | None, text: str) -> Command | None:
    command = mail_commands.read(desk, text)
    return command or (commands.read(desk.context(table), text) if table else None)


def _names(desk: Desk, table: Table | None) -> Names:
    seats = table.seats if table else []
    own = [desk.player.name, desk.mail.sender_name if desk.mail else ""]
    own += [seat.name for seat in seats if seat.player_id == desk.player.pk]
    others = [desk.player.email.partition("@")[0], *(seat.name for seat in seats)]
    return Names(own=words_of(own), others=words_of(others))


def _unsubscribing_subject(desk: Desk) -> str:
    """A mail client's Unsubscribe button writes its word in the subject alone."""
    subject = desk.mail.subject if desk.mail else ""
    return subject if mail_commands.verb_of(subject) == ("stop", "") else ""
