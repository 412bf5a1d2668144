"""Each of Rat's actions, with its words in both languages."""

from dataclasses import replace

from games.engine.grammar import Alternatives, Arg, Grammar, Number, Player, Query, Verb
from games.engine.language import Phrase, Voice
from games.rulesets.rat.commands import forms
from games.rulesets.rat.commands.arguments import (
    COLOUR,
    COUNTRY,
    FACE_UP,
    FOR,
    GOODS,
    MONEY,
    RANDOM,
    TOKENS,
)
from games.rulesets.rat.commands.descriptions import DESCRIPTIONS
from games.rulesets.rat.rules import moves, refusals
from games.rulesets.rat.rules.countries import NEIGHBOURS, RUSSIA, Country, into, name, out_of
from games.rulesets.rat.rules.tokens import CAPITAL
from games.rulesets.rat.views import RatView

_BORDERS = Phrase("{country} borders {others}.", "Соседи страны {country}: {others}.")
_NO_BORDERS = Phrase("{country} has no land border.", "У страны {country} нет соседей по суше.")
_NUMBER = Number()


class Neighbours(Query, frozen=True, tag="neighbours"):
    country: Country

    def answer(self, view: RatView, voice: Voice) -> str:
        others = sorted(voice.say(name(each)) for each in NEIGHBOURS[self.country])
        phrase = _BORDERS if others else _NO_BORDERS
        return voice.say(phrase, country=name(self.country), others=voice.listing(others))


def _filler(en: str, ru: str) -> Phrase:
    return Phrase(f"{TOKENS.en}|{en}", f"{TOKENS.ru}|{ru}")


_PLACE = Arg(
    "country", COUNTRY, refusal=refusals.MISSING_COUNTRY, label=Phrase("Country", "Страна")
)


def _placement(makes: type[moves.Placement], words: Phrase, spoken: Phrase, more: Phrase) -> Verb:
    place = replace(_PLACE, choices=forms.places(makes))
    return Verb(makes, words, (place,), spoken=spoken, filler=_filler(f"gets|{more.en}", more.ru))


def _reply(makes: type[moves.Reply], words: Phrase, spoken: Phrase) -> Verb:
    label, offers = Phrase("Offer", "Предложение"), forms.offers(makes)
    number = Arg("number", _NUMBER, refusal=refusals.MISSING_NUMBER, label=label, choices=offers)
    filler = Phrase("offer|number|your offer|it|that|trade|terms", "предложение|номер|твой|ваш")
    return Verb(makes, words, (number,), spoken=spoken, filler=filler)


_CHOICES = (
    Verb(
        moves.Transfer,
        Phrase("move", "перевести|перевожу|переместить"),
        (
            replace(_PLACE, name="origin", marker=Phrase("from|out of", "из|с|со"), write=out_of),
            replace(_PLACE, name="target", marker=Phrase("to|into|onto", "в|во|на"), write=into),
            Arg("colour", COLOUR, optional=True),
            Arg("up", FACE_UP, optional=True),
        ),
        spoken=Phrase(
            "transfer|shift|send|ship|wire|relocate|smuggle|sneak|slip|carry|take|goes|fly|->",
            "переводить|перевод|перемещать|переносить|перенести|перекидывать|перекинуть|перевозить"
            "|перевезти|перебрасывать|перебросить|двигать|передвинуть|увозить|увезти|уводить|увести"
            "|выводить|вывести|переложить|перекладывать|отправлять|отправить|перегонять"
            "|переставить|переставлять|перегнать|перетащить|вывезти|вывозить|эвакуировать|сдвинуть"
            "|переправить|переправлять|тащить|везти|уезжает|едет|переезжает",
        ),
        filler=_filler("->|1|one|it", "1|один|одна|одну"),
        surplus=refusals.UNCLEAR_ROUTE,
        form=forms.transfer,
    ),
    Verb(
        moves.Add,
        Phrase("add", "добавить|добавляю"),
        (
            Arg(
                "colour",
                COLOUR,
                refusal=refusals.MISSING_COLOUR,
                choices=forms.colours,
                label=Phrase("Colour", "Цвет"),
            ),
            Arg(
                "where",
                COUNTRY,
                optional=True,
                allows=RUSSIA.__eq__,
                refusal=refusals.ONLY_IN_RUSSIA,
            ),
        ),
        spoken=Phrase(
            "put|place|another|one more|top up|drop|create|mint|make|new",
            "добавлять|класть|положить|докладывать|доложить|подкинуть|подкидывать|подбросить"
            "|подбрасывать|докинуть|докидывать|пополнить|подложить|ещё одну|ещё один|новый",
        ),
        filler=_filler("1|one|more", "1|один|одна|одну"),
        surplus=refusals.MISSING_COLOUR,
    ),
    _placement(
        moves.Investigate,
        Phrase("blue|investigate", "синяя|синюю|синий|расследование|расследовать"),
        Phrase(
            "investigation|blues|detective|detectives|investigator|investigators|inspection"
            "|have a look|nose around|explore|suss out|scope out|look into|look at|look in|check"
            "|check out|inspect|probe|audit|examine|scout|search|peek|snoop|dig|poke around|look"
            "|sniff around|inquiry|look around|🔵",
            "проверять|поискать|искать|посмотреть на|проверочка|следователь|сыщик|изучать"
            "|разнюхать|копнуть|шерстить|прошерстить|проверить|проверка|изучить|исследовать"
            "|разведать|разведка|следствие|синенький|заглянуть|глянуть|осмотреть|копать|покопаться"
            "|обыскать|прощупать|пробить",
        ),
        Phrase("quiet|around", "тихий"),
    ),
    _placement(
        moves.Press,
        Phrase("green|press", "зелёная|зелёную|зелёный|шумиха"),
        Phrase(
            "burn|torch|greens|headlines|publicity|reporters|tabloids|stink|smoke out|set fire to"
            "|go public|seal|noise|media|newspapers|papers|journalists|scandal|leak|expose|🟢",
            "шум|пресса|сми|журналист|скандал|жечь|сжечь|сжигать|спалить|поджечь|опечатать"
            "|пошуметь|шуметь|огласка|газета|сенсация|выжечь|палить|поджигать|зелёненький",
        ),
        Phrase("leak it|some|stir up|raise|fuss|campaign|tip off", "натравить|раздувать|звать"),
    ),
    _placement(
        moves.Raid,
        Phrase("red|raid", "красная|красную|красный|захват|захватить"),
        Phrase(
            "seize|reds|raiders|swat|assault|invade|pounce|ransack|squad|attack|hit|storm|strike"
            "|bust|go after|swoop|crack down|kick in the door|🔴",
            "рейд|захватывать|налёт|облава|штурм|штурмовать|атаковать|напасть|нападать|рейдить"
            "|брать штурмом|накрыть|накрывать|ворваться|нагрянуть|ударить|атака|обыск|красненький",
        ),
        Phrase("quiet", "рейдерский"),
    ),
    _placement(
        moves.Claim,
        Phrase("claim", "забрать|забираю"),
        Phrase("collect|grab|pick up|take the capital|take the yellow", "забирать|изъять"),
        Phrase(f"1|one|face-up|{MONEY.en}", f"один|одна|одну|открытый|{MONEY.ru}"),
    ),
    Verb(
        moves.Pass,
        Phrase("pass", "пас|пасс|пасую"),
        spoken=Phrase(
            "skip|sit out|sit this one out|sit this turn out|sitting this one out|nothing|no move"
            "|no order|sitting out|sit this round out|not moving|lie low|sit tight|sit this out"
            "|take a break|stay put|no action|hold my tokens|keep my tokens|save my tokens"
            "|not doing anything|won't do anything|stand pat",
            "пасовать|спасовать|пропускать|пропустить|пропуск|ничего не делать"
            "|ничего не буду делать|ничего не ставлю|не хожу|без хода|отсидеться"
            "|ничего|затаиться|воздерживаться|без приказа",
        ),
        filler=Phrase("turn|round|this turn|this round", "ход|раунд|хода"),
    ),
)

