"""Time passes: by the turn in a fight, by hours, nights and days between."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.kits.tables.periods import DAY, HOUR, NIGHT, TURN
from rules.play import afflictions, body, condition, hazards, lines, tracks
from rules.play.actor import Actor
from rules.play.stage import Stage
from rules.play.state import FLEETING, SUFFERED, Effect
from rules.problems import Conflict

Unit = Literal["hours", "nights", "days"]
SECONDS: dict[Unit, int] = {"hours": HOUR, "nights": NIGHT, "days": DAY}
MOST_AT_ONCE = 90
ACTIVE_DAY_PV = 1
_HOURS_A_DAY = DAY // HOUR


@dataclass(frozen=True)
class Lapse:
    unit: Unit
    count: int = 1
    resting: bool = False
    # From plants, magic or a place: for each day, and for each night.
    extra_pv: int = 0
    extra_pf: int = 0
    # Of the test against infection.
    condition: int = 3


def _advance_clock(stage: Stage, seen: int) -> None:
    if seen != stage.scene.clock:
        raise Conflict("time_has_moved")
    stage.update(clock=seen + 1)


def end_turn(stage: Stage, seen: int) -> None:
    """`seen` is the clock that the GM was looking at, so that two taps pass one turn."""
    _advance_clock(stage, seen)
    if turn := stage.scene.turn:
        stage.tell("turn", count=turn + 1)
        stage.update(turn=turn + 1, seats=tuple(s.but(acted=False) for s in stage.scene.seats))
    else:
        stage.tell("time_passes", seconds=TURN)
    _elapse(stage, stage.present, TURN)
    _set_off_grenades(stage)


def _set_off_grenades(stage: Stage) -> None:
    for charge in stage.scene.grenades:
        hazards.explode(stage, charge)
    stage.update(grenades=())


def pass_time(stage: Stage, actors: Sequence[Actor], lapse: Lapse, seen: int) -> None:
    _advance_clock(stage, seen)
    before = [(actor.pv, actor.pf, condition.statuses(actor)) for actor in actors]
    _set_off_grenades(stage)
    for _ in range(lapse.count):
        _pass_hours(stage, actors, SECONDS[lapse.unit] // HOUR, lapse)
        for actor in actors if lapse.unit != "hours" else ():
            if not condition.awaits_death(actor):
                body.restore_flux(actor, actor.ldf + lapse.extra_pf)
    steps, stage.facts = [fact.but(detail=True) for fact in stage.facts], []
    stage.tell("lapse", unit=lapse.unit, count=lapse.count, resting=lapse.resting)
    for actor, (pv, pf, statuses) in zip(actors, before, strict=True):
        for reserve, was, now in (("PV", pv, actor.pv), ("PF", pf, actor.pf)):
            if was != now:
                stage.tell("lapse_summary", actor, reserve=reserve, before=was, count=now)
        body.announce(stage, actor, statuses)
        if actor.pv_lost and (reason := hindrance(actor)):
            covert = any(map(tracks.is_covert, actor.state.tracks))
            stage.tell("not_healing", actor, secret=covert, hindrance=reason)
    stage.facts += steps


def is_in_danger(actor: Actor) -> bool:
    """Whether something will go on taking PV as time passes."""
    fading = condition.is_losing_blood(actor) or condition.is_dying(actor)
    harmed = actor.effect("burning", "smouldering", "strangled")
    return bool(fading or harmed or any(track.kind in SUFFERED for track in actor.state.tracks))


def hindrance(actor: Actor) -> str | None:
    """What keeps PV from coming back."""
    if condition.is_dying(actor):
        return "dying"
    if suffered := actor.track("poison", "illness", "infection"):
        return suffered.kind
    if any(track.failed for track in actor.state.tracks):
        return "exposure"
    return None if all(wound.treated for wound in actor.state.wounds) else "untreated"


def _pass_hours(stage: Stage, actors: Sequence[Actor], hours: int, lapse: Lapse) -> None:
    while hours:
        step = min([hours, *(_HOURS_A_DAY - actor.state.hours for actor in actors)])
        hours -= step
        _elapse(stage, actors, step * HOUR)
        for actor in actors:
            # Sleeping through a night does not spoil a day of rest.
            active = actor.state.was_active or not (lapse.resting or lapse.unit == "nights")
            actor.update(hours=actor.state.hours + step, was_active=active)
            if actor.state.hours == _HOURS_A_DAY:
                _end_day(stage, actor, lapse)


def _end_day(stage: Stage, actor: Actor, lapse: Lapse) -> None:
    pv = (ACTIVE_DAY_PV if actor.state.was_active else actor.ldv) + lapse.extra_pv
    actor.update(hours=0, was_active=False)
    if actor.pv_lost and not hindrance(actor):
        stage.tally("healed", actor, body.mend(actor, pv))
    if not _is_frozen(actor):
        afflictions.neglect(stage, actor, lapse.condition)


def _is_frozen(actor: Actor) -> bool:
    """Nothing more happens to whoever awaits the GM's word, is out of the fight, or has no PV."""
    out = condition.is_down(actor) and not actor.has_sheet
    return out or condition.awaits_death(actor) or not actor.figures.pv.total


