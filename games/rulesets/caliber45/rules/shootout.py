"""The shootout between the teams."""

from msgspec.structs import replace

from games.engine.values import Refusal, Seat
from games.rulesets.caliber45.rules import refusals
from games.rulesets.caliber45.rules.cards import bullets_in, cards_of, holds
from games.rulesets.caliber45.rules.facts import Fled, Shot
from games.rulesets.caliber45.rules.loot import divide_loot
from games.rulesets.caliber45.rules.moves import Die, Fire, Flee, Mustang, Shoot
from games.rulesets.caliber45.rules.piles import spend
from games.rulesets.caliber45.rules.riders import die, escape, fire, leave, next_rider
from games.rulesets.caliber45.rules.state import Scene, State


def begin(state: State, killer: Seat, scene: Scene) -> State:
    """16. The one who killed the guards goes first."""
    return give_turn(note_action(state, killer), killer, scene)


def give_turn(state: State, seat: Seat, scene: Scene) -> State:
    """16. The shootout lasts for as long as the riders belong to more than one team."""
    robbery = state.ongoing
    if not robbery.rivals(seat, state.table.sides):
        return divide_loot(state, scene)
    return replace(state, stage="shootout", actor=seat, robbery=replace(robbery, shot=None))


def note_action(state: State, seat: Seat) -> State:
    robbery = state.ongoing
    return replace(state, robbery=replace(robbery, acted=(*robbery.acted, seat)))


def shoot(state: State, seat: Seat, move: Shoot, scene: Scene) -> State | Refusal:
    """17, 18. Spend bullets on a rival. The shot is no stronger than the cowboy's number."""
    player, rivals = state.players[seat], state.ongoing.rivals(seat, state.table.sides)
    if move.target is None and len(rivals) > 1:
        return refusals.TARGET_NEEDED
    target = rivals[0] if move.target is None else move.target
    if target not in rivals:
        return refusals.NOT_A_RIVAL
    if not move.bullets:
        return refusals.BULLETS_NEEDED
    if not holds(player.hand, move.bullets):
        return refusals.not_held(bullets_in(player.hand))
    shot = Shot(seat, target, move.bullets, min(sum(move.bullets), player.cowboy))
    scene.announce(shot)
    state = note_action(spend(state, seat, cards_of(move.bullets)), seat)
    return replace(state, stage="defence", actor=target, robbery=replace(state.ongoing, shot=shot))


def flee(state: State, seat: Seat, move: Flee, scene: Scene) -> State:
    """17. Fleeing is free."""
    scene.announce(Fled(seat))
    state = leave(state, (seat,))
    return give_turn(state, next_rider(state, seat), scene)


def fire_back(state: State, seat: Seat, move: Fire, scene: Scene) -> State | Refusal:
    """19. As many bullets or more repel the shot, if the target's cowboy can fire that many."""
    cowboy, strength = state.players[seat].cowboy, state.ongoing.needed
    if strength > cowboy:
        return refusals.OUTGUNNED.about(strength=strength, cowboy=cowboy)
    fired = fire(state, seat, move, "shooter", scene)
    return fired if isinstance(fired, Refusal) else after_shot(note_action(fired, seat), scene)


def dodge(state: State, seat: Seat, move: Mustang, scene: Scene) -> State | Refusal:
    """19. A mustang carries the target out of the shootout."""
    escaped = escape(state, seat, scene)
    return escaped if isinstance(escaped, Refusal) else after_shot(escaped, scene)


def fall(state: State, seat: Seat, move: Die, scene: Scene) -> State:
    """19. Otherwise the target dies."""
    return after_shot(die(state, (seat,), scene), scene)


def after_shot(state: State, scene: Scene) -> State:
    """19. The turn goes on clockwise from the shooter."""
    shot = state.ongoing.shot
    assert shot is not None
    return give_turn(state, next_rider(state, shot.seat), scene)
