"""A turn letter's processor time. letter.py needs the test settings, so it runs by itself."""

import json
import os
import subprocess
import sys

from tests.bench import letter
from tests.bench.figures import Figure, Row, at_most


def measure(rounds):
    runs = [run() for _ in range(min(rounds, 3))]
    for name in runs[0]:
        times = Figure([medians[name] for medians in runs], "ms")
        title = f"CPU for a turn letter with its picture, {name}"
        yield Row(f"letter.{name}", title, times, target=at_most(letter.TARGET_MS))


def run():
    command = [sys.executable, "-m", letter.__name__]
    done = subprocess.run(command, env=os.environ | {"DATABASE_URL": ""}, capture_output=True)
    assert not done.stderr, done.stderr.decode()
    return json.loads(done.stdout.splitlines()[-1])