GRAMMAR = Grammar(
    Verb(
        moves.Hide,
        Phrase("hide", "спрятать|прячу"),
        (
            Arg(
                "countries",
                COUNTRY,
                many=True,
                most=CAPITAL,
                none=RANDOM,
                refusal=refusals.NO_HIDEOUTS,
                label=Phrase("Countries", "Страны"),
                choices=forms.hideouts,
            ),
        ),
        spoken=Phrase(
            "stash|bury|park|hiding places|hiding spots|hideouts|hideout|conceal",
            "прятать|припрятать|тайник|заныкать|ныкать|раскидать|раскладывать|разместить|разложить",
        ),
        # A list may be numbered.
        filler=_filler(
            f"it|them|all|everything|{MONEY.en}|{'|'.join(map(str, range(100)))}",
            f"их|всё|{MONEY.ru}",
        ),
    ),
    Verb(
        moves.Offer,
        Phrase("offer", "предложить|предлагаю"),
        (
            Arg("to", Player(), optional=True),
            Arg("gives", GOODS, refusal=refusals.NO_TERMS),
            Arg("wants", GOODS, refusal=refusals.NO_TERMS, marker=FOR, writes_marker=True),
        ),
        spoken=Phrase(
            "give|give you|offer you|trade|swap|sell|exchange|pay",
            "предлагать|предложение|отдать|отдавать|дать|давать|менять|обменять|продать|продавать",
        ),
        filler=_filler("rat", "крысе|крыса|игроку|тебе|вам"),
        surplus=refusals.NO_TERMS,
        form=forms.offer,
    ),
    _reply(
        moves.Accept,
        Phrase("accept", "принять|принимаю"),
        Phrase(
            "deal|accepted|agree|agreed|done deal|it's a deal|you've got a deal|you have a deal"
            "|we have a deal|take it|sold|you're on|done|let's trade|let's swap|shake on it"
            "|take the deal|take your offer|take the offer|i'll take that|pleasure doing business"
            "|🤝",
            "принимать|принято|соглашаться|согласиться|договорились|по рукам|беру|сделка|меняемся"
            "|меняю|меняться|махнёмся|забирай|продано",
        ),
    ),
    _reply(
        moves.Decline,
        Phrase("decline", "отклонить|отклоняю"),
        Phrase(
            "declined|reject|rejected|refuse|turn it down|turn that down|turn down|pass on"
            "|keep your tokens|keep them|no sale",
            "отклонять|отклонено|отказ|отказываться|отказаться|отвергать",
        ),
    ),
    _reply(
        moves.Withdraw, Phrase("withdraw", "отозвать|отзываю"), Phrase("retract", "отзывать|снять")
    ),
    Verb(
        Neighbours,
        Phrase("neighbours|neighbors|borders", "соседи"),
        (_PLACE,),
        spoken=Phrase("neighbour|neighbor|border|next to", "сосед|граничить|граничит"),
        filler=Phrase("are|is|does|countries|list|show", "кем|страна|покажи"),
    ),
    alternatives=Alternatives(moves.Order, _CHOICES, refusals.MISSING_CHOICE),
    questions=lambda view: [
        (moves.Accept(offer.number), moves.Decline(offer.number))
        for offer in view.offers
        if offer.to == view.seat
    ],
    descriptions=DESCRIPTIONS,
)
