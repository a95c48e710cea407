from django.db import models


class Throttle(models.Model):
    """How often something was tried since `since`. The key is a digest: no name or address."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    since = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
