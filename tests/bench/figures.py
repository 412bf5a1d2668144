"""Samples, targets, and the rows that hold the two."""

import statistics
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Figure:
    samples: list[float]
    unit: str = ""

    @property
    def median(self):
        return statistics.median(self.samples)

    def __str__(self):
        least, most = min(self.samples), max(self.samples)
        spread = f" ({short(least)} to {short(most)})" if least != most else ""
        return f"{short(self.median)} {self.unit}".strip() + spread


@dataclass(frozen=True)
class Target:
    bound: float
    is_floor: bool = False

    def holds(self, value):
        return value >= self.bound if self.is_floor else value <= self.bound


def at_least(bound):
    return Target(bound, is_floor=True)


def at_most(bound):
    return Target(bound)


@dataclass(frozen=True)
class Row:
    """With a figure to compare it with, the target is for the ratio of the two medians."""

    key: str
    title: str
    ours: Figure
    beside: Figure | None = field(default=None, kw_only=True)
    target: Target | None = field(default=None, kw_only=True)

    @property
    def ratio(self):
        return self.ours.median / self.beside.median if self.beside else None

    @property
    def met(self):
        value = self.ratio if self.beside else self.ours.median
        return self.target.holds(value) if self.target else None


def interleaved(rounds, sides):
    """Each side's results, by name. They take turns to go first, after one round to warm up."""
    names = list(sides)
    results = {name: [] for name in names}
    for number in range(1 + rounds):
        first = number % len(names)
        for name in names[first:] + names[:first]:
            results[name].append(sides[name]())
    return {name: found[1:] for name, found in results.items()}


def short(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"
