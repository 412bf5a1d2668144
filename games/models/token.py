from django.conf import settings
from django.db import models
from django.utils import timezone


class Token(models.Model):
    """Lets a program act as a player. The secret is shown once, and only its hash is kept."""

    NAME_LENGTH = 60

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    read_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.name
