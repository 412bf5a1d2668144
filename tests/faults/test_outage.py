import smtplib

import pytest

from tests.support.api import add_players, answer
from tests.support.relay import text_of
from tests.support.server import reply_to
from tests.support.waiting import wait_for

pytestmark = pytest.mark.faults


def test_while_the_database_is_down_everyone_is_asked_to_try_again(servers, site_on, relay):
    site = site_on(**servers)
    site.serve()
    ann = site.api(*add_players(site, ["Ann"]))
    answer(ann.post("games/", json={"ruleset": "rat", "bots": 3, "options": {"rat": 0}}))
    reply = reply_to(relay.take(kind="turn"), "hide random")

    servers["postgres"].kill()
    with pytest.raises(smtplib.SMTPDataError) as refusal:
        site.send(reply)
    assert refusal.value.smtp_code == 451
    assert site.run("mail", "receive", stdin=reply.as_bytes(), check=False).returncode == 75
    response = ann.get("games/")
    assert (response.status_code, response.json()["code"]) == (503, "unavailable")
    assert site.client().get("/healthz").status_code == 200
    assert not site.client().get("/readyz").json()["database"]

    servers["postgres"].start()
    site.send(reply)
    assert relay.take(kind="receipt")["In-Reply-To"] == reply["Message-ID"]
    wait_for(lambda: site.client().get("/readyz").is_success, "the site to be ready again")


def test_while_redis_is_down_moves_are_taken_and_games_go_on_after_it(servers, site_on, relay):
    site = site_on(**servers)
    site.env["TURNPOST_RATE_LIMITS"] = "on"  # their counters are in Redis
    site.serve()
    ann = site.api(*add_players(site, ["Ann"]))
    answer(ann.post("games/", json={"ruleset": "rat", "bots": 3, "options": {"rat": 0}}))
    relay.take(kind="turn")

    servers["redis"].kill()
    answer(ann.post("games/1/moves/", json={"decision": "hide", "command": "hide random"}))
    assert not site.client().get("/readyz").json()["broker"]

    servers["redis"].start()
    assert "Turn 1" in text_of(relay.take(kind="turn"))
