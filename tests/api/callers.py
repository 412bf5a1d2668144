"""Callers of the API in this process."""

import json

from django.test import Client

from games.services.accounts import tokens
from tests.support.tables import person


class Caller:
    """Paths are relative to /api/v1/, and keywords are headers."""

    def __init__(self, secret=None, player=None):
        self.player = player
        self.client = Client(headers={"Authorization": f"Bearer {secret}"} if secret else {})

    def send(self, method, path, body=None, **headers):
        data = body if isinstance(body, bytes) else "" if body is None else json.dumps(body)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        url = path if path.startswith(("/", "http")) else f"/api/v1/{path}"
        return self.client.generic(method.upper(), url, data, "application/json", headers=headers)

    def get(self, path, **headers):
        return self.send("get", path, **headers)

    def post(self, path, body=None, **headers):
        return self.send("post", path, body, **headers)

    def ok(self, method, path, body=None, **headers):
        """The JSON of an answer that must be a success."""
        response = self.send(method, path, body, **headers)
        assert 200 <= response.status_code < 300, response.content
        return response.json() if response.content else None

    def game(self, game_id):
        return self.ok("get", f"games/{game_id}/")

    def play(self, game_id, command=None, **headers):
        """Answer the present decision with a command, by default the out-of-time one."""
        you = self.game(game_id)["you"]
        body = {"decision": you["decision"], "command": command or you["default"]}
        return self.post(f"games/{game_id}/moves/", body, **headers)


def caller(name, read_only=False, **fields):
    player = person(name, **fields)
    return Caller(tokens.issue(player, "test", read_only=read_only)[1], player)


def problem(response):
    """The status and code of an answer that must be a problem document."""
    assert response["Content-Type"] == "application/problem+json", response.content
    document = response.json()
    assert document["status"] == response.status_code
    assert document["detail"]
    return response.status_code, document["code"]
