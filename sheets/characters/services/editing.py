"""The one path by which a sheet changes: lock, apply the rules, save, write the journal."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from rules.character.editing import apply_edit
from rules.character.edits import Edit
from rules.character.ruleset import STANDARD
from rules.character.sheet import Sheet
from rules.character.undo import undo
from rules.problems import Conflict
from sheets.characters.access import locked_character
from sheets.characters.services import journal
from sheets.models import Character, Entry, User


@dataclass(frozen=True)
class Saved:
    character: Character
    before: Sheet
    # None if there was nothing to do, or if it had been done already.
    entry: Entry | None


def edit_character(user: User, pk: UUID, edit: Edit, key: str = "") -> Saved:
    def make_entry(character: Character) -> Entry | None:
        character.sheet, change = apply_edit(character.sheet, edit, STANDARD)
        return Entry(kind=Entry.Kind.EDIT, change=change, pp=change.pp) if change else None

    return _write(user, pk, key, make_entry)


def undo_entry(user: User, pk: UUID, entry_id: int, key: str = "") -> Saved:
    def make_entry(character: Character) -> Entry | None:
        target = journal.next_to_undo(character, user)
        if target is None or target.change is None or target.pk != entry_id:
            if character.entries.filter(undoes=entry_id).exists():
                return None
            raise Conflict("changed_since")
        character.sheet, change = undo(character.sheet, target.change, STANDARD)
        return Entry(kind=Entry.Kind.UNDO, change=change, pp=change.pp, undoes=target)

    return _write(user, pk, key, make_entry)


@transaction.atomic
def _write(
    user: User, pk: UUID, key: str, make_entry: Callable[[Character], Entry | None]
) -> Saved:
    character = locked_character(user, pk)
    before = character.sheet
    # One query finds both the latest line and any that this same request has written.
    wanted = Q(number=character.version) | (Q(key=key) & ~Q(key=""))
    recent = list(character.entries.filter(wanted))
    if key and any(entry.key == key for entry in recent):
        return Saved(character, before, None)
    entry = make_entry(character)
    if entry is None:
        return Saved(character, before, None)
    entry.key, entry.actor, entry.at = key, user, timezone.now()
    if recent:
        entry = journal.merged_into(recent[0], entry)
    journal.append(character, entry, "sheet")
    return Saved(character, before, entry)
