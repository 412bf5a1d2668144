"""How the rest of the server learns that someone should be told something.

A cue is written in the game's own row, in the transaction of the change that caused it. Right
after the commit a worker hands the cues to the listeners and clears them, again in one
transaction. So each cue is heard exactly once, and a move pays nothing for its letters.
"""

from collections.abc import Callable, Iterable
from enum import StrEnum

import msgspec

from games.engine import codec
from games.models import Player, Seat
from games.services.core.table import Table


class Kind(StrEnum):
    INVITATION = "invitation"
    INVITATION_REMINDER = "invitation_reminder"
    INVITATION_WITHDRAWN = "invitation_withdrawn"
    TURN = "turn"
    REMINDER = "reminder"  # its detail is "half", "quarter" or "nudge"
    URGENT = "urgent"  # news or a notice that should not wait for the next letter
    NEWS = "news"  # any other news; only for players with webhooks
    TALK = "talk"
    OVER = "over"


class Cue(msgspec.Struct, frozen=True):
    kind: Kind
    seat_id: int
    player_id: int
    decision: str
    seq: int
    revision: int
    detail: str = ""


# Called with the game locked and not yet saved: a listener records what to send, and sends later.
Listener = Callable[[Table, list[Cue]], None]
listeners: list[Listener] = []


def cue(table: Table, kind: Kind, seat: Seat, player: Player | None, detail: str = "") -> None:
    if player and (player.has_webhooks or (player.gets_mail and kind != Kind.NEWS)):
        game = table.game
        new = Cue(kind, seat.pk, player.pk, seat.decision, game.seq, game.revision, detail)
        game.cues = [*game.cues, codec.plain(new)]


def cue_owners(table: Table, kind: Kind, seats: Iterable[Seat], but: Seat | None = None) -> None:
    for seat in seats:
        if seat is not but:
            cue(table, kind, seat, seat.owner)


def announce(table: Table) -> None:
    if cues := msgspec.convert(table.game.cues, list[Cue]):
        for listener in listeners:
            listener(table, cues)
        table.game.cues = []
