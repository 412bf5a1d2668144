"""A view written from DRF's tutorial gets the API's tokens and its form of errors."""

import pytest
from django.urls import include, path
from rest_framework import generics, serializers

from games.models import Player
from tests.api.callers import Caller, caller, problem

pytestmark = pytest.mark.urls(__name__)


class NameSerializer(serializers.ModelSerializer):
    class Meta:
        model = Player
        fields = ["name"]


class Name(generics.RetrieveUpdateAPIView):
    queryset = Player.objects.all()
    serializer_class = NameSerializer


urlpatterns = [path("api/v1/names/<int:pk>/", Name.as_view()), path("", include("config.urls"))]


def test_it_reads_and_writes(ann):
    url = f"names/{ann.player.pk}/"
    assert ann.ok("get", url, Accept="text/html, */*") == {"name": "Ann"}
    assert ann.ok("put", url, {"name": "Anna"}) == {"name": "Anna"}


def test_it_needs_a_token_that_allows_it(ann):
    url = f"names/{ann.player.pk}/"
    assert problem(Caller().get(url)) == (401, "unauthorized")
    assert problem(caller("Bob", read_only=True).send("put", url, {})) == (403, "read_only_token")


def test_its_errors_are_problems_that_name_the_cause(ann):
    url = f"names/{ann.player.pk}/"
    too_long = ann.send("put", url, {"name": "x" * 99})
    assert (problem(too_long), too_long.json()["field"]) == ((400, "invalid"), "name")
    assert "40 characters" in too_long.json()["detail"]
    assert problem(ann.send("put", url, b"{")) == (400, "parse_error")
    assert problem(ann.get("names/0/")) == (404, "not_found")
