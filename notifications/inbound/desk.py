"""What the commands of one message share: who wrote it, and what its answer is to hold."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from games.commands import Context
from games.models import Event, Player
from games.services.table import Table
from notifications.inbound.reading import Mail
from notifications.models import IncomingMail, ReplyToken
from notifications.outbound.briefs import Line, Show


@dataclass(kw_only=True)
class Desk:
    player: Player
    mail: Mail | None = None  # None for a request that was put by until it was confirmed
    token: ReplyToken | None = None
    sender: str = ""
    written_at: datetime | None = None

    lines: list[Line] = field(default_factory=list)
    show: set[Show] = field(default_factory=set)
    hints: list[tuple[str, str]] = field(default_factory=list)
    ruleset: str = ""  # whose rules to show
    new_game_id: int | None = None  # a game that the player has just made or joined
    lists_games: bool = False
    requests: int = 0  # letters sent to ask for a confirmation
    refusal: str = ""  # its code
    order_seq: int | None = None  # the event of the move that answered the decision

    @classmethod
    def for_mail(cls, row: IncomingMail, mail: Mail, player: Player) -> Self:
        return cls(
            player=player, mail=mail, token=row.token, sender=row.sender, written_at=row.written_at
        )

    @property
    def game_id(self) -> int | None:
        return self.token.game_id if self.token else None

    @property
    def decision(self) -> str:
        return self.token.decision if self.token else ""

    def own_table(self) -> Table | None:
        """The letter's game, unless the player has lost their place in it since."""
        table = Table.read(self.game_id) if self.game_id else None
        if table and (table.seat_of(self.player) or table.invitation_of(self.player)):
            return table
        return None

    def context(self, table: Table) -> Context:
        seen = self.token.seq if self.token else None
        return Context(table, self.player, self.decision, Event.Source.MAIL, seen)

    def is_deleted(self) -> bool:
        return not Player.objects.filter(pk=self.player.pk).exists()
