"""The panels on tests, fights, magic and health."""

from itertools import groupby

from django.utils.translation import gettext as _

from rules.character.figures import BARE_PROT
from rules.character.ruleset import Options
from rules.kits.presets import PRESETS
from rules.kits.tables import fighting, health, locations, magic, testing
from rules.play.condition import BLED_A_TURN, BLEEDING_BLOW, UNCONSCIOUS_PV
from rules.play.passing import ACTIVE_DAY_PV
from sheets.reference.of_characters import optional
from sheets.reference.panels import (
    Panel,
    Rows,
    Ruling,
    graded,
    house,
    paired,
    read,
    side_by_side,
)
from sheets.wording.labels import say
from sheets.wording.numbers import format_percent
from sheets.wording.play import blast_fading, frequency


def _restrictions() -> Rows:
    by_dice = groupby(testing.RESTRICTIONS.values(), key=lambda grade: grade.value)
    return [
        [f"−{dice}D", ", ".join(say(grade.names) for grade in grades).capitalize()]
        for dice, grades in by_dice
    ]


def testing_panels() -> list[Panel]:
    return [
        Panel(
            _("Making a test"),
            [
                Ruling(
                    _(
                        "Xd6/C:Q: roll X dice. Each that shows C or more is a success, and Q "
                        "are needed."
                    )
                ),
                Ruling(
                    _("Roll a die for each level, or one for luck. Each skilled helper adds one.")
                ),
                read(
                    _("A Formation rerolls, once, the failed dice that show less than its level.")
                ),
                read(
                    _(
                        "It is a fumble if every die shows 1 after that. With no dice, the "
                        "test fails."
                    )
                ),
                Ruling(_("In an opposition, most successes wins; the GM settles a tie.")),
                house(_("A point of Destiny, declared before the roll, just meets the Quality.")),
            ],
        ),
        Panel(
            _("Other forms of test"),
            [
                Ruling(_("Several actions at once: split the dice among them.")),
                Ruling(
                    _(
                        "A competition: note the favourites’ successes, and roll for the "
                        "characters alone."
                    )
                ),
                Ruling(
                    _("A trait: test with its dice. On a failure, the character gives in to it.")
                ),
                Ruling(_("Renown is rolled like a skill, and opposed to corruption.")),
                house(_("Calm is not among the 36 skills: the GM says what to roll.")),
                house(_("Each success carried over is a die more on the next test.")),
            ],
        ),
        Panel(_("Conditions"), rows=graded(testing.CONDITIONS)),
        Panel(_("Qualities"), rows=graded(testing.QUALITIES)),
        Panel(
            _("Restrictions"),
            [Ruling(_("Only the worst applies."))],
            rows=_restrictions(),
        ),
        Panel(
            _("Long actions"),
            [Ruling(_("Successes add up from test to test. A fumble loses them all."))],
            rows=graded(testing.LONG_ACTIONS, "Q = {} × C"),
        ),
    ]


def fight_panels(options: Options) -> list[Panel]:
    worst = Ruling(_("Only the worst applies."))
    if options.damage == "roll":
        damage = _("Roll Dom + Power + speed in dice against PROT: each success takes 1 PV.")
    else:
        damage = _("Dom + Power + speed − PROT is the PV lost.")
    armour = [
        [say(piece.names), f"+{piece.values['prot']}", str(piece.values["malus"])]
        for piece in PRESETS["armour"].values()
    ]
    weapons = [
        [str(weapon.values["dom"]), say(weapon.names)] for weapon in PRESETS["weapons"].values()
    ]
    return [
        Panel(
            _("Turns taken"),
            [Ruling(_("A turn is ten seconds: declare, move, act, then take stock."))],
            rows=graded(fighting.TURNS_TAKEN),
        ),
        Panel(_("Conditions in melee"), [worst], rows=graded(fighting.MELEE_CONDITIONS)),
        Panel(
            _("Manoeuvres"),
            [read(_("Both sides roll, then share out their successes. Both attacks can land."))],
            rows=paired(dict(fighting.MANOEUVRES.values())),
        ),
        Panel(_("Fighting unarmed"), rows=paired(fighting.UNARMED)),
        Panel(_("Conditions at range"), [worst], rows=graded(fighting.RANGED_CONDITIONS)),
        Panel(_("Quality of a shot"), rows=graded(fighting.TARGET_SIZES)),
        Panel(
            _("Automatic fire"),
            [Ruling(_("Damage is worked out once, with +1 Dom for each extra bullet."))],
            rows=graded(fighting.FIRE_MODES, "−{}D"),
        ),
        Panel(
            _("Damage"),
            [optional(options, "damage", damage, "read")],
            ["Dom", _("Weapon")],
            weapons,
        ),
        Panel(
            _("Armour"),
            [
                Ruling(_("With no armour, PROT is %(prot)s.") % {"prot": BARE_PROT}),
                read(_("The penalty lowers Mvt out of combat.")),
                house(_("One piece in each place, and one shield.")),
            ],
            [_("Armour"), "PROT", _("Penalty")],
            armour,
        ),
        Panel(_("RES of materials"), rows=graded(fighting.MATERIALS)),
        Panel(_("Blows that reach an object’s RES"), rows=graded(fighting.OBJECT_DAMAGE)),
        Panel(
            _("Units in a battle"),
            [Ruling(_("Each unit fights like one person, on its leader’s Warfare."))],
            rows=paired(fighting.BATTLE_UNITS),
        ),
    ]


