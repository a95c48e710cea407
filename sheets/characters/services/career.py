"""The events that a character's owner records."""

from uuid import UUID

from django.db import transaction

from rules.character import awards, sealing
from rules.character.career import Award, Fate
from sheets.characters.access import locked_character
from sheets.characters.services import journal, revisions
from sheets.models import Character, Entry, Revision, User


@transaction.atomic
def claim_award(user: User, pk: UUID, award: Award) -> Character:
    character = locked_character(user, pk)
    character.sheet = awards.claim_award(character.sheet, award, character.ruleset)
    journal.record_award(character, user, character.sheet.career.awards[-1])
    revisions.close_submission(character, user, Revision.State.STALE)
    return character


@transaction.atomic
def withdraw_claim(user: User, pk: UUID, award_id: str) -> None:
    character = locked_character(user, pk)
    award = awards.find_award(character.sheet, award_id)
    character.sheet = awards.withdraw_claim(character.sheet, award, character.ruleset)
    journal.record_award(character, user, award, undone=True)
    revisions.close_submission(character, user, Revision.State.STALE)


def may_rule(character: Character) -> bool:
    """Outside a campaign, the owner is the character's GM."""
    return character.read_by_gm or character.campaign_id is None


@transaction.atomic
def set_fate(user: User, pk: UUID, fate: Fate, reason: str) -> None:
    character = locked_character(user, pk)
    if fate == character.sheet.career.fate:
        return
    character.sheet = sealing.set_fate(character.sheet, fate, may_rule=may_rule(character))
    revisions.close_submission(character, user, Revision.State.WITHDRAWN)
    journal.record(
        character,
        user,
        Entry.Kind.FATE,
        details={"fate": fate},
        reason=reason,
        for_gm=not may_rule(character),
    )
