"""Answers to incoming mail: receipts and help."""

import json

from django.core.serializers.json import DjangoJSONEncoder
from django.utils.translation import gettext as _

from games import commands
from games.commands import Fate, Show, showing
from games.engine import registry
from games.models import Player, Seat
from games.services import history, leaving
from games.services.table import Table, active_language
from notifications.outbound import briefs
from notifications.outbound.briefs import Kind
from notifications.outbound.layout import Block, Commands, Letter, Markdown, Prose, Verdicts
from notifications.outbound.letters import digest, parts, refusal


def answer(table: Table | None, player: Player, brief: briefs.Answer, kind: Kind) -> Letter:
    if kind in (Kind.REFUSAL, Kind.QUESTION):
        write = refusal.refusal if kind is Kind.REFUSAL else refusal.question
        return write(table, player, brief)
    seat = table.seat_of(player) if table else None
    show, decision = brief.show, brief.decision
    blocks, asks = _verdicts(brief), False
    blocks += [Prose(brief.told)] if brief.told else []
    if Show.HELP in show:
        blocks.append(Prose([_("Write above the quoted letter. A move may be in your own words.")]))
    if table and seat and table.game.seq and Show.STATUS in show:
        # A receipt keeps the decision that it answered, so it cannot put a newer question.
        asks = kind is not Kind.RECEIPT or decision in ("", seat.decision)
        blocks += parts.question(table, seat) if asks else []
        blocks += parts.board(table, seat, table.view(seat), with_moves=asks)
        decision = seat.decision if asks else decision
    elif table and seat and seat.decision == decision and Show.HELP in show:
        blocks += [*parts.question(table, seat), *parts.moves(table, seat)]
        asks = True
    if Show.STATUS in show:
        blocks += _status(table, player, seat)
    blocks += _commands(table if Show.HELP in show else None, player, brief)
    if Show.RULES in show:
        blocks += _rules(table, brief.ruleset)
    if Show.DATA in show:
        blocks.append(Prose([_("All that we keep about you is in the attached file.")]))

    title = _title(kind, brief)
    if table:
        letter = parts.game_letter(
            table,
            player,
            title,
            blocks,
            decision=decision,
            puts_question=asks or bool(table.invitation_of(player)),
        )
    else:
        letter = parts.personal_letter(player, title, blocks)
    if Show.DATA in show:
        data = leaving.personal_data(player)
        letter.attachment = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
    return letter


def note(brief: briefs.Note) -> Letter:
    title = brief.title or _("About your letter")
    blocks: list[Block] = [Prose(brief.text.splitlines())]
    return Letter(subject=f"Turnpost: {title}", kicker="Turnpost", title=title, blocks=blocks)


def _title(kind: Kind, brief: briefs.Answer) -> str:
    if kind is Kind.RECEIPT:
        return _("Got it")
    if brief.told and not brief.show:
        return _("You asked")
    return _("Where things stand") if Show.STATUS in brief.show else _("How to play")


def _verdicts(brief: briefs.Answer) -> list[Block]:
    labels = {Fate.DONE: _("Done"), Fate.REFUSED: _("Refused"), Fate.IGNORED: _("Ignored")}
    return [Verdicts([(labels[line.fate], line) for line in brief.lines])] if brief.lines else []


def _status(table: Table | None, player: Player, seat: Seat | None) -> list[Block]:
    if table and (seat or table.invitation_of(player)):
        return [parts.roster(table)]
    games = history.games_of(player).filter(ended_at=None).order_by("-pk")
    tables = Table.read_many(games.values_list("pk", flat=True)[: digest.MOST_GAMES])
    standings = [digest.standing(each, player) for each in tables]
    return standings or [Prose([_("You are in no game at the moment.")])]


def _commands(table: Table | None, player: Player, brief: briefs.Answer) -> list[Block]:
    offered = commands.offered(table, player) if table else []
    groups = {
        _("In this game"): [(hint.example, hint.help) for hint in offered],
        _("In any reply") if Show.HELP in brief.show else _("What you can do"): list(brief.hints),
    }
    return [Commands(hints, heading=heading) for heading, hints in groups.items() if hints]


def _rules(table: Table | None, asked_for: str) -> list[Block]:
    language = active_language()
    if ruleset := showing.rules_asked_for(table, asked_for):
        return [Markdown(ruleset.rulebook(language), heading=ruleset.title[language])]
    examples = [
        (f"{parts.mail_word('rules')} {each.title[language]}", each.tagline[language])
        for each in registry.latest().values()
    ]
    return [Commands(examples, buttons=True, heading=_("The games here"))]
