"""A working copy of a state, for carrying out one move or resolution."""

from msgspec.structs import replace

from games.engine.values import Fact, News, Seat, Step
from games.rulesets.rat.rules.countries import Country
from games.rulesets.rat.rules.facts import Closing, Event, OfferClosed, Terms, Victory, Won
from games.rulesets.rat.rules.state import State
from games.rulesets.rat.rules.tokens import FIRST_SEALED, UNTOUCHED, Ashes, Hand, Pile


class MutableState:
    """The rules change it in place, and `step` freezes it into the next state."""

    def __init__(self, state: State) -> None:
        self._before = state
        self._news: list[News] = []
        self.rat = state.rat
        self.turns = state.turns
        self.turn = state.turn
        self.board = dict(state.board)
        self.hands = list(state.hands)
        self.burned = state.burned
        self.added = state.added
        self.greens_from_box = state.greens_from_box
        self.whites_taken = state.whites_taken
        self.sealed = dict.fromkeys(state.sealed)  # a set that keeps its order
        self.investigated = state.investigated
        self.emptied = state.emptied
        self.last_turn = state.last_turn
        self.this_turn = list(state.this_turn)
        self.winners = state.winners
        self.hidden = dict(state.hidden)
        self.yellows_added = state.yellows_added
        self.loot = list(state.loot)
        self.orders = state.orders
        self.offers = state.offers
        self.offers_made = state.offers_made
        # The capital that each hunter really holds, at hand because it is checked after each order.
        self.hunted = [hand.capital + state.loot[seat] for seat, hand in enumerate(state.hands)]
        self.hunted[state.rat] = 0

    def step(self) -> Step[State]:
        state = replace(
            self._before,
            turn=self.turn,
            board=self.board,
            hands=tuple(self.hands),
            burned=self.burned,
            added=self.added,
            greens_from_box=self.greens_from_box,
            whites_taken=self.whites_taken,
            sealed=tuple(self.sealed),
            investigated=self.investigated,
            emptied=self.emptied,
            last_turn=self.last_turn,
            this_turn=tuple(self.this_turn),
            winners=self.winners,
            hidden=self.hidden,
            yellows_added=self.yellows_added,
            loot=tuple(self.loot),
            orders=self.orders,
            offers=self.offers,
            offers_made=self.offers_made,
        )
        return Step(state, self._news)

    def pile(self, country: Country) -> Pile:
        return self.board.get(country, UNTOUCHED)

    def put(
        self,
        country: Country,
        down: int = 0,
        yellow: int = 0,
        loose: int = 0,
        white: int = 0,
        blue: int = 0,
        red: int = 0,
    ) -> None:
        """Put tokens in a country; a negative number takes them away."""
        pile = self.board.get(country, UNTOUCHED)
        self.board[country] = Pile(
            pile.down + down,
            pile.yellow + yellow,
            pile.loose + loose,
            pile.white + white,
            pile.blue + blue,
            pile.green,
            pile.red + red,
        )

    def give(
        self,
        seat: Seat,
        capital: int = 0,
        blue: int = 0,
        green: int = 0,
        red: int = 0,
        unseen: int = 0,
        loot: int = 0,
    ) -> None:
        """Give tokens to a player, or take them away. `loot` counts the yellows among `unseen`."""
        hand = self.hands[seat]
        self.hands[seat] = Hand(
            hand.capital + capital,
            hand.blue + blue,
            hand.green + green,
            hand.red + red,
            hand.unseen + unseen,
        )
        if loot:
            self.loot[seat] += loot
        if (capital or loot) and seat != self.rat:
            self.hunted[seat] += capital + loot

    def seal(self, countries: tuple[Country, ...]) -> None:
        """Put a green in each."""
        board, sealed = self.board, self.sealed
        for country in countries:
            pile = board.get(country)
            board[country] = replace(pile, green=pile.green + 1) if pile else FIRST_SEALED
            sealed[country] = None

    def lay_face_down(self, country: Country, *, yellow: bool) -> None:
        self.put(country, down=1)
        if yellow:
            self.hidden[country] = self.hidden.get(country, 0) + 1

    def lift_face_down(self, country: Country, *, yellow: bool) -> None:
        self.put(country, down=-1)
        if yellow and (left := self.hidden.pop(country) - 1):
            self.hidden[country] = left

    def lift_face_up(self, country: Country, *, yellow: bool) -> None:
        """A loose yellow goes before one that is not (rule 22)."""
        if yellow:
            self.put(country, yellow=-1, loose=-1 if self.pile(country).loose else 0)
        else:
            self.put(country, white=-1)

    def burn(self, *, yellow: int, white: int, blue: int = 0, red: int = 0) -> None:
        ashes = self.burned
        self.burned = Ashes(
            ashes.yellow + yellow, ashes.white + white, ashes.blue + blue, ashes.red + red
        )

    def show(self, event: Event) -> None:
        """Tell everyone, and keep it for the map."""
        self.this_turn.append(event)
        self._news.append(News(event))

    def announce(self, fact: Fact) -> None:
        self._news.append(News(fact))

    def whisper(self, fact: Fact, *seats: Seat, urgent: bool = False) -> None:
        self._news.append(News(fact, seats, urgent))

    def close_offer(self, terms: Terms, how: Closing, by: Seat | None = None) -> None:
        """What one side does with an offer is urgent for the other."""
        self.offers = tuple(other for other in self.offers if other != terms)
        for seat in (terms.by, terms.to):
            self.whisper(OfferClosed(terms, how), seat, urgent=by not in (None, seat))

    def lapse_offers(self) -> None:
        for terms in self.offers:
            self.close_offer(terms, "lapsed")

    def close_turn(self) -> None:
        self.last_turn, self.this_turn = tuple(self.this_turn), []
        self.lapse_offers()

    def end_game(self, winners: tuple[Seat, ...], how: Victory) -> None:
        self.close_turn()
        self.winners = winners
        self.announce(Won(winners, how))
