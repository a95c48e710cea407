"""U2 in a campaign: whatever happens, in whatever order, the journal accounts for every PP."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Sum
from django.http import Http404
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from rules.character import grants
from rules.character.career import Award
from rules.character.edits import RemoveLine
from rules.character.prices import balance, level_of
from rules.problems import Refusal
from sheets.campaigns.review import Review
from sheets.campaigns.services import approval, decisions, roster, scenarios
from sheets.characters.chance import new_id
from sheets.characters.services import career, editing, journal
from tests.support.campaigns import Table
from tests.support.sheets import add, put, skill

SKILLS = st.sampled_from(["sports", "medicine", "crime"])
SEEN = set()


class Books(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.transaction = transaction.atomic()
        self.transaction.__enter__()
        self.table = Table()
        self.tab = self.table.approved()
        self.gm, self.player, self.pk = self.table.gm_user, self.tab.character.owner, self.tab.pk
        self.frozen = {}

    def teardown(self):
        SEEN.update(self.tab.character.entries.values_list("kind", flat=True))
        transaction.set_rollback(True)
        self.transaction.__exit__(None, None, None)

    def attempt(self, service, *arguments, **options):
        with suppress(Refusal, Http404):
            service(*arguments, **options)

    def edit(self, edit):
        before, left = self.tab.sheet, self.tab.left
        self.attempt(editing.edit_character, self.player, self.pk, edit)
        assert self.tab.left >= min(left, 0) or isinstance(edit, RemoveLine)
        assert self.tab.sheet.career.sealed == before.career.sealed

    @rule(name=SKILLS, by=st.sampled_from([1, 1, 1, 2, -1]))
    def step_a_skill(self, name, by):
        self.edit(skill(name, self.tab.sheet.build.skill_level(name) + by))

    @rule(
        edit=st.sampled_from(
            [
                put("pv", "bought", 4),
                put("pv", "bought", 2),
                add("traits", "V", kind="handicap", pp=4),
                RemoveLine("traits", "x"),
            ]
        )
    )
    def buy_or_sell(self, edit):
        self.edit(edit)

    @rule()
    def undo(self):
        if target := journal.next_to_undo(self.tab.character, self.player):
            self.attempt(editing.undo_entry, self.player, self.pk, target.pk)

    @rule(approved=st.sampled_from([True, True, False, None]))
    def submit_and_answer(self, approved):
        self.attempt(approval.submit, self.player, self.pk, "")
        if approved is not None:
            number = self.tab.character.revisions.first().number
            self.attempt(
                approval.answer, self.gm, self.pk, number, approved=approved, text="x", comments=[]
            )

    @rule(pp=st.integers(0, 12))
    def close_a_scenario(self, pp):
        number = scenarios.next_number(self.table.campaign)
        self.attempt(
            scenarios.close_scenario,
            self.gm,
            self.table.pk,
            number,
            "S",
            {self.pk: {"pp": pp}},
            confirmed=True,
        )

    @rule(pp=st.integers(-6, 6))
    def grant(self, pp):
        self.attempt(
            decisions.grant_award, self.gm, self.pk, Award(id=new_id(), pp=pp), confirmed=True
        )

    @rule(name=SKILLS, level=st.integers(0, 7), free=st.booleans())
    def overrule(self, name, level, free):
        def decision(sheet, ruleset):
            return grants.override(sheet, ("skills", name, "level"), level, ruleset, free=free)

        self.attempt(decisions.overrule, self.gm, self.pk, decision, "x", confirmed=True)

    @rule(what=st.sampled_from(["award", "scenario", "approval"]))
    def take_back(self, what):
        awards, undoable = (
            self.tab.sheet.career.awards,
            approval.undoable_approval(self.tab.character),
        )
        if what == "award" and awards:
            self.attempt(decisions.undo_award, self.gm, self.pk, awards[0].id, "x", confirmed=True)
        elif what == "scenario":
            self.attempt(scenarios.undo_scenario, self.gm, self.table.pk, 1, "x", confirmed=True)
        elif undoable:
            self.attempt(approval.undo_approval, self.gm, self.pk, undoable.number, "x")

    @rule(pp=st.integers(0, 5))
    def step_out_and_back(self, pp):
        roster.take_out(self.player, self.pk)
        self.attempt(career.claim_award, self.player, self.pk, Award(id=new_id(), pp=pp))
        roster.bring(self.player, self.table.pk, self.pk)

    @invariant()
    def the_books_balance(self):
        character = self.tab.character
        left = balance(character.sheet, character.ruleset).left
        totals = journal.career_entries(character).aggregate(paid=Sum("pp"), won=Sum("awarded"))
        assert left == 100 + totals["won"] - totals["paid"]
        assert sum(pp for _, pp in Review(character).account) == left

    @invariant()
    def no_line_gains_two_levels_from_one_scenario(self):
        sheet = self.tab.sheet
        steps = [(step.scenario, step.section, step.line) for step in sheet.career.raises]
        assert len(steps) == len(set(steps))
        assert all(s.level <= level_of(sheet.build, s.section, s.line) for s in sheet.career.raises)

    @invariant()
    def revisions_never_change(self):
        for revision in self.tab.character.revisions.all():
            assert self.frozen.setdefault(revision.number, revision.sheet) == revision.sheet


def test_the_books_stay_balanced(db):
    run_state_machine_as_test(Books, settings=settings(max_examples=12, stateful_step_count=25))
    # Refusals are expected, so make sure that not everything was one.
    reached = SEEN & {
        "undo",
        "award",
        "award_undone",
        "grant",
        "approval_undone",
        "returned",
        "left",
    }
    assert len(reached) >= 4
