from django.conf import settings
from django.db import models


class Alias(models.Model):
    """Another address that a player may reply from. Nothing is ever sent to it."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="aliases", db_index=False
    )
    address = models.EmailField()  # always in lower case

    class Meta:
        verbose_name_plural = "aliases"
        constraints = [models.UniqueConstraint(fields=["player", "address"], name="alias_address")]

    def __str__(self) -> str:
        return self.address
