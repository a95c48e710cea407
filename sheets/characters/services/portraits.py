import hashlib
from uuid import UUID

from django.db import transaction

from rules.character.editing import require_alive
from sheets.characters.access import locked_character
from sheets.characters.services import journal
from sheets.models import Character, Entry, Portrait, User


def digest_of(jpeg: bytes | None) -> str:
    return hashlib.sha256(jpeg).hexdigest()[:16] if jpeg else ""


@transaction.atomic
def set_portrait(user: User, pk: UUID, jpeg: bytes | None) -> Character:
    character = locked_character(user, pk)
    require_alive(character.sheet)
    digest = digest_of(jpeg)
    if digest == character.portrait_digest:
        return character
    if jpeg:
        Portrait(character=character, jpeg=jpeg).save()
    else:
        Portrait.objects.filter(character=character).delete()
    character.portrait_digest = digest
    journal.append(
        character,
        Entry(kind=Entry.Kind.PORTRAIT, actor=user, details={"removed": not jpeg}),
        "portrait_digest",
    )
    return character


def portrait_of(character: Character) -> bytes | None:
    if not character.portrait_digest:
        return None
    portrait = Portrait.objects.filter(character=character).first()
    return bytes(portrait.jpeg) if portrait else None
