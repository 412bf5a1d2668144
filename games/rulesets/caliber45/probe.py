"""What the contract suite needs in order to test this ruleset."""

from collections import Counter
from itertools import islice

from msgspec.structs import replace

from games.engine.dice import Dice
from games.engine.values import Seat
from games.rulesets.caliber45.choices import legal_moves
from games.rulesets.caliber45.rules.facts import AnyFact, ShotCoyote
from games.rulesets.caliber45.rules.moves import AnyMove
from games.rulesets.caliber45.rules.state import Answer, State
from games.rulesets.caliber45.views import View

_ANSWERS: tuple[Answer, ...] = ("ride", "stay")


def random_move(view: View, dice: Dice) -> AnyMove:
    """Any action, then any way to take it; or else the 34 places would make it always rob."""
    return dice.pick(dice.pick(list(legal_moves(view).values())))


def disguise(state: State, seat: Seat | None, dice: Dice) -> State:
    others = {number: player for number, player in enumerate(state.players) if number != seat}
    held = tuple(card for player in others.values() for card in player.hand)
    unseen = tuple(player.cowboy for player in others.values() if not player.seen)
    weapons = iter(dice.shuffle(held + state.weapons.cards))
    cowboys = iter(dice.shuffle(unseen + state.cowboys.cards))
    money = iter(dice.shuffle([card for card in state.money if card]))
    for number, player in others.items():
        disguised = replace(
            player,
            hand=tuple(sorted(islice(weapons, len(player.hand)))),
            cowboy=player.cowboy if player.seen else next(cowboys),
            answer=player.answer and dice.pick(_ANSWERS),
        )
        state = state.with_player(number, disguised)
    return replace(
        state,
        weapons=replace(state.weapons, cards=tuple(weapons)),
        cowboys=replace(state.cowboys, cards=tuple(cowboys)),
        money=tuple(card and next(money) for card in state.money),
    )


def witnesses(view: View, move: AnyMove) -> tuple[Seat, ...] | None:
    return () if view.stage == "challenge" else None


def reveals(fact: AnyFact) -> bool:
    """The card spent on a coyote is shown, but a reshuffle may take it out of sight at once."""
    return isinstance(fact, ShotCoyote)


def census(state: State) -> dict[str, int]:
    weapons = [*state.weapons.cards, *state.weapons.discards]
    cowboys = [*state.cowboys.cards, *state.cowboys.discards]
    for player in state.players:
        weapons += player.hand
        cowboys.append(player.cowboy)
    return {
        **Counter(f"weapon {card}" for card in weapons),
        **Counter(f"cowboy {card}" for card in cowboys),
        **Counter(f"money {card}" for card in state.money + state.used if card),
        "bail tokens": state.tokens + sum(player.bail for player in state.players),
    }
