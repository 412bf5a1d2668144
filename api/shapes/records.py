from typing import Annotated, Self

from msgspec import Meta, Struct

from api.shapes.common import Page
from games import models
from games.services.ratings import records

Rating = Annotated[int, Meta(description="Higher is better. Everyone starts at 1500.")]


class Record(Struct):
    ruleset: str
    games: Annotated[int, Meta(description="Finished games, rated or not.")]
    wins: int
    rating: Rating

    @classmethod
    def of(cls, record: models.Record) -> Self:
        return cls(record.ruleset, record.games, record.wins, record.rating)


class Records(Struct):
    results: list[Record]


class Result(Struct):
    id: int
    game: int
    place: Annotated[int, Meta(description="1 won, 2 lost, 3 resigned or was replaced.")]
    rated: Annotated[bool, Meta(description="False if the game started with a bot.")]
    rating: Annotated[int, Meta(description="After this game.")]
    change: int

    @classmethod
    def of(cls, row: models.Result) -> Self:
        return cls(row.pk, row.game_id, row.place, row.is_rated, row.rating, row.change)


class ResultPage(Page):
    results: list[Result]


class HeadToHead(Struct):
    """The games in which you placed ahead of them, behind them, and level with them."""

    ahead: int
    behind: int
    level: int


class LadderRow(Struct):
    rank: int
    name: str
    games: int
    wins: int
    rating: Rating
    against: Annotated[HeadToHead | None, Meta(description="Null in your own row.")]

    @classmethod
    def of(cls, row: records.LadderRow) -> Self:
        record, pair = row.record, row.against
        against = HeadToHead(pair.ahead, pair.behind, pair.level) if pair else None
        return cls(row.rank, row.name, record.games, record.wins, record.rating, against)


class Ladder(Struct):
    results: list[LadderRow]
