from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that has been acted on, so that sending it again does nothing."""

    key = models.CharField(max_length=64, primary_key=True)
    fingerprint = models.CharField(max_length=64)
    location = models.CharField(max_length=200)  # where it led
    details = models.JSONField(default=dict, db_default={})  # what else a repeat needs to know
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"form sent at {self.at}"
