"""The game told to a reader: what it is, where it stands and what is asked."""

from games.engine.language import Phrase, Voice
from games.rulesets.rat.rules import trade
from games.rulesets.rat.rules.facts import Terms
from games.rulesets.rat.rules.referee import turns_of
from games.rulesets.rat.rules.state import SEATS, SET_UP, RatOptions
from games.rulesets.rat.views import RatView
from games.rulesets.rat.words.news import tell
from games.rulesets.rat.words.terms import terms

__all__ = ["heading", "introduce", "prompt", "rats_capital", "side", "tell"]

SIDES = {"rat": Phrase("the Rat", "Крыса"), "hunters": Phrase("the hunters", "охотники")}

INTRODUCTION = (
    Phrase(
        "One player is the Rat, an official who has moved 40 billion out of Russia. "
        "The others hunt it across the world map.",
        "Один игрок — Крыса, чиновник, который вывез из России 40 миллиардов. "
        "Остальные охотятся за ними по карте мира.",
    ),
    Phrase(
        "Every country holds a face-down token: twenty are yellow (capital), the rest white.",
        "В каждой стране лежит закрытая фишка: двадцать жёлтых (капитал), остальные белые.",
    ),
    Phrase(
        "Each turn the Rat moves one token, or adds a new one in Russia.",
        "За ход Крыса переводит одну фишку в другую страну или добавляет новую в Россию.",
    ),
    Phrase(
        "A hunter has ten tokens each of blue, green and red, and places one a turn.",
        "У охотника по десять синих, зелёных и красных фишек, за ход он ставит одну.",
    ),
    Phrase(
        "A blue turns up what lies in a country, and a second blue claims the capital found.",
        "Первая синяя вскрывает фишки в стране, а вторая забирает найденный капитал.",
    ),
    Phrase(
        "A green burns everything in a country. A red takes a token and burns the neighbours.",
        "От зелёной в стране всё сгорает. За красную берут фишку, а сгорает всё у соседей.",
    ),
    Phrase(
        "The Rat may sell capital that lies in Russia for coloured tokens. Haggling is welcome.",
        "Капитал, лежащий в России, Крыса может менять на цветные фишки. Торг уместен.",
    ),
    Phrase(
        "The first hunter with more capital than the Rat wins. "
        "The Rat wins by lasting {turns} {turns:turn|turns}.",
        "Побеждает охотник, у которого первым станет больше капитала, чем у Крысы. "
        "Крысе нужно продержаться {turns} {turns:ход|хода|ходов}.",
    ),
)
MODES = {
    "sealed": Phrase(
        "Everyone writes their order in secret, and the orders are carried out one by one.",
        "Приказы все пишут втайне, а исполняются они по очереди.",
    ),
    "table": Phrase(
        "Orders are given one at a time, and each is carried out at once.",
        "Приказы отдают по очереди, и каждый исполняется сразу.",
    ),
}

PREPARING = Phrase("Set-up", "Подготовка")
TURN = Phrase("Turn {turn} of {turns}", "Ход {turn} из {turns}")
KNOWN = Phrase("The Rat’s capital: {most}", "Капитал Крысы: {most}")
BOUNDED = Phrase("The Rat’s capital: {least} to {most}", "Капитал Крысы: от {least} до {most}")

OVER = Phrase("The game is over.", "Игра окончена.")
WATCHING = Phrase("You are watching this game.", "Вы наблюдаете за игрой.")
HIDE = Phrase(
    "You are the Rat. Choose up to twenty countries, not Russia, to hide your capital in: "
    "write “hide” and their names. Any that you leave out are drawn by lot.",
    "Вы — Крыса. Выберите для капитала до двадцати стран, кроме России: "
    "напишите «спрятать» и их названия. Недостающие выберет жребий.",
)
HIDING = Phrase("The Rat is hiding the capital.", "Крыса прячет капитал.")
RATS_ORDER = Phrase(
    "Give your order: move a token, add one in Russia, or pass.",
    "Отдайте приказ: переведите фишку, добавьте новую в Россию или спасуйте.",
)
HUNTERS_ORDER = Phrase(
    "Give your order: place a blue, green or red token, claim face-up capital, or pass.",
    "Отдайте приказ: поставьте синюю, зелёную или красную фишку, "
    "заберите открытый капитал или спасуйте.",
)
PLACE = Phrase(
    "It is carried out as number {place} of {seats}; “else” adds a fallback.",
    "Он исполняется {place}-м из {seats}; запасной вариант пишите после «иначе».",
)
FIRST = Phrase("It is carried out first.", "Он исполняется первым.")
SEALED = Phrase(
    "Your order is in. You can replace it until the turn is resolved.",
    "Ваш приказ принят. До конца хода его можно заменить.",
)
CARRIED_OUT = Phrase("Your order for this turn is carried out.", "Ваш приказ на этот ход исполнен.")
NOT_YET = Phrase("Others give their orders before you.", "Ваша очередь ещё не подошла.")
ANSWER = Phrase(
    "{terms}: answer “accept {number}” or “decline {number}”.",
    "{terms}: ответьте «принять {number}» или «отклонить {number}».",
)
CANNOT_ACCEPT = Phrase(
    "{terms}, but you cannot accept it. {cause}", "{terms}, но принять его нельзя. {cause}"
)


def introduce(seats: int, options: RatOptions, voice: Voice) -> list[str]:
    # An invitation may go out before the table has its least number of players.
    turns = turns_of(max(seats, SEATS[0]), options)
    return [voice.say(line, turns=turns) for line in (*INTRODUCTION, MODES[options.orders])]


def heading(view: RatView, voice: Voice) -> str:
    return voice.say(PREPARING if view.turn == SET_UP else TURN, turn=view.turn, turns=view.turns)


def rats_capital(view: RatView, voice: Voice) -> str:
    return voice.say(
        KNOWN if view.least == view.most else BOUNDED, least=view.least, most=view.most
    )


def side(side: str, voice: Voice) -> str:
    return voice.say(SIDES[side])


def prompt(view: RatView, voice: Voice) -> str:
    questions = (_question(view, offer, voice) for offer in view.offers if offer.to == view.seat)
    return "\n".join((_task(view, voice), *questions))


def _question(view: RatView, offer: Terms, voice: Voice) -> str:
    if refusal := trade.obstacle(view, offer.to, trade.deal_in(offer, view.rat)):
        return voice.say(CANNOT_ACCEPT, terms=terms(offer, voice), cause=refusal.explain(voice))
    return voice.say(ANSWER, terms=terms(offer, voice), number=offer.number)


def _task(view: RatView, voice: Voice) -> str:
    if view.winners or view.seat is None:
        return voice.say(OVER if view.winners else WATCHING)
    if view.turn == SET_UP:
        return voice.say(HIDE if view.seat == view.rat else HIDING)
    if view.seat in view.ordered:
        return voice.say(SEALED if view.mode == "sealed" else CARRIED_OUT)
    if not view.may_order:
        return voice.say(NOT_YET)
    task = voice.say(RATS_ORDER if view.seat == view.rat else HUNTERS_ORDER)
    if view.mode == "table":
        return task
    place = view.running_order.index(view.seat) + 1
    return f"{task} {voice.say(FIRST if place == 1 else PLACE, place=place, seats=len(view.hands))}"
