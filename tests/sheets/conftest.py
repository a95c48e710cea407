import pytest

from rules.character.copies import as_copy
from sheets.characters.services.collection import create_character
from tests.support.campaigns import Table
from tests.support.sheets import example
from tests.support.web import Tab, client_of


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
