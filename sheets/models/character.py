import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.character.sheet import Sheet
from sheets.models.fields import value_field


class Character(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="characters"
    )
    sheet: Sheet = value_field(Sheet)
    # Counts the writes. It orders the journal, and tells a page that it has missed one.
    version = models.PositiveIntegerField(default=0)
    portrait_digest = models.CharField(max_length=16, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)
    binned_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.sheet.dossier.identity.name

    def get_absolute_url(self) -> str:
        return reverse("characters:sheet", args=[self.pk])


class Portrait(models.Model):
    """In the database, so that one backup holds everything and servers can share it."""

    character = models.OneToOneField(Character, primary_key=True, on_delete=models.CASCADE)
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.pk}"
