"""The record of a game that is over: all that is needed to replay it anywhere."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from games.engine import codec
from games.engine.match import Entry, Match, commitment
from games.engine.values import Seat

FORMAT = 1


class ExportedEvent(Struct, frozen=True):
    seq: int
    seat: Seat | None
    move: dict[str, Any] | None
    digest: str


class Export(Struct, frozen=True, kw_only=True):
    format: int
    ruleset: str
    version: int
    options: dict[str, Any]
    names: tuple[str, ...]
    luck: tuple[str, ...]
    seed: str
    commitment: str
    events: tuple[ExportedEvent, ...]
    winners: tuple[Seat, ...]  # none in a game that was abandoned


def record(match: Match, seed: str, names: Sequence[str], entries: Iterable[Entry]) -> Export:
    log = list(entries)
    return Export(
        format=FORMAT,
        ruleset=match.ruleset.name,
        version=match.ruleset.version,
        options=codec.plain(match.options),
        names=tuple(names),
        luck=match.luck,
        seed=seed,
        commitment=commitment(seed),
        events=tuple(
            ExportedEvent(e.position.seq, e.seat, codec.plain(e.move), e.position.digest)
            for e in log
        ),
        winners=match.ruleset.views.view(log[-1].position.state, None).winners,
    )
