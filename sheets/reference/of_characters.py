"""The panels on creation and progression, under a campaign's options."""

from django.utils.translation import gettext as _

from rules.character.build import HUMAN_MOVEMENT
from rules.character.checks import MINIMUM_PV
from rules.character.figures import MASTERY_RENOM, meal
from rules.character.prices import UNIT_PRICES, level_price
from rules.character.ruleset import BUDGETS, MASTER_LEVEL, Options
from rules.kits.presets import CHANNEL_PRICE
from sheets.reference.panels import Panel, Ruling, house, read
from sheets.wording import labels

_LEVELS = range(1, MASTER_LEVEL + 1)
_PRICED = ("skills", "formations", "vocation")


def optional(options: Options, name: str, text: str, usual_basis: str) -> Ruling:
    changed = getattr(options, name) != getattr(Options(), name)
    return Ruling(text, "campaign" if changed else usual_basis)


def character_panels(options: Options) -> list[Panel]:
    return [_prices(), _creation(options), _indices(), _progression(options)]


def _prices() -> Panel:
    return Panel(
        _("Levels and their total price"),
        [
            Ruling(_("An influence costs the same as a skill.")),
            Ruling(_("A PV costs %(pv)s PP, a PF %(pf)s and a PR %(pr)s.") % UNIT_PRICES),
            house(_("Magician and Medium cost %(price)s PP.") % {"price": CHANNEL_PRICE}),
        ],
        [_("Level"), *(str(labels.SECTIONS[section]) for section in _PRICED)],
        [
            [
                f"{level} · {labels.level_title(level)}",
                *(str(level_price(s, level)) for s in _PRICED),
            ]
            for level in _LEVELS
        ],
    )


def _creation(options: Options) -> Panel:
    values = dict(options)
    rulings = [
        optional(
            options, "level_cap", _("Nothing starts above level %(level_cap)s.") % values, "read"
        ),
        optional(
            options,
            "handicap_percent",
            _("Handicaps give back at most %(handicap_percent)s%% of the budget.") % values,
            "house",
        ),
        optional(
            options, "starting_renom", _("Renown starts at %(starting_renom)s.") % values, "book"
        ),
        optional(
            options,
            "starting_destin",
            _("Destiny starts at %(starting_destin)s.") % values,
            "house",
        ),
        Ruling(_("Life points: one die for each level of Sports.")),
        Ruling(_("Flux points: one die for each level of Magic or E.S.P., the better of the two.")),
        house(_("A character needs at least %(minimum)s PV.") % {"minimum": MINIMUM_PV}),
    ]
    if options.budget not in BUDGETS.values():
        rulings.insert(0, Ruling(_("The budget is %(budget)s PP.") % values, "campaign"))
    modes = [[str(pp), str(labels.CHOICES["mode"][mode])] for mode, pp in BUDGETS.items()]
    return Panel(_("Creation"), rulings, ["PP", _("Game mode")], modes)


def _indices() -> Panel:
    return Panel(
        _("Meals and movement"),
        [
            read(_("A line of life or of flux is six base points, or what is left of them.")),
            Ruling(
                _("Mvt is race + Sports + Athletics − the armour’s penalty, and may be 0 or less.")
            ),
            house(_("A human’s race counts for %(movement)s.") % {"movement": HUMAN_MOVEMENT}),
            Ruling(
                _("It is in metres a turn to fight, swim or climb, km/h to walk and m/s to sprint.")
            ),
        ],
        ["LdV", _("Meal")],
        [[f"{lines}–{lines + 1}", str(labels.MEALS[meal(lines)])] for lines in _LEVELS[::2]],
    )


def _progression(options: Options) -> Panel:
    if options.one_level_in_total:
        pace = _("After each scenario, a character gains one level in all.")
    else:
        pace = _("After each scenario, each line may gain one level.")
    if options.die_per_new_level:
        dice = _("A new level of Sports, Magic or E.S.P. brings a new die.")
    else:
        dice = _("Later PV and PF are bought, not rolled.")
    return Panel(
        _("Progression"),
        [
            optional(options, "one_level_in_total", pace, "read"),
            optional(options, "die_per_new_level", dice, "read"),
            house(_("A level not taken is lost at the next scenario; PP are kept.")),
            Ruling(_("Level 6 in a skill takes a master.")),
            house(_("Becoming a Master brings %(renom)s Renown.") % {"renom": MASTERY_RENOM}),
            Ruling(
                _(
                    "Teaching: each month, the teacher tests Humanities; the Quality is the "
                    "level aimed at."
                )
            ),
            read(_("A level won by teaching costs no PP.")),
            Ruling(
                _("Payday: test the Vocation, and save a sixth of the salary for each success.")
            ),
        ],
    )
