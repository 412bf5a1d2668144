"""Turns a league's news into letters to be sent."""

import secrets

from games.services.leagues import news
from notifications.outbound.delivery import outbox
from notifications.outbound.letters import specs
from notifications.outbound.letters.specs import Kind

_KINDS = {
    news.Kind.INVITATION: Kind.INVITATION,
    news.Kind.REMINDER: Kind.REMINDER,
    news.Kind.OVER: Kind.OVER,
}


def hear(heard: news.News) -> None:
    league, letters = heard.league, []
    spec = specs.LeagueNews(league.pk, heard.kind, league.round, heard.text)
    for player in heard.readers:
        # An address that has never answered gets one of each kind, however often it is invited.
        occasion = secrets.token_hex(8) if player.confirmed_at else "once"
        key = f"league:{league.pk}:{player.pk}:{heard.kind}:{occasion}"
        if player.gets_mail:
            letters.append(
                specs.letter(key, _KINDS.get(heard.kind, Kind.NEWS), spec, player=player)
            )
    outbox.post(letters)
