"""A person's move."""

from typing import Any

import msgspec
from django.utils.translation import gettext as _

from games.engine import codec
from games.engine.values import Refusal
from games.errors import Conflict, Invalid
from games.models import Event, Game, Seat
from games.services import absence, log
from games.services.table import Table


def make_move(table: Table, seat: Seat, decision: str, move: Any, source: Event.Source) -> None:
    _require_open(table, seat, decision, move)
    log.append_move(table, seat, move, source)
    absence.reclaim(table, seat)


def check_move(table: Table, seat: Seat, decision: str, move: Any) -> None:
    """Raise what `make_move` would, and play nothing."""
    _require_open(table, seat, decision, move)
    outcome = table.match.play(table.position, seat.number, move)
    if isinstance(outcome, Refusal):
        raise table.refused(outcome, seat)


def load_move(table: Table, data: object) -> Any:
    try:
        return construe(table, codec.load_move(table.ruleset, data))
    except msgspec.ValidationError as error:
        raise Invalid("move", str(error)) from error


def construe(table: Table, move: Any) -> Any:
    """The move that is meant in this game. Every move that a person gives passes through here."""
    return table.ruleset.construe(table.options, move)


def stale_decision() -> Conflict:
    return Conflict(
        "stale_decision",
        _("That answers an earlier question, and the game has moved on since. Nothing was played."),
    )


def _require_open(table: Table, seat: Seat, decision: str, move: Any) -> None:
    table.require_status(Game.Status.RUNNING)
    if decision != seat.decision and not move.timeless:
        raise stale_decision()
    if seat.number not in table.waiting.decisions:
        raise Conflict("stale_decision", _("It is not your move now. Nothing was played."))
