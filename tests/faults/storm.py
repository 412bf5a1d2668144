"""The things that go wrong with a site."""

import shutil
import time
from contextlib import ExitStack
from functools import partial

PARTS = ("web", "worker", "beat", "smtp")
RELAY_MODES = ("refuse", "hang", "drop", "drop_after")


class Storm:
    """Runs each part under a supervisor of its own, as the compose file does.

    A fault is a method that does its harm, and leaves with `_repairs` what ends it.
    """

    def __init__(self, site, relay, postgres=None, redis=None):
        self.site, self.relay, self.postgres, self.redis = site, relay, postgres, redis
        self._parts, self._repairs = {}, ExitStack()
        self._start_parts()

    def rage(self, rounds, random):
        """Every fault once a round, in a random order and two at a time."""
        faults = self._faults()
        for _ in range(rounds):
            names = random.sample(list(faults), len(faults))
            for pair in zip(names[::2], names[1::2], strict=True):
                time.sleep(random.uniform(2, 5))
                print(time.strftime("%X"), *pair, sep=" | ")  # noqa: T201
                with self._repairs:
                    for name in pair:
                        faults[name]()
                        time.sleep(random.uniform(0.5, 2.5))
                self._start_parts()

    def _faults(self):
        faults = {f"{part} killed": partial(self._kill, part) for part in PARTS}
        faults |= {f"relay: {mode}": partial(self._upset_relay, mode) for mode in RELAY_MODES}
        faults["web killed again"] = faults["web killed"]
        faults["queues lost"] = self._lose_queues
        if self.postgres:
            faults["Redis restarted"] = partial(self._restart, self.redis)
            faults["PostgreSQL restarted"] = partial(self._restart, self.postgres)
        return faults

    def _start_parts(self):
        dead = [part for part in PARTS if part not in self._parts]
        self._parts |= {part: self.site.serve(part, wait=False) for part in dead}
        for process in self._parts.values():
            process.wait_until_running()

    def _kill(self, part):
        if part in self._parts:
            self._parts.pop(part).kill()

    def _upset_relay(self, mode):
        self.relay.mode = mode
        self._repairs.callback(setattr, self.relay, "mode", "accept")

    def _lose_queues(self):
        """With no worker for a while, so that there are messages to lose."""
        self._kill("worker")
        time.sleep(1)
        if self.redis is None:
            shutil.rmtree(self.site.data_dir / "broker", ignore_errors=True)
        elif self.redis.answers():
            self.redis.flush()

    def _restart(self, server):
        server.kill()
        self._repairs.callback(server.start)
