"""The programs in peer/: boardgame.io's servers, and the load generator for both sides."""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from tests.support.waiting import free_port, listens, wait_for

FOLDER = Path(__file__).with_name("peer")


@cache
def install():
    if not shutil.which("npm"):
        raise SystemExit("This measure needs Node.js and npm.")
    installed = FOLDER / "node_modules" / ".package-lock.json"
    locked = FOLDER / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < locked.stat().st_mtime:
        options = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        subprocess.run(["npm", "ci", *options], cwd=FOLDER, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def program(*arguments):
    install()
    with subprocess.Popen(
        ["node", *map(str, arguments)],
        cwd=FOLDER,
        env=os.environ | {"NODE_ENV": "production"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def driver():
    """A function that has driver.js do a job, and gives its `result` and its `cpu` seconds."""
    with program("driver.js") as process:

        def ask(job, **details):
            print(json.dumps({"job": job, **details}), file=process.stdin, flush=True)
            answer = process.stdout.readline()
            assert answer, f"the load generator failed in the job {job!r}"
            return json.loads(answer)

        yield ask


@contextmanager
def peer_servers(database_url, count):
    """Their ports. They start one by one, since the first makes the table."""
    ports = [free_port() for _ in range(count)]
    with ExitStack() as running:
        for port in ports:
            running.enter_context(program("server.js", database_url, port))
            wait_for(lambda port=port: listens(port), "boardgame.io to start")
        yield ports
