from api import paging
from api.endpoint import Endpoint, operation
from api.shapes.clock import read_time_of_day
from api.shapes.leagues import (
    Announcement,
    League,
    LeagueChanges,
    LeagueFilter,
    LeagueJoining,
    LeaguePage,
    NewLeague,
    Replacement,
)
from api.shapes.lobby import Invitations
from games.services.leagues import access, membership, organising, rounds, spreadsheet, terms


class LeagueList(Endpoint):
    @operation("list_leagues")
    def get(self, query: LeagueFilter) -> LeaguePage:
        """The leagues that you organise, have joined or are invited to, the newest first."""
        mine = access.leagues_of(self.player)
        found = (mine if query.before is None else mine.filter(pk__lt=query.before))[
            : query.limit + 1
        ]
        page, more = paging.cut(self.request, found, query.limit, "before", lambda each: each.pk)
        return LeaguePage(results=[League.of(each, self.player) for each in page], next=more)

    @operation("create_league", status=201, errors=(422,))
    def post(self, body: NewLeague) -> League:
        """Make a league and send its invitations.

        It starts when all have answered.
        """
        plan = terms.Plan(
            ruleset=body.ruleset,
            name=body.name,
            invite=body.invite,
            plays=body.plays,
            seats=body.seats,
            rounds=body.rounds,
            options=body.options,
            turn_seconds=body.turn_seconds,
            bank_seconds=body.bank_seconds,
            deadline_at=read_time_of_day(body.deadline_at),
            is_public=body.public,
        )
        return League.of(organising.create(self.player, plan), self.player)


class LeagueDetail(Endpoint):
    @operation("get_league")
    def get(self, league_id: int) -> League:
        """A league, with its standings and the tables of each round."""
        return League.of(access.read(league_id, self.player), self.player)

    @operation("change_league")
    def patch(self, league_id: int, body: LeagueChanges) -> League:
        """As its organiser, make a league public or private."""
        with rounds.changing(league_id, self.player) as league:
            organising.set_public(league, self.player, body.public)
        return League.of(league, self.player)


class Standings(Endpoint):
    @operation("get_standings_csv", media_type="text/csv")
    def get(self, league_id: int) -> str:
        """The standings, for a spreadsheet."""
        return spreadsheet.standings(access.read(league_id, self.player))


class Join(Endpoint):
    @operation("join_league", errors=(409,))
    def post(self, league_id: int, body: LeagueJoining) -> League:
        """Accept an invitation to a league."""
        with rounds.changing(league_id, self.player) as league:
            membership.join(league, self.player, body.name)
        return League.of(league, self.player)


class Leave(Endpoint):
    @operation("leave_league", status=204, errors=(409,))
    def post(self, league_id: int) -> None:
        """Turn down an invitation, or take no part in the rounds to come."""
        with rounds.changing(league_id, self.player) as league:
            membership.leave(league, self.player)


class Invite(Endpoint):
    @operation("invite_to_league", errors=(409, 422))
    def post(self, league_id: int, body: Invitations) -> League:
        """As the organiser, invite more people before the start."""
        with rounds.changing(league_id, self.player) as league:
            organising.invite(league, self.player, body.invite)
        return League.of(league, self.player)


class Start(Endpoint):
    @operation("start_league", errors=(409, 422))
    def post(self, league_id: int) -> League:
        """As the organiser, start with those who have joined."""
        with rounds.changing(league_id, self.player) as league:
            organising.start(league, self.player)
        return League.of(league, self.player)


class Cancel(Endpoint):
    @operation("cancel_league", errors=(409,))
    def post(self, league_id: int) -> League:
        """As the organiser, call a league off. Games that have started are played out."""
        with rounds.changing(league_id, self.player) as league:
            organising.cancel(league, self.player)
        return League.of(league, self.player)


class Announce(Endpoint):
    @operation("announce_to_league")
    def post(self, league_id: int, body: Announcement) -> League:
        """As the organiser, write to every member."""
        with rounds.changing(league_id, self.player) as league:
            organising.announce(league, self.player, body.text)
        return League.of(league, self.player)


class Drop(Endpoint):
    @operation("drop_member", errors=(409,))
    def post(self, league_id: int, member_id: int) -> League:
        """As the organiser, take a member out of the rounds to come."""
        with rounds.changing(league_id, self.player) as league:
            organising.drop(league, self.player, member_id)
        return League.of(league, self.player)


class Replace(Endpoint):
    @operation("replace_member", errors=(409, 422))
    def post(self, league_id: int, member_id: int, body: Replacement) -> League:
        """As the organiser, drop a member and offer their place and points to someone else."""
        with rounds.changing(league_id, self.player) as league:
            organising.replace(league, self.player, member_id, body.email)
        return League.of(league, self.player)


class EndGame(Endpoint):
    @operation("end_league_game", status=204, errors=(409,))
    def post(self, league_id: int, game_id: int) -> None:
        """As the organiser, end a game that holds up the round. It counts for nobody."""
        organising.end_game(league_id, self.player, game_id)
