"""Each action's label and help. Letters show these, so none may read as a command."""

from games.engine.language import Phrase

DESCRIPTIONS = {
    "discard": (
        Phrase("Throw a card away", "Выбросить карту"),
        Phrase(
            "Any card but a coyote. Your hand is then filled to six.",
            "Любую, кроме койота. Затем вы добираете до шести карт.",
        ),
    ),
    "coyote": (
        Phrase("Get rid of a coyote", "Избавиться от койота"),
        Phrase(
            "It costs one bullet card. Your hand is then filled to six.",
            "Уйдёт одна карта с пулями. Затем вы добираете до шести карт.",
        ),
    ),
    "bail": (
        Phrase("Work off bail", "Снять жетон залога"),
        Phrase(
            "One token comes off, for free. Your hand is then filled to six.",
            "Это бесплатно. Затем вы добираете до шести карт.",
        ),
    ),
    "draw": (
        Phrase("Only fill your hand", "Только добрать карты"),
        Phrase("With a full hand, this is a pass.", "С полной рукой это пропуск хода."),
    ),
    "rob": (
        Phrase("Lead a robbery", "Начать ограбление"),
        Phrase(
            "You show your cowboy and pick a money card.",
            "Вы открываете ковбоя и выбираете денежную карту.",
        ),
    ),
    "ride": (
        Phrase("Join the robbery", "Поехать на ограбление"),
        Phrase(
            "You show your cowboy and may fight for the loot.",
            "Вы открываете ковбоя и сможете побороться за добычу.",
        ),
    ),
    "stay": (
        Phrase("Keep out of it", "Отсидеться дома"),
        Phrase("You risk nothing and gain nothing.", "Ни риска, ни добычи."),
    ),
    "pay": (
        Phrase("Buy the sheriff off", "Откупиться от шерифа"),
        Phrase("It costs $50,000.", "Это стоит $50\u00a0000."),
    ),
    "fire": (
        Phrase("Open fire", "Открыть огонь"),
        Phrase("Whole cards are spent, with no change.", "Карты тратятся целиком, без сдачи."),
    ),
    "mustang": (
        Phrase("Escape on a mustang", "Ускакать на мустанге"),
        Phrase(
            "The card is spent, and you leave the robbery alive.",
            "Карта уходит в сброс, зато ковбой остаётся жив.",
        ),
    ),
    "die": (
        Phrase("Give up your cowboy", "Потерять ковбоя"),
        Phrase(
            "You keep hand and purse, and take a new cowboy under bail.",
            "Карты и деньги остаются у вас, а новый ковбой будет под залогом.",
        ),
    ),
    "shoot": (
        Phrase("Take a shot", "Сделать выстрел"),
        Phrase(
            "Bullets past your cowboy's number are wasted.",
            "Пули сверх числа на вашем ковбое пропадают.",
        ),
    ),
    "flee": (
        Phrase("Leave the shootout", "Выйти из перестрелки"),
        Phrase("It costs nothing.", "Это ничего не стоит."),
    ),
}
