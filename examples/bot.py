"""A bot for any Turnpost game. It accepts invitations, and answers with random legal moves.

TURNPOST_URL=http://127.0.0.1:8000 TURNPOST_TOKEN=tp_... python bot.py [SECONDS_BETWEEN_POLLS]
"""

import os
import random
import sys
import time

import httpx

api = httpx.Client(
    base_url=f"{os.environ['TURNPOST_URL']}/api/v1/",
    headers={"Authorization": f"Bearer {os.environ['TURNPOST_TOKEN']}"},
)


def choose(game: dict) -> dict:
    """A random example among those that answer the decision; a trade, say, does not."""
    you = game["you"]
    for action in random.sample(you["actions"], len(you["actions"])):
        play = {"decision": you["decision"], "command": action["example"]}
        if api.post(f"games/{game['id']}/dry-run/", json=play).json().get("answers"):
            return play
    return {"decision": you["decision"], "command": you["default"]}


def attend(game: dict) -> None:
    if game["invited"]:
        answer = api.post(f"games/{game['id']}/join/")
    else:
        answer = api.post(f"games/{game['id']}/moves/", json=choose(game))
    if answer.is_error:  # the game may have moved on: the next poll will show
        print(f"Game {game['id']}: {answer.json()['detail']}", file=sys.stderr)


while True:
    try:
        waiting = api.get("games/", params={"waiting": True}).raise_for_status().json()["results"]
        for game in waiting:
            attend(game)
    except httpx.HTTPError as error:
        print(error, file=sys.stderr)
    time.sleep(float(sys.argv[1]) if sys.argv[1:] else 5)
