"""Holidays, the pause, nudges, resigning and substitutes."""

from django.utils.translation import gettext as _

from games.commands import when
from games.commands.base import WORDS, Command, Context, Reader, bare, first_word
from games.services import absence, accounts, clock, invitations, reminders


def _away(context: Context, rest: str) -> Command | None:
    preposition, text = first_word(rest)
    now = context.table.now.astimezone(context.player.zone)
    meaning = WORDS.read(preposition)
    if meaning in ("until", "to"):
        until = when.read_moment(text, now)
    elif meaning in ("for", "with"):  # Russian has one word for both
        until = context.table.now + when.read_duration(text)
    elif span := when.duration_in(rest):
        until = context.table.now + span
    elif not rest or preposition[:1].isdigit():
        until = when.read_moment(rest, now)
    else:
        return None

    def run() -> str:
        absence.go_away(context.table, context.seat, until)
        return _("The clock will wait for you until then, and the table has been told.")

    shown = until.astimezone(context.player.zone).strftime("%Y-%m-%d %H:%M")
    return context.command("away", run, context.word("until"), shown)


def _back(context: Context) -> str:
    absence.come_back(context.table, context.seat)
    return _("Welcome back.")


def _pause(context: Context) -> str:
    clock.pause(context.table, context.seat)
    return _("The clock is stopped.")


def _resume(context: Context) -> str:
    clock.resume(context.table, context.seat)
    return _("The clock is running again.")


def _nudge(context: Context) -> str:
    names = ", ".join(seat.name for seat in reminders.nudge(context.table, context.seat))
    return _("Nudged: %(names)s.") % {"names": names}


def _resign(context: Context) -> str:
    absence.resign(context.table, context.seat)
    return _("You have left the game.")


def _substitute(context: Context, rest: str) -> Command | None:
    if "@" not in rest:
        return None
    name, text = first_word(rest)
    preposition, after = first_word(text)
    seat = context.seat_named(name)
    address = accounts.clean_address((after if WORDS.read(preposition) else text).rstrip(".!"))

    def run() -> str:
        invitations.invite_substitute(context.table, context.seat, seat, address)
        return _("The invitation is on its way.")

    return context.command("substitute", run, seat.name, context.word("with"), address)


READERS: dict[str, Reader] = {
    "away": _away,
    "back": bare("back", _back),
    "pause": bare("pause", _pause),
    "resume": bare("resume", _resume),
    "nudge": bare("nudge", _nudge),
    "resign": bare("resign", _resign),
    "substitute": _substitute,
}
