import pytest

from tests.api.callers import caller, problem
from tests.support import tables

pytestmark = pytest.mark.usefixtures("clock")  # 11 January 2027, noon

TERMS = ("turn_seconds", "bank_seconds", "deadline_at", "deadline_zone")
ALONE = {"ruleset": "rat", "bots": 3, "options": {"rat": 0}}


def test_a_game_takes_a_bank_and_a_daily_deadline_in_the_hosts_zone():
    ann = caller("Ann", time_zone="Europe/Berlin")

    game = ann.ok("post", "games/", ALONE | {"bank_seconds": 600, "deadline_at": "20:00"})

    assert [game[name] for name in TERMS] == [172800, 600, "20:00", "Europe/Berlin"]
    assert (game["deadline"], game["you"]["bank_seconds"]) == ("2027-01-12T19:00:00Z", 600)


@pytest.mark.parametrize("terms", [{"deadline_at": "24:30"}, {"bank_seconds": -1}])
def test_a_bad_term_is_named(ann, terms):
    response = ann.post("games/", ALONE | terms)
    assert (response.status_code, [response.json()["field"]]) == (400, list(terms))


def test_the_host_changes_the_clock_of_a_running_game_and_nothing_else(ann, bob):
    path = f"games/{tables.running()}/"
    ann.ok("patch", path, {"deadline_at": "9:30", "bank_seconds": 60})

    game = ann.ok("patch", path, {"deadline_at": None, "turn_seconds": 604800})

    assert [game[name] for name in TERMS] == [604800, 60, None, None]
    assert game["deadline"] == "2027-01-18T12:00:00Z"
    assert problem(bob.send("patch", path, {"bank_seconds": 0}))[0] == 403
    assert problem(ann.send("patch", path, {"public": True}))[0] == 409


def test_a_holiday_is_booked_everywhere_and_cancelled_in_one_game(bob):
    first, second = tables.running(), tables.running()
    holiday = {"since": "2027-02-01T00:00:00Z", "until": "2027-02-05T00:00:00Z"}

    assert bob.ok("post", "me/away/", holiday) == {"games": [first, second], "refused": []}
    bob.ok("delete", f"games/{first}/away/")

    assert [bob.game(each)["seats"][1]["holidays"] for each in (first, second)] == [[], [holiday]]
    assert bob.ok("get", "me/away/") == {"results": [holiday]}


def test_the_calendars_address_is_made_and_revoked(bob, client):
    url = bob.ok("post", "me/calendar/")["url"]
    assert client.get(url)["Content-Type"] == "text/calendar; charset=utf-8"

    bob.ok("delete", "me/calendar/")
    assert (client.get(url).status_code, bob.ok("get", "me/calendar/")) == (404, {"url": None})
