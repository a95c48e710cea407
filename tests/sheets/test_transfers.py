"""Characters in and out."""

import io
import json
import zipfile
from contextlib import suppress

import jsonschema
import pytest
from django.test import Client
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.character import awards, edits, grants
from rules.character.career import Award
from rules.character.editing import apply_edit
from rules.character.figures import figures
from rules.character.ruleset import STANDARD
from rules.character.sealing import approve
from rules.problems import Refusal
from rules.text import stable_id
from sheets.characters.services.collection import create_character
from sheets.characters.sheet_view import SheetView
from sheets.exchange.character_export import character_document
from sheets.exchange.character_file import read_character
from sheets.exchange.documents import write_json
from sheets.models import Character, Upload, User
from sheets.printing.document import printed_file, sheet_document
from tests.support import sheets as make
from tests.support.pdfs import carried_files, pdf_text
from tests.support.web import client_of, import_file, upload, words

FALCONRY = stable_id("Fauconnerie")
RULES = make.table(
    budget=120,
    handicap_percent=20,
    starting_destin=2,
    die_per_new_level=True,
    added_skills=[{"id": FALCONRY, "name": "Fauconnerie"}],
    renamed_skills=[{"id": "driving", "name": "Équitation"}],
)
NAMES = st.sampled_from(
    ["Sports", "Athlétisme", "Vocation", "Guilde", "guilde", "sports", "é/\"'=1", "Magicien"]
)
SKILLS = st.sampled_from(["sports", "magic", "driving", "medicine", FALCONRY, "a", "b"])
IDS = st.sampled_from("abc")


def edit(one):
    return lambda sheet: apply_edit(sheet, one, RULES)[0]


def addition(section, **values):
    def made(name, line, **more):
        return edit(
            edits.AddLine(
                section,
                f"{line}{section[:3]}" if section != "original_skills" else line,
                {"name": name, **more},
            )
        )

    return st.builds(made, NAMES, IDS, **values)


def award(number, pp, scenario, masters):
    earned = Award(
        id=f"a{number}",
        title=f"S{number}",
        pp=abs(pp) if scenario else pp,
        destin=1,
        scenario=scenario,
        masters=masters,
    )
    return lambda sheet: awards.add_award(sheet, earned)


def overruled(skill, level, free):
    return lambda sheet: grants.override(
        sheet, ("skills", skill, "level"), level, RULES, free=free
    )[0]


STEPS = st.one_of(
    st.builds(lambda s, n: edit(make.skill(s, n)), SKILLS, st.integers(0, 6)),
    st.builds(
        lambda s: lambda sheet: edit(make.skill(s, sheet.build.skill_level(s) + 1))(sheet), SKILLS
    ),
    addition("formations", level=st.integers(0, 1), skills=st.tuples(SKILLS)),
    addition("original_skills", level=st.integers(0, 1), justification=st.just("Ainsi.")),
    addition("influences", level=st.integers(0, 1), secret=st.booleans()),
    addition(
        "traits",
        kind=st.sampled_from(["avantage", "handicap"]),
        pp=st.integers(0, 9),
        secret=st.booleans(),
    ),
    addition("weapons", skill=SKILLS, dom=st.integers(0, 9)),
    addition("armour", prot=st.integers(0, 2), worn=st.booleans()),
    addition("memos", notes=st.just("Une\nnote."), secret=st.booleans()),
    addition("spells", target=st.integers(1, 6)),
    st.just(edit(edits.AddLine("wishes", "w", {"line": "magic", "goal": 3}))),
    st.just(edit(make.put("purse", "money", "1 234,50"))),
    st.builds(lambda name: edit(edits.RollDice(name, lambda: 4)), st.sampled_from(["pv", "pf"])),
    st.just(lambda sheet: approve(sheet, RULES)),
    st.builds(
        award,
        st.integers(0, 5),
        st.integers(-5, 20),
        st.booleans(),
        st.sampled_from([(), ("medicine",)]),
    ),
    st.builds(overruled, SKILLS, st.integers(0, 8), st.booleans()),
)


def career(steps, veteran):
    sheet = make.edited(make.skill("sports", 2), make.roll("pv", 5, 4), ruleset=RULES)
    if veteran:
        sheet = make.played(approve(sheet, RULES), pp=30)
    for step in steps:
        with suppress(Refusal):
            sheet = step(sheet)
    return sheet


@settings(max_examples=150)
@given(st.lists(STEPS, max_size=15), st.booleans())
def test_u12_export_then_import_then_export_is_equal(steps, veteran):
    sheet = career(steps, veteran)
    exported = character_document(sheet, RULES)
    imported = read_character(write_json(exported))
    assert character_document(imported.sheet, STANDARD) == exported
    if sheet.career.accepted:
        was, now = figures(sheet, RULES), figures(imported.sheet, STANDARD)
        assert (now.balance, now.pv.total, now.mvt, now.destin, now.renom) == (
            was.balance,
            was.pv.total,
            was.mvt,
            was.destin,
            was.renom,
        )
        assert imported.breaks_rules == (was.balance.left < 0)


def printed(view):
    """What is on the paper, but for who vouches for it and for the skills at level 0."""
    document = sheet_document(view)
    document["skills"] = sorted(str(skill) for skill in document["skills"] if skill["level"])
    for reserve in document["reserves"]:
        reserve.pop("source")
    for table in ("formations", "weapons"):
        document[table] = json.dumps(document[table], ensure_ascii=False).count('"name"')
    marks = {"status", "remark", "flagged", "errors", "mode"}
    return {key: value for key, value in document.items() if key not in marks}


