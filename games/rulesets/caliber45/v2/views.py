"""Version 1's view, with the instructions that the viewer may know."""

from collections.abc import Container

from msgspec.structs import asdict, replace

from games.engine.values import Seat
from games.rulesets.caliber45 import views
from games.rulesets.caliber45.rules.facts import AnyFact
from games.rulesets.caliber45.v2.referee import has_answered, waiting
from games.rulesets.caliber45.v2.state import Instructions, Orders, Stage, State


class View(views.View, frozen=True, kw_only=True):
    """`instructions` has a place for each seat of a sealed game; a secret is null."""

    stage: Stage  # type: ignore[assignment]
    orders: Orders
    instructions: tuple[Instructions | None, ...]
    earlier: tuple[AnyFact, ...]  # the robbery before `steps`, and the arming between them

    @property
    def is_sealed(self) -> bool:
        return self.orders == "sealed"

    @property
    def mine(self) -> Instructions:
        assert self.seat is not None
        given = self.instructions[self.seat]
        assert given is not None
        return given


def view(state: State, seat: Seat | None) -> View:
    return _extend(views.view(state.game, seat), state, known=(seat,))


def open_view(state: State) -> View:
    return _extend(views.open_view(state.game), state, known=range(len(state.game.players)))


def _extend(seen: views.View, state: State, known: Container[Seat | None]) -> View:
    fields = asdict(seen)
    if state.is_sealed:
        players = tuple(
            replace(player, answered=has_answered(state, seat))
            for seat, player in enumerate(seen.players)
        )
        fields |= {"stage": state.stage, "due": waiting(state).due, "players": players}
    return View(
        **fields,
        orders="sealed" if state.is_sealed else "table",
        instructions=tuple(
            given if seat in known else None for seat, given in enumerate(state.instructions)
        ),
        earlier=state.earlier,
    )
