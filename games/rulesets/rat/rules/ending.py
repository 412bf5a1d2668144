"""The end of a turn (rules 24 and 25) and of the game (rules 29 and 30)."""

from collections.abc import Iterable
from functools import cache

from games.rulesets.rat.rules.countries import Country
from games.rulesets.rat.rules.facts import Burned, Find, Revealed, TurnEnded
from games.rulesets.rat.rules.mutable_state import MutableState
from games.rulesets.rat.rules.tokens import CAPITAL, Pile


def end_turn(table: MutableState) -> None:
    if table.investigated:
        table.show(Revealed(tuple([_reveal(table, country) for country in table.investigated])))
    if table.sealed:
        table.show(Burned(_burn(table, table.sealed)))
    table.sealed, table.investigated, table.emptied = {}, (), ()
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
        table.orders = (None,) * len(table.orders)


def _reveal(table: MutableState, country: Country) -> Find:
    """Rule 24: the face-down tokens are turned face up."""
    down = table.pile(country).down
    yellow = table.hidden.pop(country, 0)
    table.put(country, down=-down, yellow=yellow, white=down - yellow)
    return Find(country, yellow, down - yellow)


def _burn(table: MutableState, countries: Iterable[Country]) -> tuple[Find, ...]:
    """Rule 25: everything is shown and burns, and only the green stays."""
    finds = []
    yellows = whites = blues = reds = 0
    board, lift_hidden = table.board, table.hidden.pop
    for country in countries:
        pile, hidden = board[country], lift_hidden(country, 0)
        yellow, white = pile.yellow + hidden, pile.white + pile.down - hidden
        finds.append(Find(country, yellow, white))
        yellows += yellow
        whites += white
        blues += pile.blue
        reds += pile.red
        board[country] = _burned_out(pile.green)
    table.burn(yellow=yellows, white=whites, blue=blues, red=reds)
    return tuple(finds)


@cache
def _burned_out(greens: int) -> Pile:
    return Pile(green=greens)


def hunters_win(table: MutableState) -> bool:
    """Rule 29: the game ends when the richest hunters hold more capital than the Rat has."""
    hunted = sum(table.hunted)
    rats = CAPITAL + table.yellows_added - table.burned.yellow - hunted
    if hunted <= rats or (most := max(table.hunted)) <= rats:
        return False
    table.end_game(tuple(seat for seat, held in enumerate(table.hunted) if held == most), "richer")
    return True


def _hunters_are_spent(table: MutableState) -> bool:
    """Rule 30: no hunter has a coloured token, and no yellow is loose."""
    for seat, hand in enumerate(table.hands):
        if seat != table.rat and (hand.blue or hand.green or hand.red):
            return False
    return not any(pile.loose for pile in table.board.values())
