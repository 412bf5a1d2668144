"""`watch 42` and `unwatch`."""

from django.utils.translation import gettext as _

from games.commands import Command
from games.engine.commands import number, split
from games.errors import Refused
from notifications import watching
from notifications.inbound.replies.commands.base import WORDS, Reader, command, meaning_of
from notifications.inbound.replies.session import MailSession
from notifications.vocabulary import word


def _watch(session: MailSession, rest: str) -> Command | None:
    if meaning_of(rest) == "off":
        return _unwatch(session, "")
    if not split(rest):
        example = f"{word('watch')} 42"
        message = _("Give the game's number, as in “%(command)s”.") % {"command": example}
        raise Refused("unknown_command", message)
    if (game_id := _game_number(rest)) is None:
        return None

    def run() -> str:
        session.needs_receipt = True
        watching.start(session.player, game_id)
        return _("You will get a letter after each turn of game %(id)d.") % {"id": game_id}

    return command("watch", run, game_id)


def _unwatch(session: MailSession, rest: str) -> Command | None:
    """With no number it means the letter's game, and in a letter about no game, all of them."""
    game_id = _game_number(rest)
    if split(rest) and game_id is None:
        return None

    def run() -> str:
        if not watching.stop(session.player, session.game_id if game_id is None else game_id):
            raise Refused("not_watching", _("You are not watching that game."))
        return _("You will get no more of those letters.")

    return command("unwatch", run, "" if game_id is None else game_id)


def _game_number(text: str) -> int | None:
    """As in "42", "#42" and "game 42"."""
    words = [each for each in split(text) if WORDS.read(each) != "game"]
    return number(words[0]) if len(words) == 1 else None


READERS: dict[str, Reader] = {"watch": _watch, "unwatch": _unwatch}
