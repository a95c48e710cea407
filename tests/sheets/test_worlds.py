import json
from decimal import Decimal

import pytest
from django.test import Client
from django.urls import reverse

from rules.character.checks import first_error
from rules.character.edits import RollDice
from rules.character.reserves import points
from rules.character.ruleset import Ruleset
from sheets.characters.services.worlds import campaign_catalogue
from sheets.exchange.shipped import WORLDS, shipped_kit
from sheets.models import Character, World
from tests.support.campaigns import Table
from tests.support.pdfs import pdf_text
from tests.support.play import Seat
from tests.support.sheets import edited
from tests.support.web import Tab, client_of, upload, words


def confirm(table, preview, **choices):
    assert "key" in preview.context, words(preview)
    return table.post(
        "worlds:confirm", key=preview.context["key"], section=preview.context["section"], **choices
    )


def load(table, world="fantasy"):
    return confirm(table, table.post("worlds:load", world=world), rules="", characters="")


def newcomer(table):
    client = client_of(table.member("nouvelle"))
    table.post("create_character", client=client)
    return Tab(client, Character.objects.latest("created_at"))


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("world", WORLDS)
def test_each_shipped_kit_is_whole_and_its_characters_are_legal(world, language):
    kit = shipped_kit(world, language)
    catalogue, ruleset = (
        kit.catalogue,
        Ruleset(kit.options_over(Ruleset().options), supervised=True),
    )
    assert (kit.remarks, len(catalogue.traits), len(kit.characters)) == ((), 20, 3)
    assert min(len(catalogue.formations), len(catalogue.weapons) + len(catalogue.equipment)) >= 15
    assert "offici" in catalogue.description
    assert ruleset.options.hit_location == (world == "west")
    for sheet in kit.characters:
        due = (name for name in ("pv", "pf") if points(sheet, name, ruleset).to_roll)
        rolled = edited(*(RollDice(name, lambda: 1) for name in due), start=sheet, ruleset=ruleset)
        assert first_error(rolled, ruleset) is None
        assert {line.id for line in sheet.build.skills} <= set(ruleset.skills)


def test_nothing_is_saved_before_the_confirmation_which_counts_once(table):
    preview = table.post("worlds:load", world="west")
    assert "Six-coups" in words(preview)
    assert not World.objects.exists()
    confirm(table, preview, rules="", characters="")
    assert "déjà été traité" in words(confirm(table, preview, characters=""))
    load(table, "west")
    assert (table.campaign.options.free_die, Character.objects.filter(kind="premade").count()) == (
        True,
        3,
    )


def test_the_builder_offers_entries_and_free_entry_stays(table):
    load(table)
    tab = newcomer(table)
    offered = tab.client.get(tab.url("suggestions"), {"section": "traits", "value": "OEIL"})
    assert words(offered) == "Œil de faucon Avantage, 5 PP · +1D · Armes à Distance"
    tab.add("traits", "oe", entry="Œil de faucon", kind="handicap")
    tab.add("weapons", "arbalete")
    tab.add("weapons", "Poêle à frire")
    tab.send("characters:race", race="Elfe")
    sheet = tab.sheet
    (trait,), (crossbow, pan) = sheet.build.traits, sheet.dossier.weapons
    assert (trait.kind, trait.pp, trait.dice, trait.skills, tab.left) == (
        "avantage",
        5,
        1,
        ("ranged_weapons",),
        95,
    )
    assert (crossbow.name, crossbow.dom, pan.dom) == ("Arbalète", 5, None)
    assert (sheet.build.race.movement, sheet.dossier.purse.currency) == (4, "couronnes")
    assert "plus dans le kit" in words(tab.send("characters:race", race="Dragon"))


def test_a_race_is_not_changed_after_approval(table):
    load(table)
    tab = table.approved()
    assert "Seul un meneur" in words(tab.send("characters:race", race="Elfe"))


def test_u7_a_character_keeps_what_it_picked_when_the_kit_changes(table):
    load(table)
    tab = newcomer(table)
    tab.add("traits", "Œil de faucon")
    before = tab.sheet
    url = table.url("worlds:entry", "traits") + "?name=oeil de faucon"
    table.gm.post(url, {"name": "Œil d’aigle", "kind": "avantage", "pp": "9", "skills": ["Sports"]})
    assert campaign_catalogue(table.pk).find("traits", "Œil d’aigle").pp == 9
    confirm(table, table.post("worlds:load", world="space"), how="replace")
    assert (tab.sheet, tab.left) == (before, 95)


def test_the_entry_form_explains_and_keeps_what_was_typed(table):
    url = table.url("worlds:entry", "weapons")
    table.gm.post(url, {"name": "Pique", "dom": "4", "price": "1 234,50"})
    assert campaign_catalogue(table.pk).weapons[0].price == Decimal("1234.50")
    assert "déjà dans cette liste" in words(table.gm.post(url, {"name": "pique"}))
    refused = table.gm.post(url, {"name": "Faux", "dom": "beaucoup"})
    assert "nombre entier" in words(refused)
    assert 'value="beaucoup"' in refused.text
    table.gm.post(url + "?name=Pique", {"remove": ""})
    assert campaign_catalogue(table.pk).weapons == ()


def test_a_player_cannot_change_the_world(table):
    player = client_of(table.member("joueur"))
    assert table.post("worlds:world", client=player, name="À moi").status_code == 404


def test_a_renamed_skill_is_the_same_skill_everywhere(table):
    tab = table.approved()
    table.post("options", **table.options_form(renamed_skills="medecine = Chirurgie"))
    assert "Approuvé" in words(tab.page())
    table.close(tab)
    tab.skill("medicine", 4)
    review = tab.seen_by(table.gm).client.get(
        reverse("campaigns:review", args=[tab.pk, table.submit(tab)])
    )
    for text in (
        words(tab.page()),
        pdf_text(tab.pdf().content),
        words(review),
        Seat(tab.client, table.pk, tab.character).sees(),
    ):
        assert ("Chirurgie" in text, "Médecine" in text) == (True, False)
    taken = table.post("options", **table.options_form(renamed_skills="Médecine = Sports"))
    assert "s’appelle déjà" in words(taken)


def test_a_kit_goes_from_one_gm_to_another_whole(table):
    load(table, "west")
    confirm(table, table.post("worlds:load", pasted="Nom\tDom\tCompétence\nFouet\t1\tlasso"))
    exported, other = table.get("worlds:export").content, Table("autre")
    confirm(other, upload(other.gm, other.url("worlds:load"), exported), rules="", characters="")
    assert other.campaign.options == table.campaign.options
    assert json.loads(other.get("worlds:export").content) == json.loads(exported)
    assert campaign_catalogue(other.pk).find("weapons", "Fouet").skill == "Lasso"


def test_a_visitor_builds_in_a_shipped_world(db):
    client = Client()
    client.post(reverse("worlds:shipped", args=["space"]), {"character": "0"})
    tab = Tab(client, Character.objects.get())
    tab.add("weapons", "laser leger")
    assert (tab.sheet.dossier.weapons[-1].dom, str(tab.character)) == (15, "Tamsin Okoro")
    assert "Armes à énergie" in words(tab.page())


def test_a_table_updates_an_entry_and_leaves_what_it_does_not_give(table):
    load(table)
    before = campaign_catalogue(table.pk).find("weapons", "Fronde")
    confirm(table, table.post("worlds:load", pasted="Nom;Dom;CT\nFronde;9;"), how="merge")
    assert before.ammunition
    assert campaign_catalogue(table.pk).find("weapons", "Fronde") == before.but(dom=9)
