from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct

from api.shapes.common import Page, shaped
from games.engine import contract, options
from games.engine.language import Language
from games.engine.values import Choice


class Version(Struct):
    version: Annotated[int, Meta(description="A game's `version`. Default: latest.")] | None = None


class Option(Struct, kw_only=True):
    """A "seat" is a seat's number, and "teams" are lists of those. Null leaves it to the game."""

    name: str
    kind: Literal["number", "choice", "seat", "teams"]
    label: str
    help: str
    default: Any
    least: int | None
    most: int | None
    choices: list[Choice]

    @classmethod
    def of(cls, option: contract.Option, bounds: options.Bounds, language: Language) -> Self:
        return shaped(
            cls,
            bounds,
            name=option.name,
            kind=option.kind,
            label=option.label[language],
            help=option.help[language],
            choices=[Choice(value, word[language].split("|")[0]) for value, word in option.choices],
        )


class StandingOrder(Struct):
    name: str
    help: str


class Ruleset(Struct, kw_only=True):
    name: str
    version: int
    title: str
    tagline: str
    min_players: int
    max_players: int
    score_label: Annotated[str, Meta(description="What a position's `scores` count.")]
    options: list[Option]
    standing_orders: list[StandingOrder]

    @classmethod
    def of(cls, ruleset: contract.AnyRuleset, language: Language) -> Self:
        return shaped(
            cls,
            ruleset,
            title=ruleset.title[language],
            tagline=ruleset.tagline[language],
            min_players=ruleset.seats[0],
            max_players=ruleset.seats[-1],
            score_label=ruleset.score_label[language],
            options=[
                Option.of(option, options.bounds(ruleset, option), language)
                for option in ruleset.options
            ],
            standing_orders=[
                StandingOrder(order.name, order.help[language]) for order in ruleset.standing_orders
            ],
        )


class RulesetPage(Page):
    results: list[Ruleset]
