"""Each action's label and help."""

from games.engine.language import Phrase

DESCRIPTIONS = {
    "hide": (
        Phrase("Hide the capital", "Спрятать капитал"),
        Phrase(
            "Up to twenty countries; the rest are drawn by lot.",
            "До двадцати стран; недостающие выберет жребий.",
        ),
    ),
    "move": (
        Phrase("Move a token", "Перевести фишку"),
        Phrase(
            "To any other country but Russia. Everyone sees the route.",
            "В любую другую страну, кроме России. Маршрут видят все.",
        ),
    ),
    "add": (
        Phrase("Add a token", "Добавить фишку"),
        Phrase("A new face-down token in Russia.", "Новая закрытая фишка в России."),
    ),
    "blue": (
        Phrase("Investigate", "Расследование"),
        Phrase(
            "The country’s tokens are turned face up at the end of the turn.",
            "В конце хода фишки в этой стране вскрываются.",
        ),
    ),
    "green": (
        Phrase("Call the press", "Шумиха"),
        Phrase(
            "The country is sealed, and burns at the end of the turn.",
            "Страна опечатывается, и в конце хода всё в ней сгорает.",
        ),
    ),
    "red": (
        Phrase("Raid", "Захват"),
        Phrase(
            "You take one token. The neighbours burn, unless a blue lies there.",
            "Вы берёте одну фишку. У соседей всё сгорает, если в стране нет синей.",
        ),
    ),
    "claim": (
        Phrase("Claim capital", "Забрать капитал"),
        Phrase(
            "A face-up yellow costs a blue; a loose one costs a hunter nothing.",
            "Открытая жёлтая стоит одну синюю; ничью охотник берёт даром.",
        ),
    ),
    "pass": (
        Phrase("Pass", "Пас"),
        Phrase("Your tokens stay where they are.", "Все фишки остаются на месте."),
    ),
    "offer": (
        Phrase("Offer a trade", "Предложить обмен"),
        Phrase(
            "Capital from Russia for coloured tokens. It uses no order.",
            "Капитал из России за цветные фишки. Приказ на это не тратится.",
        ),
    ),
    "accept": (
        Phrase("Accept an offer", "Принять предложение"),
        Phrase(
            "The trade is made at once, for all to see.", "Обмен происходит сразу и у всех на виду."
        ),
    ),
    "decline": (
        Phrase("Decline an offer", "Отклонить предложение"),
        Phrase("Only the other side is told.", "Об этом узнает только другая сторона."),
    ),
    "withdraw": (
        Phrase("Withdraw an offer", "Отозвать предложение"),
        Phrase("It can no longer be accepted.", "Его больше нельзя будет принять."),
    ),
}
