"""The rows as a Markdown table, and as JSON."""

import os
import platform
import re
from pathlib import Path

from tests.bench.figures import short

HEADINGS = ("measure", "Turnpost", "beside", "ratio", "target", "met")
VERDICTS = {True: "yes", False: "NO", None: ""}


def hardware():
    cpuinfo = Path("/proc/cpuinfo").read_text()
    model = re.search(r"model name\s*: (.*)", cpuinfo)
    processor = model[1] if model else platform.machine()
    return f"{cores()} cores of {processor}, Python {platform.python_version()}"


def cores():
    return len(os.sched_getaffinity(0))


def table(rows):
    lines = [HEADINGS, *map(_cells, rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def summary(rows):
    """The two ratios to the peer, each for our slower ruleset, and then every row."""
    found = {}
    for name in ("api", "replay"):
        if ratios := [row.ratio for row in rows if row.key.startswith(f"{name}.") and row.target]:
            found[f"{name}_ratio"] = round(min(ratios), 3)
    found["all_met"] = all(row.met for row in rows if row.target)
    return found | {row.key: _data(row) for row in rows}


def _cells(row):
    target = ""
    if row.target:
        unit = "×" if row.beside else f" {row.ours.unit}".rstrip()
        target = f"{'≥' if row.target.is_floor else '≤'} {short(row.target.bound)}{unit}"
    ratio = f"{row.ratio:.2f}×" if row.beside else ""
    return row.title, str(row.ours), str(row.beside or ""), ratio, target, VERDICTS[row.met]


def _data(row):
    data = {"unit": row.ours.unit, "ours": _spread(row.ours)}
    if row.beside:
        data |= {"beside": _spread(row.beside), "ratio": round(row.ratio, 3)}
    if row.target:
        data |= {"at_least" if row.target.is_floor else "at_most": row.target.bound, "met": row.met}
    return data


def _spread(figure):
    values = {"median": figure.median, "min": min(figure.samples), "max": max(figure.samples)}
    return {name: round(value, 3) for name, value in values.items()}
