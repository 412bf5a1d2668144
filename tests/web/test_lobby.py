import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game
from games.services.core.table import Table
from tests.support import tables
from tests.support.letters import finish_at_once, kinds
from tests.support.pages import Visitor

pytestmark = pytest.mark.usefixtures("commits")

DAY = 24 * 3600


def new_game(ruleset, **fields):
    return Visitor("Ann").open(f"/games/new/{ruleset}/").send(**{"turn_seconds": DAY} | fields)


def listed(page):
    return [int(number) for number in re.findall(r'<h2><a href="/games/(\d+)/"', page.html)]


def test_the_form_makes_a_game_from_the_rulesets_options():
    invite = "Bob <BOB@example.org>,\r\ncy@example.org"
    new_game("rat", invite=invite, bots=1, option_rat="2", option_orders="table", option_turns="7")
    game = Game.objects.get()
    assert (game.options, game.turn_seconds) == ({"rat": 1, "orders": "table", "turns": 7}, DAY)
    assert kinds("Bob") == kinds("Cy") == ["invitation"]


def test_teams_are_named_by_seat_numbers_and_money_as_people_write_it():
    new_game("caliber45", bots=3, option_teams="1, 4 vs 2, 3", option_target="$500,000")
    options = Game.objects.get().options
    assert (options["teams"], options["target"]) == ([[0, 3], [1, 2]], 500_000)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"bots": 1}, "takes 4 to 12 players, and that makes 2"),
        ({"bots": 10**20}, "takes 4 to 12 players"),
        ({"bots": 3, "invite": "bob"}, "There is no email address here."),
        ({"bots": 3, "invite": "bob@"}, "is not an email address"),
        ({"bots": 3, "option_turns": "1000"}, "Turns: choose from 5 to 100."),
    ],
)
def test_a_bad_plan_gets_its_cause_and_loses_nothing_typed(fields, cause):
    page = new_game("rat", luck="four-leaf clover", **fields)
    assert cause in page.text
    assert 'value="four-leaf clover"' in page.html
    assert not Game.objects.exists()


def test_a_double_click_makes_one_game():
    page = Visitor("Ann").open("/games/new/rat/")
    first, second = (page.send(turn_seconds=DAY, empty_seats=3) for _click in range(2))
    assert first.path == second.path == f"/games/{Game.objects.get().pk}/"


def test_the_host_fills_the_lobby_and_a_guest_joins_under_a_name():
    game_id = tables.forming(people=1, empty_seats=3)
    page = Visitor("Ann").game(game_id).send("invite", addresses="bob@example.org")
    page = page.command("add bot").command("add bot")
    page = page.send("terms", turn_seconds=DAY, option_rat="Bot2", option_turns="9", is_public="on")
    assert "bob@example.org" not in page.html
    assert "You are in, as Robert." in Visitor("Bob").game(game_id).send("join", name="Robert").text
    game = Table.read(game_id).game
    assert (game.status, game.is_public) == ("running", True)
    assert (game.options["rat"], game.options["turns"]) == (3, 9)


def test_only_the_host_sets_the_terms():
    game_id = tables.forming()
    page = Visitor("Bob").game(game_id).send("join")
    assert page.send("move", form="terms", turn_seconds=DAY, is_public="on").status == 403
    assert not Game.objects.get().is_public


def test_declining_leads_back_to_my_games():
    page = Visitor("Bob").game(tables.forming()).command("decline")
    assert (page.path, listed(page)) == ("/games/", [])


def test_open_and_public_games_are_listed_and_private_ones_are_not():
    tables.running(people=1, bots=3)
    watched = tables.running(people=1, bots=3, is_public=True)
    joinable = tables.forming(people=1, empty_seats=3, is_open=True)
    assert listed(Visitor().open("/games/open/")) == [joinable, watched]
    Visitor("Ed").game(joinable).send("join")
    assert Table.read(joinable).seats[1].name == "Ed"


def test_my_games_puts_first_those_that_wait_for_me_by_deadline():
    slow = tables.running(people=1, bots=3, turn_seconds=3 * DAY)
    quick = tables.running(people=1, bots=3, turn_seconds=DAY)
    others = tables.running(people=2, bots=2, turn_seconds=600, options={"rat": 1})
    over = tables.running(people=1, bots=3, options={"turns": 5})
    finish_at_once(over)
    assert listed(Visitor("Ann").open("/games/")) == [quick, slow, others, over]


def test_my_games_takes_no_more_queries_for_more_games():
    ann, counts = Visitor("Ann"), []
    for _more in range(2):
        tables.running("caliber45", people=1, bots=1)
        with CaptureQueriesContext(connection) as queries:
            ann.open("/games/")
        counts.append(len(queries))
    assert counts[0] == counts[1]
