import pytest
from django.db import OperationalError

from api.models import StoredAnswer
from games.models import Event, Game, Token
from games.services.jobs import sweep
from tests.api.callers import problem
from tests.support import tables

PLAN = {"ruleset": "rat", "empty_seats": 3}
HIDE = {"decision": "hide", "command": "hide random"}


def test_a_repeat_gets_the_first_answer_though_the_game_has_moved_on(ann):
    path = f"games/{tables.running()}/moves/"
    first, again = (ann.post(path, HIDE, Idempotency_Key="k") for _ in range(2))
    assert (again.status_code, again.content) == (200, first.content)
    assert Event.objects.filter(seat=0).count() == 1
    assert problem(ann.post(path, HIDE)) == (409, "stale_decision")


def test_the_same_body_written_another_way_is_the_same_request(ann):
    first = ann.post("games/", PLAN, Idempotency_Key="k")
    again = ann.post("games/", b'{ "empty_seats":3, "ruleset":"rat" }', Idempotency_Key="k")
    assert (again.status_code, again.content, Game.objects.count()) == (201, first.content, 1)


def test_a_key_with_another_body_is_refused(ann):
    ann.post("games/", PLAN, Idempotency_Key="k")
    other = ann.post("games/", PLAN | {"bots": 1}, Idempotency_Key="k")
    assert (problem(other), Game.objects.count()) == ((422, "idempotency_key_reused"), 1)


def test_a_key_belongs_to_one_player_and_route(ann, bob):
    games = [who.ok("post", "games/", PLAN, Idempotency_Key="k")["id"] for who in (ann, bob)]
    assert games[0] != games[1]
    cancelled = ann.ok("post", f"games/{games[0]}/cancel/", Idempotency_Key="k")
    assert cancelled["status"] == "abandoned"


def test_a_refusal_undoes_its_work_and_leaves_the_key_free(ann):
    assert ann.post("games/", {"ruleset": "rat"}, Idempotency_Key="k").status_code == 422
    assert not Game.objects.exists()
    assert ann.post("games/", PLAN, Idempotency_Key="k").status_code == 201


def test_a_move_whose_answer_cannot_be_stored_is_not_played(ann, monkeypatch):
    def lost(*_arguments, **_options):
        raise OperationalError("the server closed the connection")

    monkeypatch.setattr(StoredAnswer, "save", lost)
    response = ann.post(f"games/{tables.running()}/moves/", HIDE, Idempotency_Key="k")
    assert (problem(response), Event.objects.count()) == ((503, "unavailable"), 1)


def test_a_stored_answer_does_not_show_a_new_token(ann):
    first, again = (ann.ok("post", "tokens/", {"name": "x"}, Idempotency_Key="k") for _ in range(2))
    assert (again, Token.objects.filter(name="x").count()) == (first, 1)
    assert first["token"][3:12].encode() not in bytes(StoredAnswer.objects.get().sealed)


@pytest.mark.parametrize("key", ["", "k" * 256, "é"])
def test_a_malformed_key_is_refused(ann, key):
    assert problem(ann.post("games/", PLAN, Idempotency_Key=key)) == (400, "invalid")


def test_keys_are_kept_for_a_day(clock, ann):
    ann.post("tokens/", {"name": "x"}, Idempotency_Key="k")
    for hours, kept in ((23, 1), (2, 0)):
        clock.run(hours=hours)
        sweep.prune()
        assert StoredAnswer.objects.count() == kept


def test_a_repeat_does_not_act_again_after_the_secret_key_has_changed(ann, settings):
    ann.post("games/", PLAN, Idempotency_Key="k")
    settings.SECRET_KEY = "another key"
    again = ann.post("games/", PLAN, Idempotency_Key="k")
    assert (problem(again), Game.objects.count()) == ((409, "idempotency_answer_lost"), 1)


def test_a_stored_answer_that_was_altered_is_not_given(ann):
    ann.post("games/", PLAN, Idempotency_Key="k")
    StoredAnswer.objects.update(sealed=bytes(StoredAnswer.objects.get().sealed)[::-1])
    assert problem(ann.post("games/", PLAN, Idempotency_Key="k"))[0] == 409
