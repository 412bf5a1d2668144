"""`say`, `tell` and `team`."""

from django.utils.translation import gettext as _

from games.commands.base import WORDS, Command, Context, Reader, first_word
from games.engine.commands import seat_named
from games.engine.values import Refusal
from games.services import talk


def _say(context: Context, text: str) -> Command:
    def run() -> str:
        talk.say(context.table, context.seat, text)
        return _("The whole table will read it.")

    return context.command("say", run, text)


def _tell(context: Context, rest: str) -> Command | None:
    name, text = first_word(rest)
    if WORDS.read(name) == "someone" and isinstance(seat_named(name, context.voice), Refusal):
        return None
    listener = context.seat_named(name)

    def run() -> str:
        talk.tell(context.table, context.seat, listener, text)
        return _("Only %(name)s will read it.") % {"name": listener.name}

    return context.command("tell", run, listener.name, text)


def _team(context: Context, text: str) -> Command:
    def run() -> str:
        talk.tell_team(context.table, context.seat, text)
        return _("Only your team will read it.")

    return context.command("team", run, text)


READERS: dict[str, Reader] = {"say": _say, "tell": _tell, "team": _team}
