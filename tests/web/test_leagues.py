from games.models import League
from tests.support import leagues, tables


def test_a_league_is_made_joined_and_shown(client, clock):
    def signed_in(name):
        client.force_login(tables.person(name))
        return client

    tables.person("Bob")
    form = {"name": "<Duels>", "plays": "on", "seats": "2", "turn_seconds": "86400"}
    refused = signed_in("Ann").post("/leagues/new/rat/", form | {"seats": 4, "invite": "b@c.org"})
    assert "Invite 2 more." in refused.text
    page = client.post("/leagues/new/caliber45/", form | {"invite": "bob@example.org"}).url
    assert signed_in("Lou").get(page).status_code == 404
    assert "You are invited" in signed_in("Bob").get("/leagues/").text
    assert client.post(page, {"action": "public"}).status_code == 403
    assert "Round 1 of 1" in client.post(page, {"action": "join"}, follow=True).text

    leagues.play_round(League.objects.get().pk)
    signed_in("Ann").post(page, {"action": "announce", "text": "For members"})
    client.post(page, {"action": "public"})
    client.logout()
    shown = client.get(page).text
    assert all(each in shown for each in ("&lt;Duels&gt;", "wins the league", "1:0", "0:1"))
    assert "For members" not in shown
    assert client.get(f"{page}standings.csv").content.decode("utf-8-sig").startswith("rank,name,")


def test_only_the_organiser_sees_whose_answer_is_awaited(client, clock):
    bob = tables.person("Bob")
    client.force_login(tables.person("Ann"))
    form = {"name": "Duels", "plays": "on", "seats": "2", "turn_seconds": "86400"}
    guests = {"invite": "bob@example.org, cy@example.org"}
    page = client.post("/leagues/new/caliber45/", form | guests).url
    assert "Player2 (cy@example.org)" in client.post(page, {"action": "public"}, follow=True).text

    client.force_login(bob)
    shown = client.get(page).text
    assert "Player1 (you)" in shown
    assert "cy@example.org" not in shown
    client.logout()
    assert "@example.org" not in client.get(page).text
