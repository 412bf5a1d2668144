"""The commands of Caliber 45, declared once for reading, writing and forms."""

from collections.abc import Callable, Iterable
from itertools import product

from games.engine.grammar import Arg, Grammar, Names, Number, Player, Verb
from games.engine.language import Phrase, Voice
from games.engine.values import Choice
from games.rulesets.caliber45.choices import legal_moves
from games.rulesets.caliber45.commands.descriptions import DESCRIPTIONS
from games.rulesets.caliber45.rules import moves, refusals
from games.rulesets.caliber45.rules.cards import bullets_in, cards_of
from games.rulesets.caliber45.views import View
from games.rulesets.caliber45.words import names

_NUMBERS = {
    1: Phrase("1|one", "1|одну|одна|один|единицу|единица|единичка"),
    2: Phrase("2|two", "2|две|два|двойку|двойка|двоечка"),
    3: Phrase("3|three", "3|три|тройку|тройка|троечка"),
}
_COUNTS = "1 2 3 one two three одну одна две три".split()  # noqa: SIM905
_COUNTED = "card cards карту карты единицы двойки тройки".split()  # noqa: SIM905
_CARD_TALK = Phrase(
    "card|cards|bullet|bullets", "карту|карты|карта|пуля|пулю|пули|патрон|патрона|патронов"
)


def _counted() -> Iterable[tuple[str, object]]:
    """A number names a card, so "two cards" is refused and not read as the 2."""
    return ((" ".join(words), refusals.COUNTED) for words in product(_COUNTS, _COUNTED))


BULLET_CARD = Names(_NUMBERS, spellings=_counted)
_CARD = Names(
    {
        **{str(number): words for number, words in _NUMBERS.items()},
        "cactus": Phrase("cactus|one cactus|cactus one", "кактус|кактуса"),
        "coyote": Phrase("coyote", "койот|койота"),
        "mustang": Phrase("mustang|horse", "мустанг|мустанга"),
    },
    spellings=_counted,
    unknown=refusals.WHICH_CARD,
)


def _legal(action: str, label: Callable[..., str]) -> Callable[[View, Voice], Iterable[Choice]]:
    """A choice for each legal move of an action that has one argument."""
    return lambda view, voice: (
        Choice(GRAMMAR.arguments(move, voice), label(move, voice))
        for move in legal_moves(view)[action]
    )


def _held(view: View, voice: Voice) -> Iterable[Choice]:
    return (
        Choice(card, voice.say(names.WEAPONS[card])) for card in cards_of(bullets_in(view.hand))
    )


def card_talk(en: str, ru: str) -> Phrase:
    return Phrase(f"{_CARD_TALK.en}|{en}", f"{_CARD_TALK.ru}|{ru}")


def _bare(makes: type, words: Phrase, spoken: Phrase, filler: Phrase | None = None) -> Verb:
    return Verb(makes, words, spoken=spoken, filler=filler, surplus=refusals.NO_NUMBER)


_BULLETS = Phrase("Bullets", "Пули")
_SHOOTING = Phrase(
    "shoot|fire|blast|open fire|take a shot|gun down|gun|plug|hit|attack|unload|let fly|take out"
    "|take aim|aim",
    "стрелять|выстрелить|выстрел|пальнуть|бить|ударить|шмальнуть|целиться|расстрелять|атаковать"
    "|бахнуть|палить|огонь|застрелить",
)
TARGET = Arg(
    "target",
    Player(),
    optional=True,
    label=Phrase("Target", "Цель"),
    choices=lambda view, voice: (Choice(*[voice.names[seat]] * 2) for seat in view.rivals),
)

