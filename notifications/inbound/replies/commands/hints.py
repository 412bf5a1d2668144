from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import registry
from notifications.inbound.replies.commands.base import argument
from notifications.inbound.replies.commands.clock import holiday_example
from notifications.inbound.replies.commands.games import join_example, new_example, title
from notifications.inbound.replies.session import MailSession
from notifications.vocabulary import word


def hints(session: MailSession) -> list[tuple[str, str]]:
    """An example of each command, with what it does. Words in capitals are the player's own."""
    other_language = "ru" if session.player.language == "en" else "en"
    name, city, address = _("NAME"), _("CITY"), _("ADDRESS")
    first, last = (timezone.localdate() + timedelta(weeks=weeks) for weeks in (1, 2))
    new_games = [
        (f"{word('new')} {title(ruleset)}", _("host a game for the friends in Cc"))
        for ruleset in registry.latest().values()
    ]
    return [
        (word("status"), _("see how things stand")),
        (word("history"), _("read the story so far; add a number for one turn")),
        (word("rules"), _("read the rules")),
        (word("games"), _("list your games, and those open to anyone")),
        (join_example(_("NUMBER")), _("take a seat in an open game")),
        (f"{word('watch')} {_('NUMBER')}", _("follow a public game by mail")),
        *new_games,
        (new_example("new league"), _("organise a league for the friends in Cc")),
        (word("record"), _("see your games, wins and rating")),
        (word("ladder"), _("compare ratings with those you have played with")),
        (f"{word('language')} {other_language}", _("change the language of your letters")),
        (f"{word('name')} {name}", _("choose your name for new games")),
        (f"{word('zone')} {city}", _("see deadlines in your own time")),
        (f"{word('quiet')} 22:00-08:00", _("have no reminder or deadline at night")),
        (holiday_example("away", f"{first} - {last}"), _("have the clock wait in every game")),
        (word("calendar"), _("get your deadlines in your calendar app")),
        (f"{word('mail')} {argument('digest')}", _("get what is not urgent once a day")),
        (f"{word('mail')} {argument('on')}", _("get every letter at once")),
        (
            f"{word('mail')} {argument('receipts')} {argument('off')}",
            _("get no receipt for an exact command"),
        ),
        (word("stop"), _("get no letters at all")),
        (f"{word('alias')} {address}", _("reply from another address too")),
        (word("data"), _("get all that is kept about you")),
        (word("delete"), _("leave for good")),
    ]
