"""Sharing successes among the six manoeuvres, and what then comes of an attack."""

from collections.abc import Iterator, Mapping, Sequence

from rules.kits.skills import UNARMED
from rules.kits.tables.periods import TURN
from rules.play import body, contests, damage, hazards, lines
from rules.play.actor import Actor
from rules.play.damage import Hit
from rules.play.scene import Blow, Contest, Share, Side
from rules.play.stage import Stage
from rules.problems import Refusal

DEFENSIVE_MOVES = frozenset({"dodge", "parry"})
GRAPPLES = frozenset({"hold", "strangle"})
# The book does not say which successes a Protection cancels: the most harmful go first.
_CANCELLED_FIRST = ("power", "precision", "panache", "haste", "preparation")
# A burning projectile is a torch that lands on clothes.
_PROJECTILE_FIRE = {"size": 3, "condition": 3, "flammability": 3}


def foes_of(contest: Contest, side: Side) -> tuple[Side, ...]:
    """The first side faces all the others, and they face it alone."""
    return contest.sides[1:] if side.id == contest.sides[0].id else contest.sides[:1]


def usual_manoeuvre(side: Side) -> str:
    """Where the successes go that were put nowhere else."""
    if side.move in DEFENSIVE_MOVES:
        return "protection"
    return "panache" if side.move in GRAPPLES else "power"


def suggested_shares(contest: Contest, side: Side) -> tuple[Share, ...]:
    """Until a fighter chooses: whoever is outdone, or only defends, parries what they can."""
    if side.shares:
        return side.shares
    left, foes = side.successes or 0, foes_of(contest, side)
    threats = [_threat(contest, side, foe) for foe in foes]
    wary = left < sum(threats) or side.move in DEFENSIVE_MOVES
    shares = []
    for foe, threat in zip(foes, threats, strict=True):
        shares.append(Share(id=foe.id, protection=min(left, threat) if wary else 0))
        left -= shares[-1].protection
    return tuple(shares)


def _threat(contest: Contest, side: Side, foe: Side) -> int:
    """The first side chooses first, and the others answer what it aims at them."""
    if foe.move in DEFENSIVE_MOVES:
        return 0
    if side.id == contest.sides[0].id:
        return foe.successes or 0
    shares = suggested_shares(contest, foe)
    rest = max((foe.successes or 0) - sum(each.total for each in shares), 0)
    return lines.require(shares, side.id).attacking + rest * (shares[0].id == side.id)


def share(stage: Stage, contest: Contest, side: Side, shares: Sequence[Share]) -> Contest:
    if not contest.rolled:
        raise Refusal("not_rolled_yet")
    rest = (side.successes or 0) - sum(each.total for each in shares)
    if rest < 0:
        raise Refusal("too_many_shared", who=side.name, count=side.successes or 0)
    if side.move in DEFENSIVE_MOVES and any(each.attacking for each in shares):
        raise Refusal("only_defending")
    first, usual = shares[0], usual_manoeuvre(side)
    shares = (first.but(**{usual: getattr(first, usual) + rest}), *shares[1:])
    contest = contest.but(sides=lines.put(contest.sides, side.but(shares=shares)))
    contests.put(stage, contest)
    for each in shares:
        if each.total:
            foe = lines.require(contest.sides, each.id)
            counts = each.model_dump(exclude={"id", "name"})
            stage.tell("shares", stage.actor(side.id), names=foe.name, **counts)
    return contest


def resolve(stage: Stage, contest: Contest, chosen: Mapping[str, Sequence[Share]]) -> None:
    for side in contest.sides:
        contest = share(
            stage, contest, side, chosen.get(side.id) or suggested_shares(contest, side)
        )
    contests.close(stage, contest)
    damage.strike(stage, [hit for side in contest.sides for hit in _attacks(stage, contest, side)])
    if contest.sides[0].burning:
        hazards.ignite(stage, stage.actor(contest.sides[1].id), **_PROJECTILE_FIRE)


def surviving(attack: Share, protection: int) -> Share:
    for manoeuvre in _CANCELLED_FIRST:
        cancelled = min(getattr(attack, manoeuvre), protection)
        attack = attack.but(**{manoeuvre: getattr(attack, manoeuvre) - cancelled})
        protection -= cancelled
    return attack


def _attacks(stage: Stage, contest: Contest, side: Side) -> Iterator[Hit]:
    attacker, kept = stage.actor(side.id), []
    # A shot has hit already, with or without successes to spare.
    sure = contest.kind == "shot" and side is contest.sides[0]
    for attack in side.shares:
        foe = lines.require(contest.sides, attack.id)
        target, guard = stage.actor(foe.id), lines.find(foe.shares, side.id)
        left = surviving(attack, guard.protection if guard else 0)
        kept.append(left)
        if left.attacking or sure:
            yield from _land(stage, attacker, target, side, left)
        elif attack.attacking:
            stage.tell("parried", attacker, names=target.name)
    if dice := sum(each.preparation for each in kept):
        body.afflict(stage, attacker, "prepared", value=dice, left=2 * TURN)
    if dice := sum(each.haste for each in kept):
        body.afflict(stage, attacker, "haste", value=dice, left=TURN)


def _land(stage: Stage, attacker: Actor, target: Actor, side: Side, left: Share) -> Iterator[Hit]:
    if side.move in GRAPPLES:
        _grapple(stage, target, side, left.panache)
        return
    if left.panache:
        stage.tell("panache", attacker, count=left.panache)
    if side.move == "throw" and left.attacking >= target.ldv:
        stage.tell("throws", attacker, names=target.name)
        blow = Blow(id=stage.new_id(), name=attacker.name, target=target.id, cause="fall")
        damage.propose(stage, blow.but(pv=target.ldv))
    elif side.move == "throw":
        stage.tell("cannot_throw", attacker, names=target.name)
    else:
        stage.tell("hits", attacker, names=target.name)
        name = attacker.name if stage.is_known(attacker) else ""
        yield Hit(target, side.dom + left.power, left.precision, name=name, edge=side.edge)


def _grapple(stage: Stage, target: Actor, side: Side, panache: int) -> None:
    """Unlike a throw, a hold builds up over several exchanges."""
    grip = target.effect("gripped")
    total = panache + (grip.value if grip else 0)
    if total < max(target.level(UNARMED), 1):
        body.afflict(stage, target, "gripped", value=total)
        return
    target.end_effects("gripped")
    if side.move == "hold":
        body.afflict(stage, target, "held")
    elif not target.effect("strangled"):
        body.afflict(stage, target, "strangled")
