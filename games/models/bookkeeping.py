from django.db import models


class Pulse(models.Model):
    """One row: when the sweep last ran. A gap in it means that the server was down."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"pulse at {self.at}"


class Quota(models.Model):
    """The recent uses of something that is rationed."""

    key = models.CharField(max_length=64, primary_key=True)
    uses = models.JSONField(default=list)  # Unix times
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
