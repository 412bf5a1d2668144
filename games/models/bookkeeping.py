from django.db import models


class Pulse(models.Model):
    """When a part of the server was last seen working. The row's id names the part."""

    class Part(models.IntegerChoices):
        SWEEP = 1
        WEB = 2
        SMTP = 3

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"pulse at {self.at}"


class Quota(models.Model):
    """The recent uses of one rate-limited action."""

    key = models.CharField(max_length=64, primary_key=True)
    uses = models.JSONField(default=list)  # Unix times
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
