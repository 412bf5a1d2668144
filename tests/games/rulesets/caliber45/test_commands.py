import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.language import LANGUAGES, Voice
from games.engine.values import Move, Refusal
from games.rulesets.caliber45 import RULESET
from games.rulesets.caliber45.rules import moves

VOICE = Voice("en", ("Ann", "Bob", "Борис", "Оля", "Mary Ann", "Card"))


def parse(text):
    return RULESET.commands.parse(text, VOICE)


@pytest.mark.parametrize(
    ("move", "texts"),
    [
        (moves.Discard("cactus"), ["Discard a cactus.", "cactus", "СБРОСИТЬ кактус"]),
        (moves.Discard("mustang"), ["сбрасываю мустанга"]),
        (moves.Discard("2"), ["discard 2 bullets", "сбросить двойку"]),
        (moves.Discard("1"), ["discard the card 1", "сбросить единицу"]),
        (moves.Coyote(), ["Coyote!", "shoot the coyote", "застрелить койота"]),
        (moves.Coyote(2), ["койот 2", "shoot coyote with 2"]),
        (moves.Bail(), ["“bail”", "Залог."]),
        (moves.Draw(), ["Pass", "pass, thanks", "Я пас", "draw a card", "добрать"]),
        (moves.Rob(), ["rob", "Грабить!"]),
        (moves.Rob(12), ["rob\u00a012", "Rob #12", "rob place 12.", "грабить место №12"]),
        (moves.Ride(), ["I’ll ride", "Еду 🤠", "*ride*", "ride :)"]),
        (moves.Stay(), ["stay home", "Остаюсь дома."]),
        (moves.Pay(), ["pay $50,000", "pay the sheriff", "заплатить"]),
        (moves.Fire(), ["Fire!", "fire back", "огонь"]),
        (
            moves.Fire((2, 3)),
            ["fire 2 3", "fire 2,3", "fire 2+3", "Огонь 2 и 3", "fire two, three"],
        ),
        (moves.Mustang(), ["mustang", "Мустанг"]),
        (moves.Die(), ["die", "погибнуть"]),
        (moves.Flee(), ["flee", "бежать"]),
        (moves.Shoot((1, 2)), ["shoot 1 2"]),
        (
            moves.Shoot((1, 2), 1),
            ["shoot BOB, 1, 2", "Shoot at Bob with 1 and 2", "shoot 1 2 at bob"],
        ),
        (moves.Shoot((3,), 2), ["стрелять Борис 3", "стреляю в Бориса 3", "стрелять по Борису 3"]),
        (moves.Shoot((3,), 3), ["стрелять в Олю 3"]),
        (moves.Shoot((3,), 4), ["shoot Mary Ann 3", "shoot 3 at Mary Ann"]),
        (moves.Shoot((3,), 5), ["shoot Card 3"]),
    ],
)
def test_commands_are_read_as_people_type_them(move, texts):
    assert [parse(text) for text in texts] == [move] * len(texts)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Please",
        "Pass me the rules, please",
        "Stay safe!",
        "pass?",
        "Shoot me an email",
        "Shoot, sorry",
        "Pay attention",
        "Fire alarm at work, back at 5",
        "Discard that last message",
        "Rob says hello",
        "I will not ride",
        "Еду домой, отвечу вечером",
        "не еду",
        "Die Karten sind gut",
    ],
    ids=lambda text: text[:30],
)
def test_a_sentence_that_only_starts_like_a_command_is_none(text):
    assert parse(text) is None


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("fire " + "1 " * 2000, "too_long"),
        ("fire 7", "unknown_card"),
        ("fire 23", "unknown_card"),
        ("fire -1", "unknown_card"),
        ("discard", "unknown_card"),
        ("discard cactsu", "unknown_card"),
        ("discard cactus cactus", "unknown_card"),
        ("discard two cards", "unknown_card"),
        ("сбросить одну карту", "unknown_card"),
        ("fire 2 cards", "unknown_card"),
        ("shoot Bob with 3 cards", "unknown_card"),
        ("coyote 1 2", "too_many_words"),
        ("bail 3", "too_many_words"),
        ("rob 3 4", "unknown_place"),
        ("rob " + "9" * 30, "unknown_place"),
        ("shoot Bbo 2", "unknown_player"),
        ("shoot Bob", "bullets_needed"),
    ],
)
def test_a_botched_command_is_refused(text, code):
    assert parse(text).code == code


def test_a_russian_preposition_tells_two_like_names_apart():
    voice = Voice("ru", ("Александр", "Александра"))
    targets = {
        "Александр": 0,
        "в Александра": 0,
        "по Александру": 0,
        "Александра": 1,
        "в Александру": 1,
        "по Александре": 1,
    }
    shots = {typed: RULESET.commands.parse(f"стрелять {typed} 2", voice) for typed in targets}
    assert shots == {typed: moves.Shoot((2,), seat) for typed, seat in targets.items()}


def test_a_player_called_rob_can_sign_a_letter_and_still_rob():
    voice = Voice("en", ("Ann", "Rob"), 1)
    readings = [RULESET.commands.parse(text, voice) for text in ("Rob", "Rob,", "rob", "Rob 3")]
    assert readings == [None, None, moves.Rob(), moves.Rob(3)]


WORDS = [*sorted(RULESET.commands.VERBS), *VOICE.names, "1", "7", "²", "٣", "-", "+", "at", "a"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=4).map(" ".join))
def test_no_text_crashes_the_parser(text):
    reading = parse(text)
    if isinstance(reading, Refusal):
        assert reading.explain(VOICE)
    elif reading is not None:
        assert parse(RULESET.commands.write(reading, VOICE)) == reading


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_command_on_the_rules_page_is_a_move(language):
    quoted = RULESET.rulebook(language).split("`")[1::2]
    quoted = [
        text for text in quoted if not text.startswith(("auto", "авто", "patience", "target"))
    ]
    assert len(quoted) > 50
    assert [text for text in quoted if not isinstance(parse(text), Move)] == []
