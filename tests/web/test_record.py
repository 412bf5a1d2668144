import pytest

from games.models import Talk
from notifications.models import Watch
from tests.support import tables
from tests.support.letters import finish_at_once
from tests.support.pages import Visitor

pytestmark = pytest.mark.usefixtures("commits")


def test_the_record_page_shows_those_met_and_nobody_else():
    finish_at_once(tables.running(options={"turns": 5}))
    bob = Visitor("Bob")
    text = bob.open("/record/").text
    assert f"Rating {bob.player.records.get().rating}, won" in text
    assert all(name in text for name in ("Ann", "Cy", "Di"))
    stranger = Visitor("Zoe").open("/record/").text
    assert "until you have finished a game" in stranger
    assert "Ann" not in stranger


def test_a_spectator_follows_a_game_from_its_page_and_stops():
    page = Visitor("Zoe").game(tables.running(is_public=True)).send("watch")
    assert "Stop following" in page.text
    assert Watch.objects.get().player.name == "Zoe"
    assert "Follow by mail" in page.send("watch", stop="1").text
    assert not Watch.objects.exists()


def test_a_note_is_kept_from_the_page_and_shown_to_its_author_alone():
    game_id = tables.running()
    page = Visitor("Bob").game(game_id)
    assert "note" in page.form("speak")["choices"]["listener"]
    page.send("speak", listener="note", text="that Cy <b>bluffs")
    assert Talk.objects.get().channel == "note"
    assert "that Cy <b>bluffs" in Visitor("Bob").game(game_id).text
    assert "bluffs" not in Visitor("Cy").game(game_id).text
