"""From a move to the command that plays it."""

from games.engine.language import Phrase, Voice
from games.rulesets.rat.commands.vocabulary import COLOUR, KEYWORD, VERB
from games.rulesets.rat.countries import into, name, out_of
from games.rulesets.rat.moves import Add, Choice, Hide, Offer, Order, Pass, RatMove, Transfer
from games.rulesets.rat.tokens import Goods

# In Russian these stand in the accusative, as they do after "предложить" and "за".
AMOUNTS = {
    "capital": Phrase("{n} capital", "{n} {n:капитал|капитала|капиталов}"),
    "red": Phrase("{n} red", "{n} {n:красную|красные|красных}"),
    "blue": Phrase("{n} blue", "{n} {n:синюю|синие|синих}"),
    "green": Phrase("{n} green", "{n} {n:зелёную|зелёные|зелёных}"),
}


def write(move: RatMove, voice: Voice) -> str:
    if isinstance(move, Order):
        joint = f" {KEYWORD.write('else', voice)} "
        return joint.join(write_choice(choice, voice) for choice in move.choices)
    if isinstance(move, Hide):
        listed = ", ".join(voice.say(name(country)) for country in move.countries)
        return f"{verb_of(move, voice)} {listed or KEYWORD.write('random', voice)}"
    if isinstance(move, Offer):
        to = () if move.to is None else (voice.names[move.to],)
        gives, wants = amounts(move.gives, voice), amounts(move.wants, voice)
        return " ".join((verb_of(move, voice), *to, *gives, KEYWORD.write("for", voice), *wants))
    return f"{verb_of(move, voice)} {move.number}"


def write_choice(choice: Choice, voice: Voice) -> str:
    words = [verb_of(choice, voice)]
    if isinstance(choice, Transfer):
        words += voice.say(out_of(choice.origin)), voice.say(into(choice.target))
        if choice.colour:
            words.append(COLOUR.write(choice.colour, voice))
        if choice.up:
            words.append(KEYWORD.write("up", voice))
    elif isinstance(choice, Add):
        words.append(COLOUR.write(choice.colour, voice))
    elif not isinstance(choice, Pass):
        words.append(voice.say(name(choice.country)))
    return " ".join(words)


def amounts(goods: Goods, voice: Voice) -> list[str]:
    counts = ((phrase, getattr(goods, kind)) for kind, phrase in AMOUNTS.items())
    return [voice.say(phrase, n=count) for phrase, count in counts if count]


def verb_of(move: RatMove | Choice, voice: Voice) -> str:
    return VERB.write(tag_of(move), voice)


def tag_of(move: RatMove | Choice) -> str:
    """A move's tag in JSON is also its English verb and the name of its action."""
    return str(move.__struct_config__.tag)
