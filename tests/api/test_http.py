"""What holds on every route: errors, languages, caching, CORS and the rate limit."""

import pytest
from django.db import OperationalError, connection

from api import access
from games.models import Game
from games.services.queries import history
from tests.api.callers import Caller, caller, problem
from tests.support import tables
from tests.support.waiting import free_port

RAT = b'{"ruleset": "rat", "bots": 3, %s}'


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        (b'{"ruleset": ', "body", "not valid JSON"),
        (b"ruleset=rat", "body", "not valid JSON"),
        (b'{"ruleset": "\xff"}', "body", "not valid JSON"),
        (b'{"ruleset": "\\ud800"}', "body", "not valid JSON"),
        (b"[]", "body", "Expected `object`"),
        (b"", "ruleset", "missing"),
        (b'{"ruleset": "chess"}', "ruleset", "caliber45, rat"),
        (b'{"ruleset": "ra\\u0000t"}', "ruleset", "NUL"),
        (RAT % b'"boots": 1', "boots", "unknown field"),
        (RAT % b'"invite": "bob@example.org"', "invite", "Expected `array`"),
        (RAT % b'"invite": [7]', "invite[0]", "Expected `str`"),
        (RAT % b'"invite": ["bob"]', "invite", "not an email address"),
        (RAT % b'"turn_seconds": 9', "turn_seconds", ">= 10"),
        (RAT % b'"turn_seconds": 1e999', "body", "too large"),
        (RAT % b'"options": {"colour": 1}', "options", "colour"),
        (RAT % b'"options": {"\\u0000": 1}', "options", "NUL"),
        (RAT % b'"options": {"turns": 99999999999999999999}', "options.turns", "too large"),
        pytest.param(RAT % b'"luck": %s' % (b"9" * 9000), "body", "too large", id="digits"),
        pytest.param(b"[" * 17 + b"1" + b"]" * 17, "[0]" * 17, "nested", id="deep"),
        pytest.param(b"[" * 30_000 + b"]" * 30_000, "body", "nested", id="deeper"),
    ],
)
def test_bad_input_names_the_field_and_the_cause(ann, body, field, cause):
    response = ann.post("games/", body)
    assert problem(response) == (400, "invalid")
    assert response.json()["field"] == field
    assert response.json()["detail"].startswith(field)
    assert cause in response.json()["detail"]
    assert not Game.objects.exists()


@pytest.mark.parametrize("query", ["status=lost", "limit=0", "before=x", "before=" + "9" * 30])
def test_a_bad_parameter_is_named(ann, query):
    response = ann.get(f"games/?{query}")
    assert (problem(response), response.json()["field"]) == ((400, "invalid"), query.split("=")[0])


def test_a_body_may_have_64_kb_and_no_more(ann):
    body = b'{"ruleset": "rat", "bots": 3}'
    assert ann.post("games/", body.ljust(64 * 1024)).status_code == 201
    assert problem(ann.post("games/", body.ljust(64 * 1024 + 1))) == (413, "too_large")


def test_json_is_read_whatever_the_client_calls_it(ann):
    body = '\ufeff{"ruleset": "Rat", "bots": 3}\r\n'
    form = "application/x-www-form-urlencoded"
    response = ann.client.post("/api/v1/games/", body, form, headers={"Accept": "text/html"})
    assert (response.status_code, response["Content-Type"]) == (201, "application/json")


@pytest.mark.parametrize(
    "path", ["/api/", "/api/v2/games/", "games", "games/x/", "games/7/", f"games/{10**30}/"]
)
def test_what_is_not_there_is_a_problem(ann, path):
    assert problem(ann.get(path)) == (404, "not_found")


def test_a_wrong_method_is_a_problem_that_lists_the_right_ones(ann):
    response = ann.send("delete", "games/")
    assert (problem(response), response["Allow"]) == (
        (405, "method_not_allowed"),
        "GET, HEAD, POST",
    )


