"""A league as its readers see it. It takes two queries, and reads no game."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from games.models import Appearance, Game, League, Member
from games.services.leagues import standings

Result = Appearance.Result


@dataclass
class Round:
    number: int
    games: dict[int, list[Appearance]] = field(default_factory=lambda: defaultdict(list))
    byes: list[Member] = field(default_factory=list)


class Overview:
    def __init__(self, league: League, after_round: int | None = None) -> None:
        """With `after_round`, the standings leave out the results of later rounds."""
        self.league = league
        self.after_round = league.round if after_round is None else after_round
        # Appearances first, since the member of each then exists.
        rows = Appearance.objects.filter(member__league=league, round__lte=league.round)
        appearances = list(rows.order_by("game", "seat", "member"))
        self.members = {member.pk: member for member in league.members.select_related("invitee")}
        self.rounds = [Round(number + 1) for number in range(league.round)]
        for each in appearances:
            each.member = self.members[each.member_id]
            if each.game_id:
                self.rounds[each.round - 1].games[each.game_id].append(each)
            else:
                self.rounds[each.round - 1].byes.append(each.member)

    @cached_property
    def standings(self) -> list[tuple[Member, standings.Line]]:
        results = (
            {each.member_id: each.result == Result.WON for each in seated}
            for played in self.rounds[: self.after_round]
            for seated in played.games.values()
            if seated[0].result in (Result.WON, Result.LOST)
        )
        lines = standings.table(list(self.members), results)
        return [(self.members[line.member], line) for line in lines]

    @property
    def game_ids(self) -> list[int]:
        return [game_id for each in self.rounds for game_id in each.games]

    @property
    def winners(self) -> list[Member]:
        if self.league.status != Game.Status.FINISHED:
            return []
        return [member for member, line in self.standings if line.rank == 1 and line.points]