def _elapse(stage: Stage, actors: Sequence[Actor], seconds: int) -> None:
    """From one deadline to the next, so that cutting the time in two changes nothing."""
    while seconds:
        living = [actor for actor in actors if not _is_frozen(actor)]
        step = min([seconds, *(due for actor in living for due in _deadlines(actor))])
        seconds -= step
        for actor in living:
            _tick(stage, actor, step)


def _deadlines(actor: Actor) -> Iterator[int]:
    fading = condition.is_losing_blood(actor) or condition.coma_turns_left(actor)
    if fading or actor.effect("burning", "smouldering", "strangled"):
        yield TURN
    yield from (effect.left for effect in actor.state.effects if effect.left)
    suffered = (track for track in actor.state.tracks if track.kind in SUFFERED)
    yield from (max(track.period - track.waited, TURN) for track in suffered)


def _tick(stage: Stage, actor: Actor, seconds: int) -> None:
    if condition.coma_turns_left(actor):
        before = condition.statuses(actor)
        actor.update(coma_turns=actor.state.coma_turns + 1)
        body.announce(stage, actor, before)
    elif condition.is_losing_blood(actor):
        body.bleed(stage, actor)
    for effect in actor.state.effects:
        _tick_effect(stage, actor, effect, seconds)
    for track in actor.state.tracks:
        if track.kind in SUFFERED and track.waited + seconds >= track.period:
            afflictions.suffer(stage, actor, track.but(waited=0))
        elif track.kind in SUFFERED:
            actor.put_track(track.but(waited=track.waited + seconds))
    if condition.is_helpless(actor) and (spell := actor.track("spell")):
        actor.drop_track(spell)
        stage.tell("spell_interrupted", actor)


def _tick_effect(stage: Stage, actor: Actor, effect: Effect, seconds: int) -> None:
    if effect.kind in {"burning", "smouldering"}:
        hazards.burn(stage, actor, effect)
    elif effect.kind == "strangled":
        _strangle(stage, actor, effect)
    if effect.left is None:
        return
    if effect.left > seconds:
        actor.put_effect(effect.but(left=effect.left - seconds))
    elif effect.kind in FLEETING or effect.kind == "delayed_spell":
        actor.update(effects=lines.drop(actor.state.effects, effect.id))
        if effect.kind == "delayed_spell":
            stage.tell("spell_goes_off", actor, title=effect.name)
    else:
        body.end_effect(stage, actor, effect)


def _strangle(stage: Stage, actor: Actor, effect: Effect) -> None:
    turns = effect.value + 1
    actor.put_effect(effect.but(value=turns))
    if turns == actor.ldv:
        body.afflict(stage, actor, "knocked_out")
    elif turns > actor.ldv:
        body.hurt(stage, actor, stage.add_up(stage.fact("choking", actor), 1), "strangling")
