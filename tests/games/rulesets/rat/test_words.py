import re

import pytest

from games.engine.language import LANGUAGES
from games.engine.values import Move
from games.rulesets.rat import RULESET, adviser, board
from games.rulesets.rat.rules import referee
from games.rulesets.rat.rules.countries import COUNTRIES
from games.rulesets.rat.rules.tokens import Pile
from games.rulesets.rat.words import prompts
from tests.games.rulesets.rat.playing import ANN, BOB, RITA, Game, voice

ORDERS = {"rita": "move Cyprus France", "ann": "red Chile", "bob": "blue Malta"}


def told(game, seat, language):
    return [prompts.tell(fact, voice(language, seat)) for fact in game.heard(seat)]


def test_a_turn_is_told_in_english():
    assert told(Game().turn(**ORDERS), ANN, "en") == [
        "The Rat moves a face-down token from Cyprus to France.",
        "Ann raids Chile and takes a face-down token. Sealed: Argentina, Bolivia, Peru.",
        "In secret: that token is yellow.",
        "Bob opens a quiet investigation in Malta.",
        "Cy passes.",
        "Turned face up: 1 yellow in Malta.",
        "Burned: 1 yellow in Peru; no capital in Argentina, Bolivia.",
        "Turn 1 is over.",
    ]


def test_russian_news_has_the_right_cases():
    lines = told(Game().turn(**ORDERS), BOB, "ru")
    assert "Крыса переводит закрытую фишку с Кипра во Францию." in lines
    assert "Вскрыто: 1 жёлтая на Мальте." in lines
    assert "Сгорело: 1 жёлтая в Перу; капитала не оказалось в Аргентине, в Боливии." in lines


def test_the_prompt_shows_an_offer_and_how_to_answer_it():
    game = Game().turn(rita="add yellow").play(ANN, "offer 2 red 5 blue for 1 capital")
    assert prompts.prompt(game.view(RITA), voice("en", RITA)).splitlines()[-1] == (
        "Ann offers you 2 red and 5 blue for 1 capital (offer 1): answer “accept 1” or “decline 1”."
    )


def test_the_prompt_says_why_an_offer_cannot_be_accepted():
    game = Game().play(ANN, "offer 2 red for 1 capital")
    prompt = prompts.prompt(game.view(RITA), voice("en", RITA))
    assert "(offer 1), but you cannot accept it. Only capital that lies in Russia" in prompt


def test_the_text_board_shows_a_hunter_the_marks_and_only_the_rat_the_hideouts():
    game = Game().turn(**ORDERS)
    hunters, rats = (board.text(game.view(seat), voice()).splitlines() for seat in (BOB, RITA))
    assert {
        "The Rat’s capital: 1 to 19. Capital burned: 1.",
        "1. Ann: 10/10/9, capital 0 + 1 unseen",
        "Face-up capital: Malta.",
        "Face-down tokens: France ×2.",
        "Marked blue: Malta.",
        "Marked red: Chile.",
        "Empty: Cyprus.",
        "Burned out, with only a green left: Argentina, Bolivia, Peru.",
    } <= set(hunters)
    assert [any(line.startswith("Hidden") for line in text) for text in (hunters, rats)] == [
        False,
        True,
    ]
    assert "1. Ann: 10/10/9, capital 1" in rats


def test_the_text_board_does_not_give_the_rats_hand_as_his_capital():
    game = Game().hold(RITA, red=1)
    assert "1. Rita (the Rat): 0/0/1" in board.text(game.view(ANN), voice()).splitlines()
    game.turn(rita="red Cyprus")
    rats, hunters = (board.text(game.view(seat), voice()).splitlines() for seat in (RITA, ANN))
    assert "4. Rita (the Rat): 0/0/0, capital in hand 1" in rats
    assert "4. Rita (the Rat): 0/0/0, capital in hand 0 + 1 unseen" in hunters


def test_a_board_that_has_mostly_burned_lists_what_is_left():
    game = Game().arrange(board={c: Pile(green=1) for c in COUNTRIES if c not in ("CUB", "FJI")})
    assert board.text(game.view(ANN), voice()).splitlines()[-2:] == [
        "One face-down token and no mark: Cuba, Fiji.",
        "Every other country is burned out, with only a green left.",
    ]


def test_a_form_lists_only_what_is_legal():
    game = Game().turn(ann="blue Malta", bob="blue Cuba")
    form = adviser.form(game.view(BOB), "claim", voice())
    assert [choice.value for choice in form.arguments[0].choices] == ["Malta"]
    assert form.fill({"country": ["Malta"]}) == "claim Malta"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rulebook_has_every_rule_the_default_turns_and_commands_that_parse(language):
    text = RULESET.rulebook(language)
    assert re.findall(r"^(\d+)\. ", text, re.MULTILINE) == [str(n) for n in range(1, 32)]
    assert " | ".join(map(str, referee.DEFAULT_TURNS.values())) in text
    examples = re.findall(r"^\|[^`\n]*`([^`]+)`", text, re.MULTILINE)
    assert len(examples) > 15
    assert [e for e in examples if not isinstance(RULESET.commands.parse(e, voice()), Move)] == []


def test_the_rulebooks_worked_turn_comes_out_as_it_says():
    game = Game().turn(
        rita="move from Peru to Malta",
        ann="red Chile",
        bob="blue Peru else blue Malta",
        cy="green Bolivia",
    )
    assert (game.held(ANN), game.view(RITA).most, game.state.burned.yellow) == (1, 19, 0)
    assert game.pile("MLT") == Pile(yellow=2, blue=1)
    assert "Cy passes." in told(game, None, "en")