VERBS = (
    Verb(
        moves.Discard,
        Phrase("discard", "сбросить|сбрасываю|сброс|скинуть"),
        (
            Arg(
                "card",
                _CARD,
                refusal=refusals.WHICH_CARD,
                label=Phrase("Card", "Карта"),
                choices=_legal("discard", lambda move, voice: voice.say(names.WEAPONS[move.card])),
            ),
        ),
        spoken=Phrase(
            "throw away|throw out|throw|get rid of|ditch|dump|toss|bin|drop|lose|chuck|bye bye"
            "|goodbye|scrap|trash|junk|shed",
            "сбрасывать|скидывать|выкинуть|выкидывать|выбросить|выбрасывать|избавиться|избавляться"
            "|убрать|убирать|выкинуть вон|слить|сливать|прощай|долой",
        ),
        filler=card_talk("away|out", "от"),
        surplus=refusals.WHICH_CARD,
    ),
    Verb(moves.Discard, Phrase("cactus", "кактус"), fixed={"card": "cactus"}),
    Verb(
        moves.Coyote,
        Phrase(
            "coyote|shoot coyote|shoot the coyote|shoot a coyote|shoot my coyote",
            "койот|застрелить койота|стреляю в койота|стрелять в койота",
        ),
        (
            Arg(
                "bullets",
                BULLET_CARD,
                optional=True,
                label=_BULLETS,
                choices=_legal("coyote", lambda m, voice: voice.say(names.BULLETS, n=m.bullets)),
            ),
        ),
        filler=card_talk(
            f"kill|get rid of|deal with|take care of|finish|away|{_SHOOTING.en}",
            f"убить|убивать|пристрелить|избавиться|избавляться|от|{_SHOOTING.ru}",
        ),
        surplus=refusals.ONE_BULLET_CARD,
    ),
    _bare(
        moves.Bail,
        Phrase("bail", "залог"),
        Phrase("bail token", "жетон залога"),
        Phrase("pay|work|remove|clear", "снять|снимать|платить|заплатить|гасить|отработать"),
    ),
    _bare(
        moves.Draw,
        Phrase("draw|pass", "добрать|пас|добираю|пасую"),
        Phrase(
            "skip|refill|fill my hand|take a card|take cards|nothing",
            "добирать|добор|пропускать|пропустить|тянуть|взять карту|брать карту",
        ),
        Phrase("card|cards|up|new|turn|deck", "карту|карты|колода|ход"),
    ),
    Verb(
        moves.Rob,
        Phrase("rob", "грабить|граблю|ограбить"),
        (
            Arg(
                "place",
                Number(),
                optional=True,
                label=Phrase("Place", "Место"),
                choices=_legal("rob", lambda move, _voice: str(move.place)),
            ),
        ),
        spoken=Phrase(
            "robbery|heist|robbery time|stick up|raid|hit the bank|hold up|lead a robbery",
            "ограбление|грабёж|налёт|на дело",
        ),
        filler=Phrase(
            "place|card|number|spot|time|bank|position|slot|it|right away",
            "место|карту|карта|номер",
        ),
        surplus=refusals.WHICH_PLACE,
    ),
    _bare(
        moves.Ride,
        Phrase("ride", "еду|ехать|поеду"),
        Phrase(
            "come along|i'll come|i'll go along|coming|mount up|giddy up|giddyup|join|saddle up"
            "|i'll go$|i'm going$|going with|go with you|come with|tag along|go too|come too"
            "|go as well|go along|saddle|on my way|got your back|riding along|join in|join you"
            "|i'm with you|i'll be there",
            "поехать|скакать|поскакать|иду$|иду с|пойду$|пойду с|участвовать|по коням"
            "|присоединяться|седлать|выезжать|выехать|езжать|седлаю коня|пойду тоже|тоже иду"
            "|иду тоже|прикрою|выдвигаться|в седло|в седле",
        ),
        Phrase(
            "along|too|you|out|robbery|heist|job|this robbery",
            "тоже|вами|тобой|ограбление|дело|конь",
        ),
    ),
    _bare(
        moves.Stay,
        Phrase("stay", "остаюсь|остаться|останусь"),
        Phrase(
            "pass|skip|sit out|sit this one out|sitting this one out|sit it out|keep out|stay put"
            "|sit tight|hang back|stand down|lie low",
            "оставаться|пас|пасовать|пропускать|пропустить|отсидеться|сидеть дома|посидеть"
            "|переждать|пережду|отсиживаться|сидеть",
        ),
        Phrase("home|put|behind|back|out|out of it|in the saloon|robbery", "дома|салун|ограбление"),
    ),
    _bare(
        moves.Pay,
        Phrase("pay", "заплатить|плачу|платить"),
        Phrase(
            "bribe|buy off|pay up|pay off|take the money|take my money",
            "откупиться|откупаться|взятка",
        ),
        Phrase("sheriff|him|man|fine|$|50|000|50000|50,000|50k", "шерифу|шериф|от|штраф|ему"),
    ),
    Verb(
        moves.Fire,
        Phrase("fire", "огонь"),
        (
            Arg(
                "bullets",
                BULLET_CARD,
                optional=True,
                many=True,
                most=1,
                label=_BULLETS,
                choices=_legal("fire", lambda move, _voice: names.volley(move.bullets)),
            ),
        ),
        spoken=Phrase(f"{_SHOOTING.en}|return fire", f"{_SHOOTING.ru}|отстреливаться|отстреляться"),
        filler=card_talk("back|away|guards|indians|them", "охране|охрана|охранник|индейцам|ответ"),
        surplus=refusals.NOT_BULLETS,
    ),
    _bare(
        moves.Mustang,
        Phrase("mustang", "мустанг"),
        Phrase("horse|gallop", "ускакать|конь|лошадь"),
        Phrase("escape|away|ride|flee|card", "уходить|уйти|сбежать|убегать|удирать|спасаться"),
    ),
    _bare(
        moves.Die,
        Phrase("die", "погибнуть|погибаю|умереть"),
        Phrase(
            "give up my cowboy|lose my cowboy|sacrifice|take the hit|take the bullet|take the fall",
            "погибать|умирать|помирать|ковбой погибает|пусть погибает|пусть умирает|ковбой умирает"
            "|жертвовать",
        ),
        Phrase("let my cowboy|cowboy", "ковбой"),
    ),
    Verb(
        moves.Shoot,
        Phrase("shoot", "стрелять|стреляю|выстрелить|застрелить"),
        (
            TARGET,
            Arg(
                "bullets",
                BULLET_CARD,
                many=True,
                refusal=refusals.BULLETS_NEEDED,
                label=_BULLETS,
                choices=_held,
            ),
        ),
        spoken=_SHOOTING,
        filler=_CARD_TALK,
        surplus=refusals.NOT_BULLETS,
    ),
    _bare(
        moves.Flee,
        Phrase("flee", "бежать|бегу|сбежать"),
        Phrase(
            "run|run away|run for it|retreat|leave|escape|back off|out of here|outta here|run off"
            "|bolt|skedaddle|leg it|get out|withdraw|clear off|hightail|bail out|i'm out|i'm off"
            "|i'm gone",
            "убегать|убежать|сбегать|сваливать|уходить|уйти|отступать|уносить ноги|делать ноги"
            "|драпать|смываться|валить|отходить|отступить|удрать|свалить|линять|удирать",
        ),
    ),
)


def challenge(view: View) -> list[tuple[moves.Ride, moves.Stay]]:
    return [(moves.Ride(), moves.Stay())] if view.stage == "challenge" and view.asked else []


GRAMMAR: Grammar = Grammar(*VERBS, questions=challenge, descriptions=DESCRIPTIONS)