def test_djangos_own_errors_are_problems_too(ann, monkeypatch):
    assert problem(ann.get("games/", Host="elsewhere.test")) == (400, "bad_request")
    monkeypatch.setattr(history, "games_of", lambda player: 1 / 0)
    ann.client.raise_request_exception = False
    assert problem(ann.get("games/")) == (500, "internal_server_error")


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer tp_wrong", "Basic YTpi", "Bearer é a"])
def test_a_caller_with_no_valid_token_is_told_how_to_send_one(db, header):
    response = Caller().get("games/", Authorization=header)
    assert (problem(response), response["WWW-Authenticate"]) == ((401, "unauthorized"), "Bearer")


def test_a_barred_players_token_stops_working(db):
    assert problem(caller("Ann", is_active=False).get("me/")) == (401, "unauthorized")


def test_while_the_database_is_down_the_answer_is_503(ann):
    def down(*_statement):
        raise OperationalError("the server closed the connection")

    with connection.execute_wrapper(down):
        response = ann.get("games/")
    assert (problem(response), response["Retry-After"]) == ((503, "unavailable"), "5")


@pytest.mark.parametrize(
    ("own", "asked", "wanted"),
    [
        ("en", "ru-RU,ru;q=0.9,en;q=0.8", "ru"),
        ("ru", "de, en;q=0.5", "en"),
        ("ru", "*", "ru"),
        ("ru", "", "ru"),
    ],
)
def test_texts_are_in_the_language_asked_for_or_else_the_players(db, own, asked, wanted):
    response = caller("Ann", language=own).get(f"games/{tables.running()}/", Accept_Language=asked)
    assert response["Content-Language"] == wanted
    assert response.json()["heading"].isascii() == (wanted == "en")


def test_the_etag_changes_with_all_that_the_viewer_is_shown(ann, bob):
    game_id = tables.running()
    path = f"games/{game_id}/"
    first = ann.get(path)
    assert "private" in first["Cache-Control"]
    assert {"Authorization", "Accept-Language"} <= set(first["Vary"].split(", "))

    for known in (first["ETag"], f'"other", W/{first["ETag"]}'):
        again = ann.get(path, If_None_Match=known)
        assert (again.status_code, again.content, again["ETag"]) == (304, b"", first["ETag"])

    etags = [first["ETag"], bob.get(path)["ETag"], ann.get(path, Accept_Language="ru")["ETag"]]
    for command in ("queue pass", "pause", "hide random"):
        ann.play(game_id, command)
        etags.append(ann.get(path, If_None_Match=etags[-1])["ETag"])
    assert len(set(etags)) == len(etags)


def test_a_page_from_another_origin_may_call(ann):
    asking = {
        "Origin": "https://client.example",
        "Access_Control_Request_Method": "POST",
        "Access_Control_Request_Headers": "authorization, idempotency-key",
    }
    allowed = Caller().send("options", "games/", **asking)
    assert allowed["Access-Control-Allow-Origin"] == "*"
    assert "idempotency-key" in allowed["Access-Control-Allow-Headers"]
    refused = Caller().get("games/", Origin="https://client.example")
    assert "ETag" in refused["Access-Control-Expose-Headers"]
    assert "Access-Control-Allow-Origin" not in ann.get("/admin/", Origin="https://client.example")


def test_each_caller_has_a_rate_limit_that_lifts_each_minute(
    clock, ann, bob, monkeypatch, settings
):
    monkeypatch.setattr(access, "REQUESTS_PER_MINUTE", 2)
    clock.run(seconds=15)
    *allowed, refused = (ann.get("me/") for _ in range(3))
    assert [response.status_code for response in (*allowed, bob.get("me/"))] == [200] * 3
    assert (problem(refused), refused["Retry-After"]) == ((429, "too_many"), "45")
    clock.run(seconds=45)
    assert ann.get("me/").status_code == 200
    settings.TURNPOST_RATE_LIMITS = False
    assert [ann.get("me/").status_code for _ in range(3)] == [200] * 3


def test_requests_are_served_while_redis_is_down(ann, settings):
    backend = "django.core.cache.backends.redis.RedisCache"
    location = f"redis://127.0.0.1:{free_port()}"
    settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": location}}
    assert ann.get("me/").status_code == 200
