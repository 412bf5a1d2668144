"""Cards on their way between hands and piles."""

from msgspec.structs import replace

from games.engine.values import Seat
from games.rulesets.caliber45.rules.cards import MONEY_DECK, Hand, without
from games.rulesets.caliber45.rules.facts import Deck, Reshuffled
from games.rulesets.caliber45.rules.state import CardT, Pile, Scene, State


def take(
    pile: Pile[CardT], count: int, deck: Deck, scene: Scene
) -> tuple[tuple[CardT, ...], Pile[CardT]]:
    """4. Take from the top. When the pile runs out, its discards are shuffled into a new one."""
    cards, discards = pile.cards, pile.discards
    if len(cards) < count:
        cards, discards = cards + scene.dice.shuffle(discards), ()
        scene.announce(Reshuffled(deck))
    return cards[:count], Pile(cards[count:], discards)


def spend(state: State, seat: Seat, cards: Hand) -> State:
    """4. Spent cards go to the discards, where everybody sees them."""
    player, pile = state.players[seat], state.weapons
    state = state.with_player(seat, replace(player, hand=without(player.hand, cards)))
    return replace(state, weapons=Pile(pile.cards, pile.discards + cards))


def use_money(state: State, place: int) -> tuple[str, State]:
    """3. A used money card is put aside."""
    money = list(state.money)
    card, money[place - 1] = money[place - 1], None
    assert card is not None
    return card, replace(state, money=tuple(money), used=(*state.used, card))


def renew_money(state: State, scene: Scene) -> State:
    """3. When no money card is left, all are shuffled and laid out again."""
    if len(state.used) < len(MONEY_DECK):
        return state
    scene.announce(Reshuffled("money"))
    return replace(state, money=scene.dice.shuffle(MONEY_DECK), used=())
