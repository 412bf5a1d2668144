from django.db import models
from django.utils import timezone


class StoredAnswer(models.Model):
    """What a request with an Idempotency-Key was answered. Only its sender can unseal it."""

    key = models.CharField(max_length=64, primary_key=True)  # hashed with its caller and route
    request_digest = models.CharField(max_length=64)
    sealed = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"answer of {self.created_at}"
