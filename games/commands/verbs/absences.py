"""Holidays, the pause, nudges, resigning and substitutes."""

from datetime import datetime

from django.utils.translation import gettext as _

from games.commands import dates
from games.commands.addresses import addresses_in
from games.commands.base import WORDS, Command, Context, Reader, bare, first_word
from games.errors import Refused
from games.services.clock import absence, deadlines, reminders
from games.services.lobby import invitations
from games.vocabulary import VERBS


def _away(context: Context, rest: str) -> Command | None:
    if (until := _end_of_holiday(context, rest)) is None:
        return None

    def run() -> str:
        absence.go_away(context.table, context.seat, until)
        return _("The clock will wait for you until then, and the table has been told.")

    shown = until.astimezone(context.player.zone).strftime("%Y-%m-%d %H:%M")
    return context.command("away", run, context.word("until"), shown)


def _end_of_holiday(context: Context, rest: str) -> datetime | None:
    preposition, text = first_word(rest)
    now = context.table.now.astimezone(context.player.zone)
    meaning = WORDS.read(preposition)
    if meaning in ("until", "to"):
        return dates.read_moment(text, now)
    if meaning in ("for", "with"):  # Russian has one word for both
        return context.table.now + dates.read_duration(text)
    if span := dates.duration_in(rest):
        return context.table.now + span
    if period := dates.period_in(rest, now):
        first_day, end = period
        if first_day <= now.date():
            return end
    elif not rest or preposition[:1].isdigit():
        return dates.read_moment(rest, now)
    elif not dates.begins_with_a_day(rest):
        return None
    message = _(
        "A holiday starts when you ask for it. Write “%(command)s” on its first day; or write "
        "that now, and the days before it come out of your allowance too."
    )
    words = (VERBS.write("away", context.voice), context.word("until"), _("DATE"))
    raise Refused("away_starts_now", message % {"command": " ".join(words)})


def _back(context: Context) -> str:
    absence.come_back(context.table, context.seat)
    return _("Welcome back.")


def _pause(context: Context) -> str:
    deadlines.pause(context.table, context.seat)
    return _("The clock is stopped.")


def _resume(context: Context) -> str:
    deadlines.resume(context.table, context.seat)
    return _("The clock is running again.")


def _nudge(context: Context) -> str:
    names = ", ".join(seat.name for seat in reminders.nudge(context.table, context.seat))
    return _("Nudged: %(names)s.") % {"names": names}


def _resign(context: Context) -> str:
    absence.resign(context.table, context.seat)
    return _("You have left the game.")


def _substitute(context: Context, rest: str) -> Command | None:
    if not (addresses := addresses_in(rest)):
        return None
    if len(addresses) > 1:
        raise Refused("unknown_command", _("Give one address, the substitute's."))
    [address], words = addresses, rest.split()
    # As in "substitute ed@example.org for Bob", the name may come last.
    after = words[1 + (WORDS.read("".join(words[1:2])) in ("for", "with")) :]
    seat, _rest = context.take_name(" ".join(after if "@" in words[0] else words))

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
