from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.character.progression import has_unused_allowance
from sheets.campaigns.forms.decisions import Confirmable
from sheets.forms import NameField, WholeField
from sheets.models import Character
from sheets.wording.labels import character_title

_GAINS = {"pp": "PP", "renom": _("Renown"), "destin": _("Destiny")}


class CloseScenarioForm(Confirmable):
    number = forms.IntegerField(widget=forms.HiddenInput)
    title = NameField(label=_("Title of the scenario"))
    pp = WholeField(label="PP")
    renom = WholeField(label=_GAINS["renom"], required=False)
    destin = WholeField(label=_GAINS["destin"], required=False)

    def __init__(self, party: Sequence[Character], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.eligible = [character for character in party if character.sheet.career.accepted]
        self.unapproved = [character_title(str(c)) for c in party if not c.sheet.career.accepted]
        for character in self.eligible:
            name, key = character_title(str(character)), character.pk.hex
            self.fields[key] = forms.BooleanField(label=name, required=False, initial=True)
            for gain, label in _GAINS.items():
                self.fields[f"{key}-{gain}"] = WholeField(label=label, required=False)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "character": character,
                "present": self[character.pk.hex],
                "gains": [self[f"{character.pk.hex}-{gain}"] for gain in _GAINS],
                "unspent": has_unused_allowance(character.sheet),
            }
            for character in self.eligible
        ]

    def clean(self) -> dict[str, Any] | None:
        if not any(self.cleaned_data.get(character.pk.hex) for character in self.eligible):
            raise forms.ValidationError(_("Tick at least one character who took part."))
        return super().clean()

    def gains(self) -> dict[UUID, dict[str, int]]:
        """A character's own figure, even 0, replaces the one for all."""
        data = self.cleaned_data

        def gained(key: str, gain: str) -> int:
            own = data[f"{key}-{gain}"]
            return int((data[gain] if own is None else own) or 0)

        present = (character.pk for character in self.eligible if data[character.pk.hex])
        return {pk: {gain: gained(pk.hex, gain) for gain in _GAINS} for pk in present}
