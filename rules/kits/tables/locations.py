"""Tecumah Gulch's hit location."""

from fractions import Fraction
from typing import NamedTuple

from rules.dice.free_die import sums
from rules.kits.names import Names


class Zone(NamedTuple):
    names: Names
    # The effect of a wound of at most half the base PV, and of a worse one.
    light: Names
    grave: Names


_MORTAL = Names("Inconscient, hémorragie mortelle", "Unconscious, bleeding to death")
_DEATH = Names("Mort immédiate", "Instant death")

HEAD = Zone(
    Names("Tête", "Head"),
    Names(
        "−1D ; arme contondante : 10 % par point d’être assommé ; sinon aveuglé et étourdi",
        "−1D; blunt weapon: 10% a point to be knocked out; otherwise blinded and stunned",
    ),
    _DEATH,
)
ARM = Zone(
    Names("Bras", "Arm"),
    Names(
        "−1D ; lâche ce qu’il tient une fois sur six", "−1D; drops what it holds one time in six"
    ),
    Names("Bras hors d’usage", "The arm is useless"),
)
CHEST = Zone(Names("Thorax", "Chest"), Names("−1D", "−1D"), _MORTAL)
ABDOMEN = Zone(Names("Abdomen", "Abdomen"), Names("−1D ; nauséeux", "−1D; nauseous"), _MORTAL)
LEG = Zone(
    Names("Jambe", "Leg"),
    Names("−1D pour courir", "−1D to run"),
    Names("Immobilisé", "Immobilised"),
)
HEART = Zone(
    Names("Cœur", "Heart"),
    Names(
        "Lame : mort ; sinon −1D, étourdi, hémorragie",
        "Blade: death; otherwise −1D, stunned, bleeding",
    ),
    _DEATH,
)
ZONES = (HEAD, ARM, CHEST, ABDOMEN, LEG, HEART)

# By the sum of 3d6.
LOCATIONS: dict[int, tuple[Zone, Names]] = {
    3: (HEAD, Names("Cou", "Neck")),
    4: (HEAD, Names("Visage", "Face")),
    5: (HEAD, Names("Crâne", "Skull")),
    6: (ARM, Names("Main", "Hand")),
    7: (ARM, Names("Bras", "Upper arm")),
    8: (ARM, Names("Avant-bras", "Forearm")),
    9: (ARM, Names("Épaule", "Shoulder")),
    10: (CHEST, CHEST.names),
    11: (CHEST, CHEST.names),
    12: (ABDOMEN, Names("Ventre", "Belly")),
    13: (ABDOMEN, Names("Aine", "Groin")),
    14: (LEG, Names("Hanche, cuisse", "Hip, thigh")),
    15: (LEG, Names("Tibia", "Shin")),
    16: (LEG, Names("Genou", "Knee")),
    17: (LEG, Names("Pied", "Foot")),
    18: (HEART, HEART.names),
}


def location_chance(total: int) -> Fraction:
    return Fraction(sums(3)[total], 6**3)