def magic_panels() -> list[Panel]:
    return [
        Panel(
            _("Condition of a spell"),
            [
                Ruling(_("Only the worst applies.")),
                Ruling(
                    _(
                        "A caster who fails a test of Calm loses concentration and the spell, "
                        "but no PF."
                    )
                ),
                Ruling(_("A success or a fumble costs that many PF, and so does resisting.")),
            ],
            ["C", _("Effect"), _("Surroundings"), _("Target")],
            side_by_side((magic.EFFECT, magic.SURROUNDINGS, magic.TARGET)),
        ),
        Panel(
            _("Quality of a spell"),
            [
                Ruling(_("Add up the four. Casting is a long action, tested each turn.")),
                Ruling(
                    _(
                        "At 0 PF: a coma of LdF hours, and LdF PV lost. A full night brings "
                        "back LdF PF."
                    )
                ),
            ],
            ["Q", _("Range"), _("Duration"), _("Area"), _("Action")],
            side_by_side((magic.RANGE, magic.DURATION, magic.AREA, magic.ACTION)),
        ),
    ]


def _afflictions(afflictions: tuple[health.Affliction, ...]) -> Rows:
    return [
        [say(a.names), f"{a.lowest_vir}–{a.highest_vir}", frequency(a.period)] for a in afflictions
    ]


def health_panels() -> list[Panel]:
    head = [_("Kind"), "VIR", _("Frequency")]
    return [
        Panel(
            _("Wounds, bleeding and healing"),
            [
                Ruling(
                    _(
                        "A blow of %(blow)s PV or more bleeds %(bled)s PV a turn until first "
                        "aid, and leaves a scar."
                    )
                    % {"blow": BLEEDING_BLOW, "bled": BLED_A_TURN}
                ),
                Ruling(
                    _("At %(pv)s PV one is unconscious. At 0, a coma of LdV turns ends in death.")
                    % {"pv": UNCONSCIOUS_PV}
                ),
                Ruling(_("A fall costs LdV PV a metre; each success in Sports takes a metre off.")),
                Ruling(
                    _(
                        "An untreated wound: each day, test LdV with a Quality of the days "
                        "gone, or be infected."
                    )
                ),
                Ruling(
                    _("Once treated, one regains %(pv)s PV a day, or LdV PV a day of full rest.")
                    % {"pv": ACTIVE_DAY_PV}
                ),
            ],
        ),
        Panel(
            _("Conditions of care"),
            [
                read(
                    _(
                        "First aid: Medicine each turn, for one success for every 6 PV lost "
                        "or part of it."
                    )
                ),
                Ruling(_("Full care: Medicine each hour, for one success for every PV lost.")),
            ],
            rows=graded(health.CARE_CONDITIONS),
        ),
        Panel(
            _("Poisons"),
            [
                read(
                    _(
                        "Test LdV each period until VIR successes; each period costs those "
                        "still missing, in PV."
                    )
                )
            ],
            head,
            _afflictions(health.POISONS),
        ),
        Panel(
            _("Illnesses"),
            [Ruling(_("As for poison. The sick are contagious, and do not heal."))],
            head,
            _afflictions(health.ILLNESSES),
        ),
        Panel(
            _("Dom of explosives"),
            [Ruling(blast_fading())],
            rows=graded(health.EXPLOSIVES),
        ),
        Panel(
            _("Size of a fire"),
            [
                Ruling(
                    _(
                        "Roll that many dice, with flammability for Quality. What catches "
                        "takes as many PV a turn."
                    )
                )
            ],
            rows=graded(health.FIRE_SIZES),
        ),
        Panel(_("Flammability"), rows=graded(health.FLAMMABILITY)),
        Panel(
            _("Extremes"),
            [
                Ruling(
                    _(
                        "After LdV periods, test LdV each period, for one success more each "
                        "time. Failure: −1 PV, and unconscious."
                    )
                )
            ],
            rows=[
                [say(extreme.names), frequency(extreme.value) + " × LdV" * (key == "hunger")]
                for key, extreme in health.EXTREMES.items()
            ],
        ),
        Panel(
            _("Drink"),
            [
                Ruling(
                    _(
                        "At each glass, test LdV with this Condition, for as many successes "
                        "as glasses."
                    )
                )
            ],
            rows=graded(health.DRINKS),
        ),
    ]


def tecumah_panels() -> dict[str, list[Panel]]:
    """By the campaign option that turns them on."""
    places = [
        [str(total), say(zone.names), say(part), format_percent(locations.location_chance(total))]
        for total, (zone, part) in locations.LOCATIONS.items()
    ]
    effects = [[say(zone.names), say(zone.light), say(zone.grave)] for zone in locations.ZONES]
    return {
        "free_die": [
            Panel(
                _("The Free Die"),
                [
                    Ruling(
                        _(
                            "Add the dice up against a ND. One of them is the free die: on a "
                            "6, add it and roll it again."
                        )
                    ),
                    Ruling(
                        _(
                            "On a first 1, a sum that misses is a critical failure. Otherwise "
                            "drop it and the highest other die."
                        )
                    ),
                    house(_("A sum equal to the ND succeeds.")),
                ],
            )
        ],
        "initiative": [
            Panel(
                _("Fixed or rolled initiative"),
                [
                    Ruling(
                        _(
                            "Unless surprised, keep your fixed initiative, or roll and accept "
                            "the result."
                        )
                    )
                ],
            )
        ],
        "hit_location": [
            Panel(_("Hit location"), [], ["3d6", _("Zone"), _("Part"), _("Odds")], places),
            Panel(
                _("Effects by zone"),
                [
                    read(_("A wound is light if it takes at most half the base PV.")),
                    Ruling(
                        _("Nausea, blindness and stunning last a round for each point of damage.")
                    ),
                ],
                [_("Zone"), _("Light wound"), _("Grave wound")],
                effects,
            ),
        ],
    }
