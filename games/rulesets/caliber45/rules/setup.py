"""Teams, places and the deal."""

from itertools import zip_longest

from games.engine.dice import Dice
from games.engine.values import Refusal, Seat
from games.rulesets.caliber45.rules import refusals
from games.rulesets.caliber45.rules.cards import (
    COWBOY_DECK,
    DECKS,
    HAND_SIZE,
    MONEY_DECK,
    WEAPON_DECK,
)
from games.rulesets.caliber45.rules.facts import Drew, Hired, Seated
from games.rulesets.caliber45.rules.state import (
    SIDES,
    Options,
    Pile,
    Player,
    Scene,
    State,
    Table,
    Teams,
)

LARGEST_TEAM = 3


def check_teams(seats: int, teams: Teams) -> Refusal | None:
    """1. Two or three teams of one to three, with everybody in one of them."""
    if len(teams) not in (2, 3) or not all(1 <= len(team) <= LARGEST_TEAM for team in teams):
        return refusals.TEAM_SIZES
    if sorted(seat for team in teams for seat in team) != list(range(seats)):
        return refusals.TEAM_MEMBERS.about(seats=seats)
    return None


def divide(seats: tuple[Seat, ...]) -> Teams:
    """1. Two equal teams for 2, 4 or 6 players; otherwise three, as equal as can be."""
    count = 2 if len(seats) in (2, 4, 6) else 3
    return tuple(seats[first::count] for first in range(count))


def lay_table(seats: int, options: Options, dice: Dice) -> Table:
    """1. Places go to the teams in rotation, largest first; the first player is drawn by lot."""
    teams = options.teams or divide(dice.shuffle(range(seats)))
    rounds = zip_longest(*sorted(teams, key=len, reverse=True))
    places = tuple(seat for members in rounds for seat in members if seat is not None)
    first = dice.below(seats)
    side_of = {seat: side for side, team in zip(SIDES, teams, strict=False) for seat in team}
    return Table(
        order=places[first:] + places[:first],
        sides=tuple(side_of[seat] for seat in range(seats)),
        target=options.target,
        patience=options.patience,
    )


def deal(seats: int, options: Options, scene: Scene) -> State:
    """2, 3. Six weapons and a face-down cowboy each; the money cards go to their places."""
    table = lay_table(seats, options, scene.dice)
    weapons = scene.dice.shuffle(WEAPON_DECK)
    cowboys = scene.dice.shuffle(COWBOY_DECK)
    players = tuple(
        Player(tuple(sorted(weapons[seat * HAND_SIZE : (seat + 1) * HAND_SIZE])), cowboys[seat])
        for seat in range(seats)
    )
    scene.announce(Seated(table.order, table.sides))
    for seat, player in enumerate(players):
        scene.whisper(seat, Drew(player.hand))
        scene.whisper(seat, Hired(player.cowboy))
    return State(
        table=table,
        players=players,
        weapons=Pile(weapons[seats * HAND_SIZE :]),
        cowboys=Pile(cowboys[seats:]),
        money=scene.dice.shuffle(MONEY_DECK),
        tokens=DECKS.bail_tokens,
        actor=table.order[0],
    )
