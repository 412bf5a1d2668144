"""What some processes and all their descendants have used, as /proc tells it."""

import os
from contextlib import suppress
from pathlib import Path


def cpu_seconds(pids):
    """Those of children that have ended are counted too."""
    ticks = sum(int(each) for fields in _families(pids) for each in fields[11:15])
    return ticks / os.sysconf("SC_CLK_TCK")


def megabytes(pids):
    """Each one's resident memory, the pages that it shares included."""
    return [int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 2**20 for fields in _families(pids)]


def _families(pids):
    """For each process, the fields of /proc/PID/stat that follow its name."""
    stats = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            stats[int(path.parent.name)] = path.read_text().rpartition(")")[2].split()
    family = list(pids)
    for parent in family:
        family += [pid for pid, fields in stats.items() if int(fields[1]) == parent]
    return [stats[pid] for pid in family]
