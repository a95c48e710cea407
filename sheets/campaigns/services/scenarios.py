"""Closing a scenario pays those who took part, once."""

from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.db.models import Max
from django.shortcuts import get_object_or_404
from django.utils import timezone

from rules.character.career import Award
from rules.problems import Conflict
from rules.text import fold
from sheets.campaigns import access
from sheets.campaigns.services import decisions, party
from sheets.models import Campaign, Character, Scenario, User


def next_number(campaign: Campaign) -> int:
    return int(campaign.scenarios.aggregate(number=Max("number"))["number"] or 0) + 1


def award_from(scenario: Scenario, character: Character) -> Award | None:
    return next((a for a in character.sheet.career.awards if a.id == scenario.award_id), None)


@transaction.atomic
def close_scenario(
    user: User,
    pk: UUID,
    number: int,
    title: str,
    gains: Mapping[UUID, Mapping[str, int]],
    *,
    confirmed: bool = False,
) -> Scenario:
    """`gains` holds the PP, Renom and Destin of each character that took part."""
    campaign = access.require_running(access.gm_membership(user, pk, lock=True).campaign)
    if number != next_number(campaign):
        raise Conflict("scenario_closed_already")
    # The Back button brings up a fresh form with the old title in it.
    standing = campaign.scenarios.filter(undone_at=None).values_list("title", flat=True)
    if not confirmed and fold(title) in map(fold, standing):
        raise decisions.Warned("same_title", title=title)
    characters = party.locked_characters(
        campaign, pk__in=gains, kind=Character.Kind.PLAYER, binned_at=None
    )
    if len(characters) != len(gains):
        raise Conflict("party_changed")
    scenario = campaign.scenarios.create(number=number, title=title)
    for character in characters:
        about = {"id": scenario.award_id, "title": title, "scenario": True}
        decisions.pay(character, user, Award.model_validate({**gains[character.pk], **about}))
    return scenario


@transaction.atomic
def undo_scenario(
    user: User, pk: UUID, number: int, reason: str, *, confirmed: bool = False
) -> None:
    """A character that has left the campaign keeps what it earned."""
    campaign = access.require_running(access.gm_membership(user, pk, lock=True).campaign)
    scenario = get_object_or_404(campaign.scenarios, number=number)
    if scenario.undone_at:
        raise Conflict("award_gone")
    for character in party.locked_characters(campaign):
        if award := award_from(scenario, character):
            decisions.take_back(character, user, award, reason, confirmed=confirmed)
    scenario.undone_at = timezone.now()
    scenario.save(update_fields=["undone_at"])
