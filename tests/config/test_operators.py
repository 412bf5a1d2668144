import re

import pytest
from django.contrib.auth import SESSION_KEY

from games.models import Player

ADDRESS, PASSWORD = "root@example.org", "a long password"


@pytest.fixture
def operator(db):
    return Player.objects.create_superuser(ADDRESS, PASSWORD, name="Root")


def give_password(client, password):
    client.post("/admin/login/", {"username": ADDRESS, "password": password})


@pytest.mark.parametrize("way", ["link", "code"])
def test_a_letter_signs_an_operator_in_as_a_player_and_only_a_password_opens_the_admin(
    client, operator, commits, mailoutbox, way
):
    code_page = client.post("/sign-in/", {"email": ADDRESS}).url
    text = mailoutbox[-1].body
    if way == "link":
        client.post(re.search(r"/sign-in/\S+", text)[0])
    else:
        client.post(code_page, {"code": re.search(r"\b\d{4} \d{4}\b", text)[0]})
    assert client.session[SESSION_KEY] == str(operator.pk)

    for page in ("/admin/", "/admin/games/player/", "/admin/password_change/"):
        assert client.get(page, follow=True).resolver_match.url_name == "login"
    give_password(client, "wrong")
    assert client.get("/admin/").status_code == 302
    give_password(client, PASSWORD)
    assert client.get("/admin/").status_code == 200


def test_a_session_from_before_the_upgrade_goes_on_but_opens_no_admin(client, operator):
    client.force_login(operator, "django.contrib.auth.backends.ModelBackend")

    assert client.get("/games/").status_code == 200
    assert client.get("/admin/").status_code == 302
