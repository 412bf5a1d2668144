"""Faults that once cost a player their turn, or froze their game."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from tests.support.api import add_players, answer, start_game
from tests.support.relay import text_of
from tests.support.waiting import wait_for

pytestmark = pytest.mark.faults

RAT = {"ruleset": "rat", "options": {"rat": 0}}
TURN_SECONDS = 12
# Each process of the site lives an hour ahead until the file `set-back` appears.
AN_HOUR_AHEAD = """
import os, pathlib, threading, time, time_machine
traveller = time_machine.travel(time.time() + 3600).start()
def watch():
    while not pathlib.Path("set-back").exists():
        time.sleep(0.05)
    traveller.shift(-3600)
def start():
    threading.Thread(target=watch, daemon=True).start()
os.register_at_fork(after_in_child=start)
"""


def seconds_left(you):
    return (datetime.fromisoformat(you["deadline"]) - datetime.now(UTC)).total_seconds()


def test_nobody_times_out_while_only_the_ways_in_are_down(site_on, relay):
    site = site_on()
    site.serve("worker", "beat", wait=False)
    ways_in = site.serve("web", "smtp")
    ann = site.api(*add_players(site, ["Ann"]))
    path = start_game([ann], bots=3, turn_seconds=TURN_SECONDS, **RAT)
    relay.take(kind="turn")

    ways_in.kill()
    time.sleep(TURN_SECONDS + 3)
    site.serve("web", "smtp")

    wait_for(lambda: seconds_left(answer(ann.get(path))["you"]) > TURN_SECONDS / 2, "more time")
    answer(ann.post(path + "moves/", json={"decision": "hide", "command": "hide random"}))


def test_the_sweep_goes_on_when_the_system_clock_is_set_back(site_on, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(AN_HOUR_AHEAD)
    site = site_on()
    site.env["PYTHONPATH"] = str(tmp_path)
    site.serve("web", "worker", "beat")
    web = site.client()
    wait_for(lambda: web.get("/readyz").is_success, "a sweep")

    (site.folder / "set-back").touch()

    wait_for(lambda: "The system clock was set back by 3" in site.output, "a sweep to notice")
    wait_for(lambda: web.get("/readyz").is_success, "the site to be ready again")


def test_an_account_that_is_deleted_as_it_joins_leaves_no_frozen_game(servers, site_on, relay):
    site = site_on(**servers)
    site.serve("web", "worker", "beat")
    names = [f"Leaver{letter}" for letter in "abcdef"]
    ann, *leavers = map(site.api, add_players(site, ["Ann", *names]))
    answer(ann.patch("me/", json={"mail": "none"}))

    with ThreadPoolExecutor() as threads:
        for name, leaver in zip(names, leavers, strict=True):
            address = f"{name.lower()}@example.org"
            game = answer(ann.post("games/", json=RAT | {"invite": [address], "bots": 2}))
            answer(leaver.delete("me/"))
            code = re.search(r"\d{4} \d{4}", text_of(relay.take(address, "code")))[0]
            consent = {"action": "delete_account", "code": code}
            deleting = threads.submit(leaver.post, "me/confirm/", json=consent)
            joining = threads.submit(leaver.post, f"games/{game['id']}/join/")
            answer(deleting.result())
            assert joining.result().status_code < 500
            seat = answer(ann.get(f"games/{game['id']}/"))["seats"][1]
            assert seat["status"] in ("empty", "resigned")
    site.run("audit")
