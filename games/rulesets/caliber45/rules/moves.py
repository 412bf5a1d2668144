"""What a player can do. Each tag is also the name of the action and its English command."""

from typing import Annotated

from msgspec import Meta

from games.engine.values import Move, Seat
from games.rulesets.caliber45.rules.cards import Weapon

BulletCard = Annotated[int, Meta(ge=1, le=3)]


class Discard(Move, frozen=True, tag="discard"):
    """Throw away any card but a coyote."""

    card: Weapon


class Coyote(Move, frozen=True, tag="coyote"):
    """Shoot a coyote with one bullet card: the smallest, unless one is named."""

    bullets: BulletCard | None = None


class Bail(Move, frozen=True, tag="bail"):
    """Take one bail token off your cowboy."""


class Draw(Move, frozen=True, tag="draw"):
    """Only fill your hand."""


class Rob(Move, frozen=True, tag="rob"):
    """Lead a robbery of the money card in this place, or in the lowest one."""

    place: int | None = None


class Ride(Move, frozen=True, tag="ride"):
    """Join the robbery."""


class Stay(Move, frozen=True, tag="stay"):
    """Keep out of the robbery."""


class Pay(Move, frozen=True, tag="pay"):
    """Buy the sheriff off."""


class Fire(Move, frozen=True, tag="fire"):
    """Answer guards, Indians or a shot with these bullet cards, or with the fewest bullets."""

    bullets: tuple[BulletCard, ...] = ()


class Mustang(Move, frozen=True, tag="mustang"):
    """Discard a mustang to escape the sheriff, Indians or a shot."""


class Die(Move, frozen=True, tag="die"):
    """Give up your cowboy."""


class Shoot(Move, frozen=True, tag="shoot"):
    """Shoot at a rider of another team, who need not be named if there is only one."""

    bullets: tuple[BulletCard, ...]
    target: Seat | None = None


class Flee(Move, frozen=True, tag="flee"):
    """Leave the shootout."""


ArmingMove = Discard | Coyote | Bail | Draw | Rob
AnyMove = ArmingMove | Ride | Stay | Pay | Fire | Mustang | Die | Shoot | Flee


def action_of(kind: type[Move]) -> str:
    return str(kind.__struct_config__.tag)
