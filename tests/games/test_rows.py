"""The plain SQL must do just what the querysets that it stands for would."""

from datetime import UTC, datetime, time, timedelta

import pytest
from django.forms import model_to_dict
from django.utils import timezone

from games.models import Game, Player, Seat
from games.models.rows import Rows, Writes, insert
from tests.support import tables


def fields(row):
    return row and {name: value for name, value in vars(row).items() if name != "_state"}


def test_rows_hold_what_the_queryset_gives(db):
    tables.person("Ann", quiet_from=time(22, 30), quiet_until=time(7))
    game_id = tables.running(people=2, bots=2)
    tables.types(game_id, "Ann", "queue pass")
    tables.types(game_id, "Bob", "away for 3 days")
    seats = Seat.objects.select_related("game", "player").order_by("number")

    found = Rows(Seat, game=game_id).all("game", "player", order="number")

    for ours, theirs in zip(found, seats.filter(game=game_id), strict=True):
        assert list(map(fields, (ours, ours.game, ours.player))) == list(
            map(fields, (theirs, theirs.game, theirs.player))
        )
    assert [seat.player is None for seat in found] == [False, False, True, True]


@pytest.mark.parametrize(
    "conditions",
    [
        {},
        {"player": None},
        {"player__isnull": False},
        {"number__gt": 0, "number__lte": 2},
        {"number__gte": 3},
        {"name__in": ["Bob", "'; --"], "number__lt": 2},
        {"pk__in": []},
        {"pk": 2**70},
        {"status": Seat.Status.PLAYING, "due": True},
        {"away_until__gt": datetime(2020, 1, 1, tzinfo=UTC)},
    ],
    ids=str,
)
def test_conditions_pick_the_rows_that_a_filter_picks(db, conditions):
    tables.types(tables.running(people=2, bots=2), "Bob", "away for 3 days")
    rows, expected = Rows(Seat, **conditions), Seat.objects.filter(**conditions).order_by("pk")
    ids = list(expected.values_list("pk", flat=True))

    assert (rows.values("pk"), rows.exists()) == (ids, bool(ids))
    assert rows.first(order="-number pk", lock=True) == expected.order_by("-number").first()
    assert rows.update(queue={"move": "x"}, away_spent=timedelta(9)) == len(ids)
    changed = Seat.objects.filter(queue={"move": "x"}, away_spent=timedelta(9))
    assert sorted(seat.pk for seat in changed) == ids


def test_an_update_raises_a_counter_and_takes_a_row_for_its_key(db):
    game, bob = Game.objects.get(pk=tables.running()), tables.person("Bob")
    Rows(Game, host=game.host).update(add_one="revision", host=bob)
    assert Game.objects.values_list("revision", "host").get() == (game.revision + 1, bob.pk)


def test_an_insert_gives_the_id_unless_a_unique_value_is_taken(db):
    first, again = Player(email="ann@example.org", name="Ann"), Player(email="ann@example.org")
    assert (insert(first), insert(again), again.pk) == (True, False, None)
    assert model_to_dict(Player.objects.get()) == model_to_dict(first)


def test_writes_give_each_row_its_own_values_and_touch_no_other_field(db):
    game = Game.objects.get(pk=tables.running())
    first, second, *others = before = list(game.seats.order_by("number"))
    first.queue, first.away_spent = {"move": "'; --"}, timedelta(days=2)
    second.away_until = game.paused_at = timezone.now()
    expected = list(map(model_to_dict, before))
    first.name = others[0].luck = "not to be stored"

    writes = Writes()
    writes.insert([])
    writes.update([first, second], ["queue", "away_spent", "away_until"])
    writes.update([game], ["paused_at"])
    writes.send()

    assert list(map(model_to_dict, game.seats.order_by("number"))) == expected
    assert Game.objects.get().paused_at == game.paused_at
