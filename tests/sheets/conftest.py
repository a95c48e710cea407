import pytest

from rules.character.build import Trait
from rules.character.copies import as_copy
from sheets.characters.services.collection import create_character
from tests.support.campaigns import Table
from tests.support.play import Seat, gm_of, seat
from tests.support.sheets import example
from tests.support.stages import MAGICIAN
from tests.support.web import PASSWORD, Tab, client_of, picture

CURSE = Trait(id="curse", name="Lycanthropie", dice=1, skills=("crime",))


@pytest.fixture
def tab(owner):
    """An empty draft."""
    return Tab(client_of(owner), create_character(owner))


@pytest.fixture
def margot(owner):
    """A legal draft with 3 PP left."""
    return Tab(client_of(owner), create_character(owner, as_copy(example("margot"))))


@pytest.fixture
def table(db):
    return Table()


@pytest.fixture
def gm(table):
    return gm_of(table)


@pytest.fixture
def rane(table):
    return seat(table, "Rane", pf=6, destin=1, crime=2, traits=(CURSE, MAGICIAN))


@pytest.fixture
def zukur(table):
    return seat(table, "Zukur", crime=3)


@pytest.fixture
def veteran(table):
    tab = table.approved(password=PASSWORD)
    tab.upload(picture())
    table.close(tab)
    tab.skill("medicine", 4)
    tab.add("traits", "Vertige", kind="handicap")
    table.approve(tab)
    player = Seat(tab.client, table.pk, tab.character)
    player.use("wound", pv=7, title="Au flanc")
    player.use("long", title="Tailler un arc")
    gm_of(table).use("long", who=player.id, title="Enquêter", quality=37, hidden=True)
    return tab
