"""The web board offers what the referee takes, and nothing else."""

import pytest

from games.engine.language import LANGUAGES
from games.rulesets.rat import RULESET
from games.rulesets.rat.board import page
from games.rulesets.rat.page.search import search
from games.rulesets.rat.rules import facts
from games.rulesets.rat.rules.countries import COUNTRIES, NEIGHBOURS
from games.rulesets.rat.rules.moves import PLACEMENTS, Hide, Order
from tests.games.rulesets.rat.playing import ANN, BOB, CY, RITA, Game, voice


def shown(game, seat, language="en"):
    return page(game.view(seat), voice(language, seat))


def buttons_in(board, country):
    (place,) = (p for p in board["script"]["places"] if country in p["countries"].split())
    return [board["buttons"][number] for number in place["buttons"]]


def busy_table():
    """Bob is to order: Malta's capital is face up, a blue lies in Peru, and Spain is sealed."""
    game = Game(orders="table").turn(rita="add yellow", ann="blue Malta", bob="blue Peru")
    return game.play(ANN, "red Portugal")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_country_offers_exactly_the_placements_that_the_referee_takes(language):
    game = busy_table()
    board = shown(game, BOB, language)
    for country in COUNTRIES:
        written = (b.command.format(country=country) for b in buttons_in(board, country))
        orders = (Order((placement(country),)) for placement in PLACEMENTS.values())
        legal = [order for order in orders if not game.refusal(BOB, order)]
        assert [RULESET.commands.parse(command, voice(language)) for command in written] == legal


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rat_can_move_each_kind_of_token_and_add_in_russia(language):
    game = Game().turn(rita="move Cuba Chile", ann="blue Malta", bob="blue Iceland")
    board = shown(game, RITA, language)
    kinds = {
        "CHL": ["hidden", "down"],
        "MLT": ["capital"],
        "ISL": ["white"],
        "CUB": [],
        "RUS": ["down", "hidden", "down"],
    }
    for country, signs in kinds.items():
        buttons = buttons_in(board, country)
        assert [button.sign for button in buttons] == signs
        for button in buttons:
            assert not game.refusal(RITA, button.command.format(country=country, target="AND"))


@pytest.mark.parametrize(("country", "burns"), [("CHL", True), ("PER", False), ("CUB", False)])
def test_a_raid_warns_of_the_fire_only_if_it_starts_one(country, burns):
    game = busy_table()
    (raid,) = (b for b in buttons_in(shown(game, BOB), country) if b.action == "red")
    (raided,) = game.play(BOB, raid.command.format(country=country)).heard(BOB, facts.Raided)
    assert raid.burns == ("neighbours" if burns else "")
    assert raided.sealed == (NEIGHBOURS[country] if burns else ())


@pytest.mark.parametrize("seat", [ANN, CY, None])
def test_whoever_is_not_to_order_has_no_buttons(seat):
    assert shown(busy_table(), seat)["buttons"] == []


def test_every_country_can_be_hidden_in_by_its_code():
    grammar = shown(Game(hide=False), RITA, "ru")["script"]
    for country in COUNTRIES:
        command = f"{grammar['verb']} CUB {grammar['joint']} {country} {grammar['joint']} FJI"
        assert RULESET.commands.parse(command, voice("ru")) == Hide(("CUB", country, "FJI"))


def test_last_turns_reveals_and_burns_are_named_with_the_capital_apart():
    chart = shown(Game().turn(ann="blue Malta", bob="red Bolivia"), CY)["chart"]
    turned_up, burned = chart.findings
    assert turned_up["rich"] == [("MLT", "Malta", 1)]
    assert burned["rich"] == [("CHL", "Chile", 1), ("PER", "Peru", 1)]
    assert burned["rest"] == "no capital in Argentina, Brazil, Paraguay"


def test_an_offer_has_the_answers_that_each_side_may_give():
    game = Game().turn(rita="add yellow").play(ANN, "offer 2 red for 1 capital")
    answers = {
        seat: [command for offer in shown(game, seat)["offers"] for *_, command in offer["replies"]]
        for seat in (RITA, ANN, BOB)
    }
    assert answers == {RITA: ["accept 1", "decline 1"], ANN: ["withdraw 1"], BOB: []}


def test_a_raid_on_an_empty_country_promises_no_token():
    board = shown(Game().turn(rita="move Cyprus France"), BOB)
    (raid,) = (b for b in buttons_in(board, "CYP") if b.action == "red")
    assert raid.help == "There is no token here to take."


def test_the_rats_empty_hand_is_not_shown_as_its_capital():
    for player in shown(Game(), BOB)["players"]:
        assert ("capital" in [sign for sign, *_ in player["hand"]]) != player["rat"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("US", ["USA"]),
        ("Columbia", ["COL"]),
        (" из  ГОЛЛАНДИИ ", ["NLD"]),
        ("Niger", ["NER", "NGA"]),
        ("são t", ["STP"]),
        ("Korea", ["KOR", "PRK"]),
        ("Greenland", []),
        ("<>", []),
        ("", []),
    ],
)
def test_the_search_finds_what_a_command_would_find_or_suggest(typed, found):
    assert search(typed) == found
