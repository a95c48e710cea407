"""First aid and full care."""

from math import ceil

from rules.character.reserves import POINTS_PER_LINE
from rules.kits.skills import MEDICINE
from rules.kits.tables.periods import HOUR, TURN
from rules.play import body, condition, tracks
from rules.play.actor import Actor
from rules.play.stage import Stage
from rules.play.state import Track, Wound
from rules.problems import Refusal

_ILLNESSES = frozenset({"illness", "infection"})


def first_aid_quality(patient: Actor) -> int:
    return ceil(patient.pv_lost / POINTS_PER_LINE)


def full_care_quality(patient: Actor) -> int:
    """An illness takes its VIR, if that is more than the PV lost."""
    virulences = (track.quality for track in patient.state.tracks if track.kind in _ILLNESSES)
    return max([patient.pv_lost, *virulences])


def needs_first_aid(patient: Actor) -> bool:
    fading = condition.is_dying(patient) or condition.has_fainted(patient)
    return fading or any(w.bleeding or not (w.aided or w.treated) for w in patient.state.wounds)


def begin(stage: Stage, healer: Actor, patient: Actor, surroundings: int, *, full: bool) -> None:
    track = Track(
        id=stage.new_id(),
        kind="full_care" if full else "first_aid",
        ability=MEDICINE,
        condition=surroundings,
        quality=full_care_quality(patient) if full else first_aid_quality(patient),
        period=HOUR if full else TURN,
    )
    if not track.quality:
        raise Refusal("unhurt")
    if patient.track(track.kind):
        raise Refusal("already_under_way")
    before = condition.statuses(patient)
    tracks.begin(stage, patient, healer, track)
    body.announce(stage, patient, before)


def give_first_aid(stage: Stage, patient: Actor) -> None:
    """It stops the bleeding, keeps infection away, wakes the fainted and holds a coma."""
    before = condition.statuses(patient)
    wounds = (wound.but(bleeding=False, aided=True) for wound in patient.state.wounds)
    patient.update(wounds=tuple(wounds), aided=True)
    patient.end_effects("knocked_out")
    stage.tell("aided", patient)
    body.announce(stage, patient, before)


def give_full_care(stage: Stage, patient: Actor) -> None:
    wounds = (wound.but(bleeding=False, treated=True) for wound in patient.state.wounds)
    patient.update(wounds=tuple(wounds), aided=True)
    patient.end_effects("knocked_out")
    stage.tell("treated", patient)
    for track in patient.state.tracks:
        if track.kind in _ILLNESSES:
            patient.drop_track(track)
            stage.tell("overcome", patient, secret=track.hidden, **tracks.figures(track))
        elif track.kind == "first_aid":
            patient.drop_track(track)


def mark_treated(stage: Stage, patient: Actor, wound: Wound) -> None:
    body.put_wound(patient, wound.but(bleeding=False, treated=True))
    if all(wound.treated for wound in patient.state.wounds):
        patient.update(aided=True)
    stage.tell("wound_treated", patient, count=wound.pv)
