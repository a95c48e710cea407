"""Changing a campaign's kit. No sheet changes with it: what was picked is a copy."""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction

from rules.character.copies import as_template
from rules.character.sheet import Sheet
from rules.kits.catalogue import ENTRY_TYPES, Catalogue, Entry, name_key
from rules.problems import Conflict
from rules.text import fold
from sheets.campaigns import access
from sheets.campaigns.services import options, party
from sheets.characters.services import collection
from sheets.characters.services.worlds import campaign_catalogue
from sheets.exchange.documents import write_json
from sheets.exchange.kit_file import Kit, kit_document
from sheets.models import Campaign, Character, User, World


@transaction.atomic
def amend(user: User, pk: UUID, change: Callable[[Catalogue], Catalogue]) -> Campaign:
    campaign = access.require_running(access.gm_membership(user, pk, lock=True).campaign)
    World(campaign=campaign, catalogue=change(campaign_catalogue(pk))).save()
    return campaign


def save_entry(user: User, pk: UUID, section: str, old_name: str, entry: Entry) -> None:
    def change(catalogue: Catalogue) -> Catalogue:
        if name_key(entry.name) != name_key(old_name) and catalogue.find(section, entry.name):
            raise Conflict("entry_exists", name=entry.name)
        return catalogue.without(section, old_name).merged(section, (entry,))

    amend(user, pk, change)


def _completed(catalogue: Catalogue, kit: Kit) -> Catalogue:
    """A table says nothing of the columns that it lacks: its entries keep those they had."""
    if kit.options is not None:
        return kit.catalogue

    def whole(section: str) -> tuple[Entry, ...]:
        old = {name_key(entry.name): entry for entry in catalogue.entries(section)}
        return tuple(
            old.get(name_key(new.name), new).but(
                **{k: getattr(new, k) for k in new.model_fields_set}
            )
            for new in kit.catalogue.entries(section)
        )

    return kit.catalogue.but(**{section: whole(section) for section in ENTRY_TYPES})


def combined(catalogue: Catalogue, kit: Kit, *, replacing: bool) -> Catalogue:
    if replacing and kit.options is not None:
        return kit.catalogue
    incoming = kit.catalogue if replacing else _completed(catalogue, kit)
    for section in ENTRY_TYPES:
        entries = incoming.entries(section)
        if replacing and entries:
            catalogue = catalogue.but(**{section: ()})
        catalogue = catalogue.merged(section, entries)
    texts = ("name", "description", "currency")
    return catalogue.but(**{k: getattr(catalogue, k) or getattr(kit.catalogue, k) for k in texts})


@transaction.atomic
def load(
    user: User, pk: UUID, kit: Kit, *, replacing: bool, with_rules: bool, with_characters: bool
) -> None:
    campaign = amend(user, pk, lambda old: combined(old, kit, replacing=replacing))
    if with_rules:
        options.set_options(user, pk, campaign.name, kit.options_over(campaign.options))
        campaign.refresh_from_db()
    there = {fold(str(character)) for character in party.roster(campaign)}
    for sheet in kit.characters if with_characters else ():
        if fold(sheet.dossier.identity.name) not in there:
            collection.create_character(
                user, as_template(sheet), campaign=campaign, kind=Character.Kind.PREMADE
            )


def ready_characters(campaign: Campaign) -> list[Sheet]:
    """A kit has no dice: each player rolls their own."""
    premade = (c for c in party.roster(campaign) if c.kind == Character.Kind.PREMADE)
    return [as_template(character.sheet) for character in premade]


def kit_file(campaign: Campaign) -> bytes:
    catalogue = campaign_catalogue(campaign.pk)
    return write_json(kit_document(catalogue, campaign.options, ready_characters(campaign)))
