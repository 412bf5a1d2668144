"""What a league's page shows to one reader."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import permutations
from typing import Any

from games.models import Appearance, Game, League, Member, Player
from games.services.leagues import wording
from games.services.leagues.overview import Overview

Result = Appearance.Result


class LeaguePage:
    def __init__(self, league: League, reader: Player | None) -> None:
        self.league, self.overview = league, Overview(league)
        members = self.overview.members.values()
        self.members = [(member, wording.member_name(member, reader)) for member in members]
        self.stage = wording.stage(self.overview)
        self.conditions = wording.conditions(league)
        self.scoring = wording.scoring()
        self.organises = reader is not None and league.organiser_id == reader.pk
        self.own = next((m for m in members if reader and m.player_id == reader.pk), None)
        self.is_invited = reader is not None and any(m.invitee_id == reader.pk for m in members)

    @property
    def plays(self) -> bool:
        return self.own is not None and self.own.status == Member.Status.PLAYING

    @cached_property
    def cross_table(self) -> list[tuple[Member, list[str | None]]]:
        """Wins and losses against each opponent: "" if they have not met, None against oneself."""
        met: Counter[tuple[int, ...]] = Counter()
        for played in self.overview.rounds:
            for seated in played.games.values():
                if seated[0].result in (Result.WON, Result.LOST):
                    met.update(permutations([each.member_id for each in seated], 2))
        lines = {member.pk: line for member, line in self.overview.standings}

        def score(one: int, other: int) -> str | None:
            if not met[one, other]:
                return None if one == other else ""
            return f"{lines[one].victories.get(other, 0)}:{lines[other].victories.get(one, 0)}"

        return [(self.overview.members[one], [score(one, each) for each in lines]) for one in lines]

    @cached_property
    def rounds(self) -> list[dict[str, Any]]:
        """The latest first."""
        public = Game.objects.filter(pk__in=self.overview.game_ids, is_public=True)
        watchable = set(public.values_list("pk", flat=True))
        return [
            {
                "number": each.number,
                "byes": each.byes,
                "games": list(self._games(each.games, watchable)),
            }
            for each in reversed(self.overview.rounds)
        ]

    def _games(
        self, games: dict[int, list[Appearance]], watchable: set[int]
    ) -> Iterator[dict[str, Any]]:
        for game_id, seated in games.items():
            names = wording.seat_names(self.league, seated)
            yield {
                "id": game_id,
                "seats": [
                    (n, each.result == Result.WON) for n, each in zip(names, seated, strict=True)
                ],
                "is_running": seated[0].result == Result.PENDING,
                "is_void": seated[0].result == Result.VOID,
                "is_linked": game_id in watchable
                or any(each.member is self.own for each in seated),
            }
