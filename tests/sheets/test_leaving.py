"""Taking everything away, and deleting an account."""

import io
import zipfile

import pytest
from django.urls import reverse

from sheets.characters.services.collection import create_character
from sheets.models import Campaign, Character, Entry, User
from tests.support.play import gm_of
from tests.support.web import PASSWORD, client_of, import_file, words


def test_a_user_downloads_all_that_is_theirs_and_nothing_else(veteran, table):
    table.post("notes", form="note", text="Le traître est Garrel.", version=0)

    def contents(client):
        archive = zipfile.ZipFile(io.BytesIO(client.get(reverse("transfers:account")).getvalue()))
        return {name: archive.read(name).decode() for name in archive.namelist()}

    player, gm = contents(veteran.client), contents(table.gm)
    assert {name.partition("/")[0] for name in player} == {
        "account.json",
        "characters",
        "revisions",
        "tables",
    }
    assert ("Garrel" in str(player), "Garrel" in str(gm), "characters/" in str(gm)) == (
        False,
        True,
        False,
    )
    assert (
        import_file(table.gm, veteran.client.get(reverse("transfers:account")).getvalue()).left
        == veteran.left
    )


def delete_account(user):
    user.set_password(PASSWORD)
    user.save()
    client = client_of(user)
    assert "pas votre mot de passe" in words(
        client.post(reverse("transfers:delete_account"), {"password": "x"})
    )
    client.post(reverse("transfers:delete_account"), {"password": PASSWORD})
    assert not User.objects.filter(pk=user.pk).exists()


def test_a_player_leaves_and_the_campaign_goes_on(veteran, table):
    other = table.approved("autre")
    gm_of(table).use("ask")
    before = other.sheet
    delete_account(veteran.character.owner)
    assert (list(Character.objects.values_list("pk", flat=True)), other.sheet) == (
        [other.pk],
        before,
    )
    assert "Au flanc" in gm_of(table).sees()
    assert table.get("home").status_code == 200


@pytest.mark.parametrize("with_heir", [True, False])
def test_a_gm_leaves_and_her_players_lose_nothing(veteran, table, with_heir):
    heir = table.member("adjointe", "gm") if with_heir else None
    create_character(table.gm_user, campaign=table.campaign, kind="npc")
    table.post("notes", form="note", text="Secret.", version=0)
    left, lines = veteran.left, Entry.objects.filter(character=veteran.pk).count()
    delete_account(table.gm_user)
    assert (veteran.left, veteran.character.revisions.count()) == (left, 2)
    assert Entry.objects.filter(character=veteran.pk).count() >= lines
    assert (
        veteran.client.get(reverse("characters:revision", args=[veteran.pk, 1])).status_code == 200
    )
    campaign = Campaign.objects.get()
    if with_heir:
        assert (campaign.memberships.get(role="lead").user, heir.characters.count()) == (heir, 1)
    else:
        assert (veteran.character.campaign, campaign.notes.count(), campaign.invitation) == (
            None,
            0,
            None,
        )
