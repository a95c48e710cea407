from django.conf import settings
from django.db import models


class Notice(models.Model):
    """Something to tell a user on their next page. It is worded then, in their language."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="notices"
    )
    code = models.CharField(max_length=32)
    figures = models.JSONField(default=dict)
    url = models.CharField(max_length=200)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.code
