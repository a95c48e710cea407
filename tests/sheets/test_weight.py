"""What a request costs, in queries and bytes."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.character.copies import as_copy
from sheets.characters.services.collection import create_character
from tests.support.sheets import example
from tests.support.web import Tab, client_of


def queries(action):
    with CaptureQueriesContext(connection) as captured:
        assert action().status_code == 200
    return sum("SAVEPOINT" not in query["sql"] for query in captured)


def test_queries_do_not_grow_with_the_sheet_the_journal_or_the_list(tab, owner):
    def costs(level):
        actions = (lambda: tab.skill("crime", level), tab.page, lambda: tab.client.get("/"))
        return [queries(action) for action in actions]

    tab.page()
    before = costs(1)
    for number in range(30):
        tab.add("equipment", f"Clou {number}")
        create_character(owner)
    # An edit: session, user, lock, journal lookup, update, journal line.
    assert costs(2) == before == [6, 5, 4]


@pytest.mark.parametrize(
    "edit",
    [
        {"section": "skills", "line": "sports", "field": "level", "value": 6},
        {"section": "skills", "line": "magic", "field": "level", "value": 2},
        {"section": "formations", "line": "formations_1", "field": "level", "value": 3},
        {"section": "identity", "field": "history", "value": "é" * 50_000},
        {"section": "weapons", "line": "weapons_1", "field": "dom", "value": 4},
        {"section": "traits", "line": "traits_1", "field": "pp", "value": 4},
        {"op": "add", "section": "weapons", "preset": "axe"},
    ],
    ids=lambda edit: edit["section"],
)
def test_a_reply_stays_under_ten_kilobytes_before_compression(owner, edit):
    brannoc = Tab(client_of(owner), create_character(owner, as_copy(example("brannoc"))))
    brannoc.set("basics", "pr", 0)
    reply = brannoc.post(**{"op": "set", **edit}, version=1)
    assert reply.status_code == 200
    assert "Sheet-Stale" not in reply.headers
    assert len(reply.content) < 10_000
