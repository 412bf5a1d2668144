"""Version 2 in the reader's language. What sealed orders do not change is said as in version 1."""

from games.engine.language import Phrase, Voice
from games.rulesets.caliber45.rules.cards import MONEY, firepower
from games.rulesets.caliber45.v2.state import Options
from games.rulesets.caliber45.v2.views import View
from games.rulesets.caliber45.words import names, plans, prompts
from games.rulesets.caliber45.words.prompts import heading, side
from games.rulesets.caliber45.words.story import tell

__all__ = ["heading", "introduce", "prompt", "side", "tell"]

# Lines of version 1's introduction, with what stands in their place.
_SEALED_INTRODUCTION = {
    prompts.ARMING: Phrase(
        "Your hand is improved for you; your secret plan says when you lead a robbery.",
        "Рука улучшается сама, а ваш тайный план решает, когда вам вести ограбление.",
    ),
    prompts.SHOOTOUT: Phrase(
        "Rival riders each give one secret order, to shoot or to flee; the last gang left takes "
        "the loot.",
        "Соперники втайне отдают по одному приказу, стрелять или бежать; добычу берёт банда, "
        "которая осталась.",
    ),
}
_PLANNING = Phrase(
    "When will you lead a robbery? You hold {n} {n:bullet|bullets}, and your hand will improve by "
    "itself. Your plan is {plan}. Keep it, or give another.",
    "Когда вы поведёте ограбление? У вас {n} {n:пуля|пули|пуль}, и рука будет улучшаться сама. "
    "Ваш план: {plan}. Оставьте его или задайте другой.",
)
_PLANNED = Phrase(
    "Your plan is {plan}. You can change it at any time.",
    "Ваш план: {plan}. Изменить его можно в любой момент.",
)
_SHOOTOUT = Phrase(
    "A shootout for {loot}, against {rivals}. You hold {n} {n:bullet|bullets}. "
    "Do you shoot or flee?",
    "Перестрелка за {loot}, против вас: {rivals}. У вас {n} {n:пуля|пули|пуль}. "
    "Стреляете или бежите?",
)
_ORDERED = Phrase(
    "Your order is {order}. You can change it until every rider has answered.",
    "Ваш приказ: {order}. Передумать можно, пока не ответят все налётчики.",
)
_LEADING = Phrase("You lead this robbery. {waiting}", "Это ограбление ведёте вы. {waiting}")
_PLAN = Phrase("Your plan is {plan}.", "Ваш план: {plan}.")
_OPEN_PLAN = Phrase("The plan of {seat:name}: {plan}.", "План игрока {seat:name}: {plan}.")


def introduce(seats: int, options: Options, voice: Voice) -> list[str]:
    lines = prompts.introduce(seats, options, voice)
    if not options.are_sealed:
        return lines
    changed = {voice.say(old): voice.say(new) for old, new in _SEALED_INTRODUCTION.items()}
    return [changed.get(line, line) for line in lines]


def prompt(view: View, voice: Voice) -> str:
    if not view.is_sealed or view.seat is None or not view.due:
        return prompts.prompt(view, voice)
    bullets = firepower(view.hand)
    if view.stage == "planning":
        question = _PLANNED if view.me.answered else _PLANNING
        return voice.say(question, n=bullets, plan=plans.plan(view.mine.plan))
    if order := view.mine.order:
        return voice.say(_ORDERED, order=plans.order(order, voice))
    if view.stage == "shootout" and view.asked:
        loot = names.dollars(MONEY[view.ongoing.card].loot, voice)
        return voice.say(_SHOOTOUT, loot=loot, rivals=names.players(view.rivals, voice), n=bullets)
    if view.stage == "challenge" and not view.asked:
        return voice.say(_LEADING, waiting=prompts.prompt(view, voice))
    return prompts.prompt(view, voice)


def known_plans(view: View, voice: Voice) -> list[str]:
    """The reader's own plan; everybody's in the open view."""
    return [
        voice.say(_PLAN if seat == view.seat else _OPEN_PLAN, seat=seat, plan=plans.plan(its.plan))
        for seat, its in enumerate(view.instructions)
        if its and not (view.winners and seat == view.seat)
    ]
