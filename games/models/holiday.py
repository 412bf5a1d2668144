from datetime import datetime, timedelta

import msgspec
from django.conf import settings
from django.db import models


class Period(msgspec.Struct, frozen=True, order=True):
    start: datetime
    end: datetime

    @property
    def length(self) -> timedelta:
        return self.end - self.start

    def overlaps(self, other: "Period") -> bool:
        return self.start < other.end and other.start < self.end


class Holiday(models.Model):
    """One that was booked for all of a player's games, kept for those that have yet to start."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="holidays")
    start = models.DateTimeField()
    end = models.DateTimeField()

    def __str__(self) -> str:
        return f"holiday from {self.start:%Y-%m-%d}"

    @property
    def period(self) -> Period:
        return Period(self.start, self.end)
