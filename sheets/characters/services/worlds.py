"""The world that a character is built in: its campaign's, or one of those that we ship."""

from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.utils.translation import get_language

from rules.character import worlds
from rules.character.changes import build_changes
from rules.character.edits import AddLine, Edit
from rules.kits.catalogue import Catalogue, RaceEntry
from rules.problems import Conflict
from sheets.characters.access import locked_character
from sheets.characters.services import journal, revisions
from sheets.exchange.shipped import WORLDS, shipped_kit
from sheets.models import Character, Entry, Revision, User, World


def campaign_catalogue(campaign_id: UUID) -> Catalogue:
    world = World.objects.filter(pk=campaign_id).first()
    return world.catalogue if world else Catalogue()


def catalogue_of(character: Character) -> Catalogue:
    if character.campaign_id:
        return campaign_catalogue(character.campaign_id)
    if character.world in WORLDS:
        return shipped_kit(character.world, get_language()).catalogue
    return Catalogue()


def from_the_world(character: Character, edit: Edit) -> Edit:
    """A new line that bears the name of an entry takes its figures, however it was typed."""
    if not isinstance(edit, AddLine) or set(edit.values) - {"name", "kind"}:
        return edit
    entry = catalogue_of(character).find(edit.section, str(edit.values.get("name", "")))
    if entry is None:
        return edit
    return replace(edit, values=worlds.line_values(edit.section, entry, character.ruleset))


@transaction.atomic
def choose_race(user: User, pk: UUID, name: str) -> None:
    character = locked_character(user, pk)
    race = catalogue_of(character).find("races", name) if name else RaceEntry(name="")
    if not isinstance(race, RaceEntry):
        raise Conflict("entry_gone")
    before, character.sheet = (
        character.sheet,
        worlds.choose_race(character.sheet, race, character.ruleset),
    )
    for change in build_changes(before, character.sheet):
        journal.record(character, user, Entry.Kind.RACE, change=change)
        revisions.close_submission(character, user, Revision.State.STALE)
