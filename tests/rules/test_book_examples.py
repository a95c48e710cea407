"""The worked examples of both rulebooks."""

from collections import Counter
from fractions import Fraction

import pytest

from rules.character.dossier import Spell
from rules.character.prices import level_price
from rules.dice.cup import Cup
from rules.dice.free_die import FreeRoll
from rules.kits.tables import health, locations
from rules.kits.tables.periods import HOUR
from rules.play import afflictions, body, care, condition, damage, hazards, magic
from rules.play.pools import Attempt
from tests.support.stages import MAGICIAN, Rig, hero, written


@pytest.mark.parametrize(
    ("section", "prices"),
    [
        ("skills", [1, 3, 6, 10, 15, 21]),
        ("formations", [3, 9, 18, 30, 45, 63]),
        ("vocation", [6, 18, 36, 60, 90, 126]),
    ],
)
def test_the_price_tables(section, prices):
    assert [level_price(section, level) for level in range(1, 7)] == prices


def test_paikans_apple():
    paikan = hero("paikan", pf=10, magic=3, traits=(MAGICIAN,))
    apple = Spell(id="apple", effect=1, surroundings=1, target=3, action=6)
    assert (apple.condition, apple.quality) == (3, 9)
    stage = Rig(paikan)
    magic.begin(stage, paikan, apple, "magic")
    for faces in ("632", "612", "552", "412", "442"):
        stage.round(paikan, faces)
    assert paikan.pf == 10
    stage.round(paikan, "322")
    assert (paikan.pf, paikan.state.tracks) == (7, ())


def test_sybil_reads_a_mind():
    sybil, witness = hero("sybil", pf=9, esp=3, traits=(MAGICIAN,)), hero("witness", pf=5)
    reading = Spell(id="s", effect=3, surroundings=4, target=5, reach=3, duration=6, area=3)
    stage = Rig(sybil, witness)
    magic.begin(stage, sybil, reading, "esp", adjustment=-1)
    assert (sybil.track("spell").condition, sybil.track("spell").quality) == (4, 13)
    for faces in ["422"] * 12 + ["322", "456"]:
        stage.round(sybil, faces)
    assert stage.told("track_done")[0]["count"] == 14
    assert (stage.told("to_spare"), sybil.pf) == ([{"count": 2}], 5)
    magic.resist(stage, witness, stage.scene.last_spell.cost)
    assert witness.pf == 1


def test_zukurs_coat():
    zukur, rane = hero("zukur"), hero("rane", unarmed=2)
    stage = Rig(zukur, rane)
    hazards.ignite(stage.load("542"), zukur, size=3, condition=4, flammability=3)
    assert (written(stage.roll), stage.roll.successes) == ("3d6/4:3", 2)
    damage.apply_blow(stage, stage.scene.blows[0])
    hazards.douse(stage, rane, zukur, 3)
    stage.round(zukur, "32")
    assert written(stage.roll) == "2d6/3:2"
    stage.turns(1, "16")
    assert (stage.told("damage"), zukur.pv) == ([{"dom": 2, "prot": 1}], 13)
    stage.round(zukur, "42")
    stage.turns(1)
    assert (zukur.state.effects, zukur.pv) == ((), 13)


def test_the_viper():
    rane, paikan = hero("rane"), hero("paikan", medicine=3)
    stage, animal = Rig(rane, paikan), health.POISONS[-1]
    afflictions.contract(stage, rane, "poison", vir=3, period=animal.period, condition=4)
    afflictions.neutralise(stage.load("452"), paikan, rane, rane.track("poison"), 4, Attempt())
    assert (written(stage.roll), rane.track("poison").period) == ("3d6/4:3", HOUR)
    stage.lapse("hours", 1, "422")
    assert (written(stage.roll), rane.pv) == ("3d6/4:3", 13)
    stage.lapse("hours", 5, "452")
    assert (rane.pv, rane.track("poison")) == (13, None)


def test_zukurs_dive():
    zukur = hero("zukur", pv=18, sports=3)
    stage = Rig(zukur)
    afflictions.expose(stage, zukur, "asphyxia", 3, stage.test(zukur, "sports", "352").successes)
    stage.turns(5)
    stage.turns(1, "322")
    assert written(stage.roll) == "3d6/3:1"
    stage.turns(1, "322")
    assert written(stage.roll) == "3d6/3:2"
    assert (zukur.pv, condition.is_helpless(zukur)) == (17, True)
    stage.turns(2)
    assert zukur.pv == 15


def test_rane_is_saved_treated_and_healed():
    rane, paikan = hero("rane", pv=18), hero("paikan", medicine=2)
    stage = Rig(rane, paikan)
    body.hurt(stage, rane, 2)
    body.hurt(stage, rane, 7)
    assert [wound.bleeding for wound in rane.state.wounds] == [False, True]
    stage.turns(1)
    care.begin(stage, paikan, rane, 5, full=False)
    stage.round(rane, "52")
    assert written(stage.roll) == "2d6/5:2"
    stage.turns(1)
    stage.round(rane, "63")
    stage.turns(3)
    assert rane.pv_lost == 10

    care.begin(stage, paikan, rane, 3, full=True)
    full = rane.track("full_care")
    assert (full.period, full.ability, full.condition, full.quality) == (HOUR, "medicine", 3, 10)
    for _ in range(5):
        stage.round(rane, "34")

    missing = []
    for resting in [False] * 5 + [True] * 2:
        stage.lapse("days", resting=resting)
        missing.append(rane.pv_lost)
    assert missing == [9, 8, 7, 6, 5, 2, 0]
    assert [scar.pv for scar in rane.state.scars] == [7]


def test_a_trained_human_moves_six():
    assert set(condition.gaits(hero(sports=3)).values()) == {6}


def test_the_free_die_turns_eighteen_into_eleven():
    roll = FreeRoll(dice=4, nd=14).thrown(Cup(typed=(1, 6, 6, 5)))
    assert (roll.whole_sum, roll.total, roll.passed, roll.critical) == (18, 11, False, False)


def test_the_hit_locations():
    by_zone = Counter()
    for total, (zone, _part) in locations.LOCATIONS.items():
        by_zone[zone.names.fr] += locations.location_chance(total) * 216
    assert by_zone == {"Tête": 10, "Bras": 71, "Thorax": 54, "Abdomen": 46, "Jambe": 34, "Cœur": 1}
    printed = ["0.46", "1.39", "2.78", "4.63", "6.94", "9.72", "11.57", "12.5"]
    chances = [round(locations.location_chance(total) * 100, 2) for total in range(3, 19)]
    assert chances == [Fraction(percent) for percent in printed + printed[::-1]]
