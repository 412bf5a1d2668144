"""The end of a turn (rules 24 and 25) and of the game (rules 29 and 30)."""

from games.engine.values import Seat
from games.rulesets.rat.countries import Country
from games.rulesets.rat.facts import Burned, Find, Revealed, TurnEnded
from games.rulesets.rat.state import State
from games.rulesets.rat.table import Table
from games.rulesets.rat.tokens import CAPITAL, Pile


def end_turn(table: Table) -> None:
    if table.investigated:
        table.show(Revealed(tuple([_reveal(table, country) for country in table.investigated])))
    if table.sealed:
        table.show(Burned(tuple([_burn(table, country) for country in table.sealed])))
    table.sealed, table.investigated, table.emptied = [], [], []
    if hunters_win(table):
        return
    if table.turn == table.turns:
        table.end_game((table.rat,), "last_turn")
    elif _hunters_are_spent(table):
        table.end_game((table.rat,), "no_tokens")
    else:
        table.close_turn()
        table.announce(TurnEnded(table.turn))
        table.turn += 1
        table.orders = [None] * len(table.orders)


def _reveal(table: Table, country: Country) -> Find:
    """Rule 24: the face-down tokens are turned face up."""
    down = table.pile(country).down
    yellow = table.hidden.pop(country, 0)
    table.put(country, down=-down, yellow=yellow, white=down - yellow)
    return Find(country, yellow, down - yellow)


def _burn(table: Table, country: Country) -> Find:
    """Rule 25: everything is shown and burns, and only the green stays."""
    pile = table.pile(country)
    yellow = pile.yellow + table.hidden.pop(country, 0)
    white = pile.size - yellow
    table.burn(yellow=yellow, white=white, blue=pile.blue, red=pile.red)
    table.board[country] = Pile(green=pile.green)
    return Find(country, yellow, white)


def hunters_win(table: Table) -> bool:
    """End the game if a hunter has won."""
    if winners := hunters_ahead(table):
        table.end_game(winners, "richer")
    return bool(winners)


def hunters_ahead(scene: State | Table) -> tuple[Seat, ...]:
    """Rule 29: the richest hunters, if they hold more capital than the Rat has."""
    held = [hand.capital + loot for hand, loot in zip(scene.hands, scene.loot, strict=True)]
    held[scene.rat] = 0
    most = max(held)
    if most <= CAPITAL + scene.yellows_added - scene.burned.yellow - sum(held):
        return ()
    return tuple(seat for seat, capital in enumerate(held) if capital == most)


def _hunters_are_spent(table: Table) -> bool:
    """Rule 30: no hunter has a coloured token, and no yellow is loose."""
    armed = any(hand.coloured for seat, hand in enumerate(table.hands) if seat != table.rat)
    return not armed and not any(pile.loose for pile in table.board.values())
