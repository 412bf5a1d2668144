import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import Empty

import pytest
from kombu import Connection

from tests.support.services import PrivateRedis
from tests.support.waiting import PATIENCE


@pytest.fixture
def open_queue(tmp_path):
    @contextmanager
    def opened(name="games"):
        options = {"folder": tmp_path}
        with Connection(transport="config.broker:Transport", transport_options=options) as broker:
            yield broker.SimpleQueue(name, no_ack=True)

    return opened


def test_messages_keep_their_order_and_their_queue(open_queue):
    with open_queue() as games, open_queue("send") as send:
        for number in range(5):
            games.put(number)

        assert (games.qsize(), send.qsize()) == (5, 0)
        assert [games.get_nowait().payload for _ in range(5)] == [0, 1, 2, 3, 4]


def test_workers_racing_a_publisher_get_each_message_once(open_queue):
    taken, deadline = [], time.monotonic() + PATIENCE

    def work():
        with open_queue() as queue:
            while len(taken) < 200 and time.monotonic() < deadline:
                with suppress(Empty):
                    taken.append(queue.get_nowait().payload)

    with ThreadPoolExecutor() as pool, open_queue() as queue:
        workers = [pool.submit(work) for _ in range(3)]
        for number in range(200):
            queue.put(number)

    assert [worker.exception() for worker in workers] == [None] * 3
    assert sorted(taken) == list(range(200))


def test_a_file_cut_short_holds_up_nothing(open_queue, tmp_path):
    with open_queue() as queue:
        queue.put("whole")
        (tmp_path / "games/0.json").write_text('{"body": ')

        assert queue.get_nowait().payload == "whole"


@pytest.mark.services
def test_a_publisher_does_not_retry_while_redis_is_down(make_site):
    with PrivateRedis() as redis:
        site = make_site(REDIS_URL=redis.url)
    never_sleeping = "import kombu.utils.functional as retries; retries.sleep = None"
    publish = "from games.tasks import run_sweep; run_sweep.delay()"

    failed = site.run("shell", "--command", f"{never_sleeping}; {publish}", check=False)

    assert "kombu.exceptions.OperationalError" in failed.stderr.splitlines()[-1]
