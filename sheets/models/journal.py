from django.conf import settings
from django.db import models
from django.utils import timezone

from rules.character.edits import Change
from sheets.models.character import Character
from sheets.models.fields import value_field


class Entry(models.Model):
    """One line of a character's journal. The `pp` of all its lines add up to what it has spent."""

    class Kind(models.TextChoices):
        CREATED = "created"
        COPIED = "copied"
        EXAMPLE = "example"
        EDIT = "edit"
        UNDO = "undo"
        PORTRAIT = "portrait"

    character = models.ForeignKey(
        Character, on_delete=models.CASCADE, related_name="entries", db_index=False
    )
    # The character's version that this line made.
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=16, choices=Kind)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    change: Change | None = value_field(Change, null=True, blank=True)
    pp = models.IntegerField(default=0)
    undoes = models.OneToOneField(
        "self", null=True, blank=True, on_delete=models.CASCADE, related_name="undone_by"
    )
    # Drawn by the browser for each request, so that one sent twice applies once.
    key = models.CharField(max_length=40, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-number"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["character", "number"], name="one_entry_per_version"),
            models.UniqueConstraint(
                fields=["character", "key"], condition=~models.Q(key=""), name="one_entry_per_key"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"
