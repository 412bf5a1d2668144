"""What can be done from a view, described for clients that know no rules."""

from collections.abc import Iterable

from games.engine.language import Phrase, Voice
from games.engine.values import Action, Argument, Choice, Form
from games.rulesets.caliber45 import commands, moves, names
from games.rulesets.caliber45.cards import bullets_in, cards_of, cheapest_volley
from games.rulesets.caliber45.choices import default, legal_moves
from games.rulesets.caliber45.moves import AnyMove
from games.rulesets.caliber45.views import View

__all__ = ["actions", "default", "form", "scores"]

# Letters show these, so none may read as a command.
_LABELS = {
    "discard": Phrase("Throw a card away", "Выбросить карту"),
    "coyote": Phrase("Get rid of a coyote", "Избавиться от койота"),
    "bail": Phrase("Work off bail", "Снять жетон залога"),
    "draw": Phrase("Only fill your hand", "Только добрать карты"),
    "rob": Phrase("Lead a robbery", "Начать ограбление"),
    "ride": Phrase("Join the robbery", "Поехать на ограбление"),
    "stay": Phrase("Keep out of it", "Отсидеться дома"),
    "pay": Phrase("Buy the sheriff off", "Откупиться от шерифа"),
    "fire": Phrase("Open fire", "Открыть огонь"),
    "mustang": Phrase("Escape on a mustang", "Ускакать на мустанге"),
    "die": Phrase("Give up your cowboy", "Потерять ковбоя"),
    "shoot": Phrase("Take a shot", "Сделать выстрел"),
    "flee": Phrase("Leave the shootout", "Выйти из перестрелки"),
}
_REFILL = Phrase("Your hand is then filled to six.", "Затем вы добираете до шести карт.")
_HELP = {
    "discard": Phrase("Any card but a coyote. {refill}", "Любую, кроме койота. {refill}"),
    "coyote": Phrase("It costs one bullet card. {refill}", "Уйдёт одна карта с пулями. {refill}"),
    "bail": Phrase("One token comes off, for free. {refill}", "Это бесплатно. {refill}"),
    "draw": Phrase("With a full hand, this is a pass.", "С полной рукой это пропуск хода."),
    "rob": Phrase(
        "You show your cowboy and pick a money card.",
        "Вы открываете ковбоя и выбираете денежную карту.",
    ),
    "ride": Phrase(
        "You show your cowboy and may fight for the loot.",
        "Вы открываете ковбоя и сможете побороться за добычу.",
    ),
    "stay": Phrase("You risk nothing and gain nothing.", "Ни риска, ни добычи."),
    "pay": Phrase("It costs $50,000.", "Это стоит $50\u00a0000."),
    "fire": Phrase("Whole cards are spent, with no change.", "Карты тратятся целиком, без сдачи."),
    "mustang": Phrase(
        "The card is spent, and you leave the robbery alive.",
        "Карта уходит в сброс, зато ковбой остаётся жив.",
    ),
    "die": Phrase(
        "You keep hand and purse, and take a new cowboy under bail.",
        "Карты и деньги остаются у вас, а новый ковбой будет под залогом.",
    ),
    "shoot": Phrase(
        "Bullets past your cowboy's number are wasted.",
        "Пули сверх числа на вашем ковбое пропадают.",
    ),
    "flee": Phrase("It costs nothing.", "Это ничего не стоит."),
}
_ARGUMENTS = {
    "card": Phrase("Card", "Карта"),
    "bullets": Phrase("Bullets", "Пули"),
    "place": Phrase("Place", "Место"),
    "target": Phrase("Target", "Цель"),
}


def actions(view: View) -> list[Action]:
    return [Action(name, _example(view, legal[0])) for name, legal in legal_moves(view).items()]


def _example(view: View, move: AnyMove) -> AnyMove:
    """An example is often sent as it stands, so a shot is as strong as it can be."""
    if not isinstance(move, moves.Shoot):
        return move
    strongest = cheapest_volley(view.hand, view.me.cowboy or 0) or bullets_in(view.hand)
    return moves.Shoot(strongest, move.target)


def form(view: View, action: str, voice: Voice) -> Form:
    arguments = _arguments(view, action, voice)
    blanks = (f"{{{argument.name}}}" for argument in arguments)
    return Form(
        label=voice.say(_LABELS[action]),
        help=voice.say(_HELP[action], refill=_REFILL),
        template=" ".join((commands.ACTIONS.write(action, voice), *blanks)),
        arguments=arguments,
    )


def _arguments(view: View, action: str, voice: Voice) -> tuple[Argument, ...]:
    def argument(name: str, choices: Iterable[Choice], most: int = 1) -> Argument:
        return Argument(name, voice.say(_ARGUMENTS[name]), tuple(choices), most=most)

    if action == "shoot":
        targets = (Choice(voice.names[seat], voice.names[seat]) for seat in view.rivals)
        cards = cards_of(bullets_in(view.hand))
        bullets = (Choice(card, voice.say(names.WEAPONS[card])) for card in cards)
        return argument("target", targets), argument("bullets", bullets, most=len(cards))
    legal = legal_moves(view)[action]
    choices = [Choice(commands.arguments(move, voice), _label(move, voice)) for move in legal]
    return tuple(argument(field, choices) for field in legal[0].__struct_fields__)


def _label(move: AnyMove, voice: Voice) -> str:
    match move:
        case moves.Discard(card):
            return voice.say(names.WEAPONS[card])
        case moves.Coyote(bullets):
            return voice.say(names.BULLETS, n=bullets)
        case moves.Fire(bullets):
            return names.volley(bullets)
    return commands.arguments(move, voice)


def scores(view: View) -> list[int]:
    return [player.purse for player in view.players]
