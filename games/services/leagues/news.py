"""How the rest of the server learns what a league has to tell."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum

from games.models import League, Member, Player


class Kind(StrEnum):
    FORMING = "forming"
    INVITATION = "invitation"
    REMINDER = "reminder"
    GONE = "gone"  # to the organiser; its text is the name of who has declined or left
    DROPPED = "dropped"
    ROUND = "round"  # a round has been drawn
    ANNOUNCEMENT = "announcement"
    OVER = "over"


@dataclass(frozen=True)
class News:
    league: League
    kind: Kind
    readers: list[Player]
    text: str


# Called in the transaction of the change: a listener records what to send, and sends later.
listeners: list[Callable[[News], None]] = []


def tell(league: League, kind: Kind, readers: Iterable[Player | None], text: str = "") -> None:
    news = News(league, kind, [reader for reader in dict.fromkeys(readers) if reader], text)
    for listener in listeners:
        listener(news)


def tell_everyone(league: League, kind: Kind, text: str = "") -> None:
    playing = league.members.filter(status=Member.Status.PLAYING).select_related("player")
    tell(league, kind, [league.organiser, *(member.player for member in playing)], text)
