from django.utils.translation import gettext as _

from rules.character.ruleset import Options
from sheets.reference import of_play
from sheets.reference.of_characters import character_panels
from sheets.reference.panels import Panel


def screen(options: Options | None = None) -> list[tuple[str, list[Panel]]]:
    """The panels by chapter. A campaign's screen leaves out the options that it does not use."""
    tecumah = [
        panel
        for option, panels in of_play.tecumah_panels().items()
        if options is None or getattr(options, option)
        for panel in panels
    ]
    chapters = [
        (_("Tests"), of_play.testing_panels()),
        (_("Fighting"), of_play.fight_panels(options or Options())),
        (_("Magic and E.S.P."), of_play.magic_panels()),
        (_("Health and hazards"), of_play.health_panels()),
        (_("Characters"), character_panels(options or Options())),
        (_("Options from Tecumah Gulch"), tecumah),
    ]
    return [(title, panels) for title, panels in chapters if panels]
