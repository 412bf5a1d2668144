"""PostgreSQL and Redis for tests: room on the machine's servers, or servers of a test's own."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import redis
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from tests.support.waiting import PATIENCE, free_port, listens, wait_for

POSTGRES_URL = os.environ.get("DATABASE_URL") or "postgres://postgres@127.0.0.1:5432/postgres"
REDIS_URL = os.environ.get("REDIS_URL") or "redis://127.0.0.1:6379/0"


@contextmanager
def fresh_database(server_url=POSTGRES_URL):
    """The URL of an empty database, which is dropped afterwards."""
    name = f"turnpost_test_{secrets.token_hex(6)}"
    _execute(server_url, f"CREATE DATABASE {name} ENCODING 'UTF8' TEMPLATE template0")
    try:
        yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    finally:
        _execute(server_url, f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def fresh_services():
    """A site's variables for an empty database and for Redis keys of its own."""
    prefix = f"turnpost-test-{secrets.token_hex(6)}"
    with fresh_database() as url, redis.Redis.from_url(REDIS_URL) as client:
        try:
            yield {"DATABASE_URL": url, "REDIS_URL": REDIS_URL, "TURNPOST_REDIS_PREFIX": prefix}
        finally:
            for key in client.scan_iter(f"{prefix}:*"):
                client.delete(key)


def _execute(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)


class PrivateServer:
    """A server on a free port, with a folder of its own, that a test may stop and start."""

    user = None
    kill_signal = signal.SIGKILL

    def __init__(self):
        self.port = free_port()
        # Not pytest's folder, which another user may not enter.
        self.folder = Path(tempfile.mkdtemp(prefix="turnpost-server-"))
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()
        shutil.rmtree(self.folder)

    def start(self):
        log = self.folder / "log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command(), stdout=output, stderr=output, cwd=self.folder, user=self.user
            )
        wait_for(lambda: self.process.poll() is not None or self.answers(), "the server to start")
        assert self.process.poll() is None, log.read_text()

    def kill(self):
        """As in a crash: nothing is saved on the way down."""
        self.process.send_signal(self.kill_signal)
        self.process.wait(PATIENCE)

    def restart(self):
        self.kill()
        self.start()


class PrivateRedis(PrivateServer):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.ping()

    def flush(self):
        with redis.Redis.from_url(self.url) as client:
            return client.flushall()


class PrivatePostgres(PrivateServer):
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    kill_signal = signal.SIGQUIT  # ends every backend too, and the next start must recover

    def __init__(self):
        super().__init__()
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale"]
        subprocess.run(
            [postgres_program("initdb"), "--no-sync", *options, "data"],
            cwd=self.folder,
            user=self.user,
            check=True,
            stdout=subprocess.DEVNULL,
        )

    @property
    def url(self):
        return f"postgres://postgres@127.0.0.1:{self.port}/postgres"

    def command(self):
        where = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [postgres_program("postgres"), "-D", "data", *where]

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True

    def cut_connections(self):
        """Gives how many there were."""
        with psycopg.connect(self.url) as connection:
            return connection.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
            ).rowcount


class PrivatePooler(PrivateServer):
    """PgBouncer in transaction mode, in front of one database."""

    user = PrivatePostgres.user

    def __init__(self, database_url):
        super().__init__()
        target = conninfo_to_dict(database_url)
        (self.folder / "users").write_text(f'"{target["user"]}" ""')
        (self.folder / "pooler.ini").write_text(
            f"[databases]\npooled = {make_conninfo(**target)}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = trust\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
        )
        if self.user:
            shutil.chown(self.folder, self.user)
        self.url = f"postgres://{target['user']}@127.0.0.1:{self.port}/pooled"

    def command(self):
        return [shutil.which("pgbouncer") or "/usr/sbin/pgbouncer", "pooler.ini"]

    def answers(self):
        return listens(self.port)


def postgres_program(name):
    """Debian keeps the server's programs off the PATH."""
    debians = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(debians[-1]) if debians else name


def run_with_servers(command):
    """`python -m tests.support.services COMMAND...` needs the programs, but no running server."""
    with PrivatePostgres() as postgres, PrivateRedis() as broker:
        env = os.environ | {"DATABASE_URL": postgres.url, "REDIS_URL": broker.url}
        return subprocess.call(command, env=env)


if __name__ == "__main__":
    sys.exit(run_with_servers(sys.argv[1:]))