@settings(max_examples=60)
@given(st.lists(STEPS, max_size=15))
def test_all_that_is_printed_is_in_the_pdfs_file(steps):
    view = SheetView(career(steps, veteran=True), RULES)
    imported = read_character(write_json(printed_file(view, None)))
    assert printed(SheetView(imported.sheet)) == printed(view)


def test_u12_a_whole_character_goes_to_another_account(veteran, owner):
    exported = veteran.export()
    twin = import_file(client_of(owner), exported)
    assert twin.export() == exported
    assert ("Au flanc" in json.dumps(exported), "Enquêter" in str(exported)) == (True, False)
    assert (twin.left, twin.character.campaign, twin.sheet.build.pv.dice[0].declared) == (
        veteran.left,
        None,
        True,
    )
    assert twin.character.state.tracks[0].by == twin.pk.hex
    entries = twin.character.entries.all()
    assert 100 + sum(entry.awarded - entry.pp for entry in entries) == twin.left
    page = words(twin.page())
    assert "Aucun meneur n’a approuvé" in page
    assert "D’après le fichier — Révision 2 approuvée" in page
    assert twin.skill("crime", 1).status_code == 200


def test_a_pdf_carries_what_it_prints_and_no_more(veteran, table, owner):
    pdf = veteran.pdf().content
    (carried,) = carried_files(pdf)
    assert not {"journal", "state"} & set(carried)
    assert "embuscade" not in json.dumps(carried)
    twin = import_file(client_of(owner), pdf)
    assert SheetView.of(twin.character).headline == SheetView.of(veteran.character).headline
    assert (twin.left, twin.character.portrait_digest) == (
        veteran.left,
        veteran.character.portrait_digest,
    )
    with_state = import_file(client_of(owner), veteran.pdf(state=1).content)
    assert "PV 8/15" in pdf_text(with_state.pdf(state=1).content)
    assert carried_files(table.get("printing:party").content) == []


def test_the_schema_accepts_our_files_and_refuses_a_wrong_one(veteran, client):
    validator = jsonschema.Draft202012Validator(client.get(reverse("transfers:schema")).json())
    for document in (
        veteran.export(),
        *(json.loads(p.read_bytes()) for p in make.FILES.glob("*.json")),
    ):
        validator.validate(document)
    assert not validator.is_valid({**document, "skills": {"Sports": -1}})


MARGOT = json.loads((make.FILES / "margot.json").read_bytes())


def zipped(**files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"{name}.json", content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b" ", "vide"),
        (json.dumps(MARGOT).encode()[:200], "s’arrête"),
        ({"name": "Drizzle", "class": "ranger"}, "pas un fichier de personnage"),
        ({**MARGOT, "version": 2}, "version 2"),
        ({"format": "6faces-kit", "version": 1}, "kit de monde"),
        (b"%PDF-1.7 et rien", "PDF est abîmé"),
        (b"[" * 100_000, "imbrique"),
        (b"[" + b"0," * 700_000 + b"0]", "bien plus de valeurs"),
        (zipped(margot=json.dumps(MARGOT), autre="{"), "autre.json"),
        (zipped(bomb=bytes(31 * 1024 * 1024)), "plus de 30 Mo"),
        (
            {**MARGOT, "state": {"effects": [{"id": "a", "kind": "other", "left": 1}]}},
            "state.effects[1].left",
        ),
    ],
    ids=range(11),
)
def test_u12_each_bad_file_has_its_message_and_creates_nothing(db, content, said):
    assert said in words(upload(Client(), reverse("transfers:import"), content))
    assert not any(model.objects.exists() for model in (Character, User, Upload))


def test_a_pdf_without_a_character_says_so(db, client):
    blank = client.get(reverse("printing:blank")).content
    assert "ne contient pas de personnage" in words(
        upload(client, reverse("transfers:import"), blank)
    )


def test_an_illegal_hand_typed_file_is_kept_as_a_flagged_draft(db):
    typed = {
        **MARGOT,
        "skills": {"SPORTS": 3, "medecine": 9, "Survi urbaine": 1},
        "pp_left": 99,
        "approved": True,
        "portrait": "bm9u",
    }
    content = json.dumps(typed, ensure_ascii=False).encode("utf-16")
    preview = words(upload(Client(), reverse("transfers:import"), content))
    assert "Vouliez-vous dire Survie urbaine" in preview
    assert not Character.objects.exists()
    tab = import_file(Client(), content)
    view = SheetView.of(tab.character)
    assert (view.finished, view.breaks_rules, tab.sheet.build.skill_level("medicine")) == (
        False,
        True,
        9,
    )


def test_what_a_file_says_a_gm_allowed_is_judged_anew_in_a_campaign(table):
    forged = {
        **MARGOT,
        "skills": {"Sports": 3, "Criminalité": 8},
        "creation_over": True,
        "allowed_by_gm": True,
        "waived": 50,
    }
    tab = import_file(client_of(table.member("malin")), forged)
    assert "un meneur devra l’accepter" in words(tab.page())
    table.post("bring", tab.pk, client=tab.client)
    assert not tab.sheet.career.accepted
    assert SheetView.of(tab.character).breaks_rules


def test_all_my_characters_go_out_and_in_as_one_zip(margot, make_account):
    create_character(margot.character.owner, margot.sheet)
    archive = margot.client.get(reverse("transfers:all")).getvalue()
    assert len(set(zipfile.ZipFile(io.BytesIO(archive)).namelist())) == 2
    other = make_account("autre")
    import_file(client_of(other), archive)
    assert other.characters.count() == 2
