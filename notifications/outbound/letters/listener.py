"""Turns a game's cues into letters to be sent. It runs under the game's lock, so it writes none."""

from datetime import datetime, time, timedelta

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.models import Game, Player
from games.services.clock import deadlines, quiet_hours
from games.services.core import cues
from games.services.core.cues import Cue
from games.services.core.table import Table
from games.services.lobby import invitations
from notifications.models import Delivery
from notifications.outbound.delivery import outbox
from notifications.outbound.letters import specs
from notifications.outbound.letters.specs import Kind

TALK_BATCH = timedelta(minutes=3)
BURST = timedelta(minutes=1)
DIGEST_TIME = time(8)


def hear(table: Table, heard: list[Cue]) -> None:
    people = {seat.player_id: seat.player for seat in table.seats if seat.player}
    # Invitees and those who have just left are not loaded with the table.
    people |= Player.objects.in_bulk({cue.player_id for cue in heard} - people.keys())
    letters = []
    for cue in heard:
        player = people.get(cue.player_id)
        if player and player.gets_mail and not _is_covered(table, cue, heard):
            letters.append(_letter(table, cue, player))
        elif cue.kind is cues.Kind.TURN:
            deadlines.letter_sent(table, cue.seat_id, cue.decision)
    outbox.post(filter(None, letters))


def _is_covered(table: Table, cue: Cue, heard: list[Cue]) -> bool:
    """Whether a turn letter or a last letter, cued together with this news, will tell it."""
    return cue.kind in (cues.Kind.URGENT, cues.Kind.TALK) and any(
        other.player_id == cue.player_id
        and other.kind in (cues.Kind.TURN, cues.Kind.OVER)
        and _shown_seq(table, other) >= cue.seq
        for other in heard
    )


def _shown_seq(table: Table, cue: Cue) -> int:
    """The latest event at which the cue's question is known to have stood open."""
    still_open = any(
        seat.pk == cue.seat_id and seat.due and seat.decision == cue.decision
        for seat in table.seats
    )
    return table.game.seq if still_open else cue.seq


def _letter(table: Table, cue: Cue, player: Player) -> Delivery | None:
    def letter(name: str, kind: Kind, spec: specs.Spec, due_at: datetime | None = None) -> Delivery:
        seat = next((seat for seat in table.seats if seat.pk == cue.seat_id), None)
        key = f"{spec.__struct_config__.tag}:{table.game.pk}:{player.pk}:{name}"
        return specs.letter(key, kind, spec, due_at, player=player, game=table.game, seat=seat)

    can_wait = cue.kind is cues.Kind.TALK or cue.detail == "half"
    if can_wait and player.mail == Player.Mail.DIGEST:
        return _digest(player)
    match cue.kind:
        case cues.Kind.INVITATION | cues.Kind.INVITATION_REMINDER:
            again = cue.kind is cues.Kind.INVITATION_REMINDER
            # An address that has never answered gets one of each, however often it is invited.
            name = f"{cue.kind}:{cue.revision if player.confirmed_at else 'once'}"
            kind = Kind.REMINDER if again else Kind.INVITATION
            return letter(name, kind, specs.Invitation(is_reminder=again))
        case cues.Kind.INVITATION_WITHDRAWN if player.confirmed_at:
            with translation.override(player.language):
                text, title = invitations.why_closed(table), _("Your invitation has ended")
            note = specs.Note(player.email, player.language, text, title)
            return letter(str(cue.revision), Kind.OVER if table.game.is_over else Kind.NEWS, note)
        case cues.Kind.TURN:
            turn = specs.Turn(cue.decision, _shown_seq(table, cue))
            return letter(cue.decision, Kind.TURN, turn)
        case cues.Kind.REMINDER:
            reminder = specs.Reminder(cue.decision, cue.detail)
            return letter(f"{cue.decision}:{cue.detail}", Kind.REMINDER, reminder)
        case cues.Kind.URGENT if cue.detail:
            due_at = _after_burst(table, player, cue.detail)
            name = f"{cue.detail}:{cue.revision}"
            return letter(name, Kind.NEWS, specs.News(cue.revision), due_at)
        case cues.Kind.URGENT | cues.Kind.TALK:
            due_at = table.now + TALK_BATCH if can_wait else None
            return letter(f"{cue.kind}:{cue.revision}", Kind.NEWS, specs.News(cue.revision), due_at)
        case cues.Kind.OVER if cue.detail or not _was_deserted(table.game):
            return letter("", Kind.OVER, specs.Over())
        case _:
            return None  # plain news waits for the next letter


def _after_burst(table: Table, player: Player, mover: str) -> datetime | None:
    """News of a seat's first move goes at once. What follows close behind shares a letter."""
    span = min(BURST, table.game.turn_time / 4)
    recent = Delivery.objects.filter(
        game=table.game, player=player, created_at__gt=table.now - span, key__contains=f":{mover}:"
    )
    return table.now + span if recent.exists() else None


def _was_deserted(game: Game) -> bool:
    """Its players have stopped answering, and were told when it would end."""
    return game.status == Game.Status.ABANDONED and game.seq > 0


def _digest(player: Player) -> Delivery:
    now = timezone.localtime(timezone=player.zone)
    day = now.date() + timedelta(days=now.time() >= DIGEST_TIME)
    due_at = quiet_hours.after_quiet(player, datetime.combine(day, DIGEST_TIME, player.zone))
    key = f"digest:{player.pk}:{day}"
    return specs.letter(key, Kind.NEWS, specs.Digest(), due_at, player=player)
