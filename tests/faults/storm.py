"""The things that go wrong with a site."""

import os
import resource
import shutil
import signal
import time
from collections import Counter
from contextlib import ExitStack, suppress
from functools import partial

PARTS = ("web", "worker", "beat", "smtp")
RELAY_MODES = ("refuse", "hang", "drop", "drop_after")
FAULTS_A_ROUND = 40
AT_ONCE = 4


class Storm:
    """Runs each part under a supervisor of its own, as the compose file does.

    A fault is a method that does its harm, and leaves with `_repairs` what ends it.
    """

    def __init__(self, site, relay, receiver, random, postgres=None, redis=None):
        self.site, self.relay, self.receiver, self.random = site, relay, receiver, random
        self.postgres, self.redis = postgres, redis
        self.struck = Counter()  # only the faults that found something to harm
        self._parts, self._repairs = {}, ExitStack()
        self._start_parts()

    def rage(self, rounds):
        """Every fault once a round, and brief ones to fill it, in a random order."""
        lasting, brief = self._lasting_faults(), self._brief_faults()
        faults = lasting | brief
        for _ in range(rounds):
            names = [*faults, *self.random.choices(list(brief), k=FAULTS_A_ROUND - len(faults))]
            self.random.shuffle(names)
            for first in range(0, len(names), AT_ONCE):
                time.sleep(self.random.uniform(0.5, 1.5))
                print(time.strftime("%X"), *names[first : first + AT_ONCE], sep=" | ")  # noqa: T201
                with self._repairs:
                    for name in names[first : first + AT_ONCE]:
                        self.struck[name] += bool(faults[name]())
                        time.sleep(self.random.uniform(0.05, 0.3))
                self._start_parts()

    def _lasting_faults(self):
        """It takes seconds to start again after one of these."""
        faults = {f"{part} killed whole": partial(self._kill, part) for part in PARTS}
        if self.postgres:
            faults["Redis restarted"] = partial(self._restart, self.redis)
            faults["PostgreSQL restarted"] = partial(self._restart, self.postgres)
        return faults

    def _brief_faults(self):
        faults = {f"{part}: process killed": partial(self._kill_process, part) for part in PARTS}
        faults |= {f"{part} frozen": partial(self._freeze, part) for part in PARTS}
        faults |= {f"relay: {mode}": partial(self._upset_relay, mode) for mode in RELAY_MODES}
        faults["queues lost"] = self._lose_queues
        faults["webhook hangs"] = self._hang_webhook
        if self.postgres:
            faults["database connections cut"] = self._cut_connections
        else:
            faults["disk full"] = self._fill_disk
        return faults

    def _start_parts(self):
        """A supervisor also stops by itself, if one of its processes dies too often."""
        for part in PARTS:
            if part not in self._parts or self._parts[part].popen.poll() is not None:
                self._parts[part] = self.site.serve(part, wait=False)
        for process in self._parts.values():
            process.wait_until_running()

    def _processes(self, part):
        """Those under the part's supervisor, parents first."""
        server = self._parts.get(part)
        return sorted(server.family().keys() - {server.popen.pid}) if server else []

    def _kill(self, part):
        self._parts.pop(part).kill()
        return True

    def _kill_process(self, part):
        pids = self._processes(part)
        return pids and _signal(self.random.choice(pids), signal.SIGKILL)

    def _freeze(self, part):
        frozen = [pid for pid in self._processes(part) if _signal(pid, signal.SIGSTOP)]
        for pid in frozen:
            self._repairs.callback(_signal, pid, signal.SIGCONT)
        return frozen

    def _upset_relay(self, mode):
        self.relay.mode = mode
        self._repairs.callback(setattr, self.relay, "mode", "accept")
        return True

    def _hang_webhook(self):
        self.receiver.status = None
        self._repairs.callback(setattr, self.receiver, "status", 204)
        return True

    def _lose_queues(self):
        """With no worker for a moment, so that there are messages to lose."""
        self._freeze("worker")
        time.sleep(0.3)
        if self.redis is None:
            shutil.rmtree(self.site.data_dir / "broker", ignore_errors=True)
            return True
        return self.redis.answers() and self.redis.flush()

    def _fill_disk(self):
        """With a limit of no bytes on a file's size, every write fails."""
        self._repairs.callback(self._limit_files, resource.RLIM_INFINITY)
        return self._limit_files(0)

    def _limit_files(self, size):
        pids = [pid for part in PARTS for pid in self._processes(part)]
        for pid in pids:
            with suppress(ProcessLookupError):
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
        return pids

    def _cut_connections(self):
        return self.postgres.answers() and self.postgres.cut_connections()

    def _restart(self, server):
        server.kill()
        self._repairs.callback(server.start)
        return True


def _signal(pid, number):
    """Whether the process was still there."""
    with suppress(ProcessLookupError):
        os.kill(pid, number)
        return True
    return False
