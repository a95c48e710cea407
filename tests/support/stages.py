"""Short ways to set a stage."""

from itertools import count
from random import Random

from rules.character.build import Build, Formation, LevelledLine, Reserve, Trait, Vocation
from rules.character.career import Award, Career
from rules.character.dossier import Armour, Dossier, Purse, Weapon
from rules.character.ruleset import Options
from rules.character.sheet import Sheet
from rules.dice.cup import Cup
from rules.play import passing, rounds, testing
from rules.play.actor import Actor
from rules.play.pools import Attempt
from rules.play.scene import Request, Scene
from rules.play.stage import Stage

SWORD = Weapon(id="sword", name="Épée", skill="medium_weapons", dom=3)
RIFLE = Weapon(id="rifle", name="Fusil", skill="firearms", dom=9, rate=3, ammunition=10, res=3)
MAGICIAN = Trait(id="magician", name="Magicien", pp=6)


def sheet_of(name, pv=15, pf=0, prot=1, destin=0, renom=0, traits=(), formation=None, **skills):
    formations = ()
    if formation:
        level, *covered = formation
        formations = (Formation(id="training", name="Escrime", level=level, skills=covered),)
    build = Build(
        vocation=Vocation(name="Guide", level=2),
        skills=tuple(LevelledLine(id=skill, level=skills[skill]) for skill in sorted(skills)),
        formations=formations,
        traits=traits,
        pv=Reserve(bought=pv),
        pf=Reserve(bought=pf),
    )
    dossier = Dossier(
        identity={"name": name},
        purse=Purse(money="10", salary="100"),
        weapons=(SWORD, RIFLE),
        armour=(Armour(id="mail", name="Cotte", prot=prot - 1),),
    )
    awards = (Award(id="start", destin=destin, renom=renom),)
    return Sheet(build=build, dossier=dossier, career=Career(awards=awards))


def hero(name="rane", **figures):
    return Actor(name, name.capitalize(), "player", sheet_of(name.capitalize(), **figures))


class Rig(Stage):
    """Its dice are those that the test loads; with a seed, any."""

    def __init__(self, *actors, seed=None, scene=None, **options):
        self.loaded, ids, chance = [], count(), Random(seed)
        throw = (lambda: self.loaded.pop(0)) if seed is None else (lambda: chance.randint(1, 6))
        cup = Cup(throw)
        super().__init__(actors, scene or Scene(), Options(**options), lambda: f"n{next(ids)}", cup)

    def load(self, faces):
        assert self.loaded == [], "the dice loaded before were not all thrown"
        self.loaded += [int(face) for face in faces if face != " "]
        return self

    @property
    def roll(self):
        return next(fact.roll for fact in reversed(self.facts) if fact.roll)

    def told(self, code):
        return [fact.figures for fact in self.facts if fact.code == code]

    def test(self, actor, ability, faces="", condition=3, quality=1, purpose="test", **attempt):
        request = Request(
            id="r",
            who=actor.id,
            ability=ability,
            condition=condition,
            quality=quality,
            purpose=purpose,
        )
        testing.take_test(self.load(faces), request, Attempt(**attempt))
        return self.roll

    def round(self, holder, faces, **attempt):
        rounds.carry_on(self.load(faces), holder, holder.state.tracks[-1], Attempt(**attempt))

    def turns(self, number=1, faces=""):
        self.load(faces)
        for _ in range(number):
            passing.end_turn(self, self.scene.clock)

    def lapse(self, unit, number=1, faces="", **more):
        lapse = passing.Lapse(unit, number, **more)
        passing.pass_time(self.load(faces), self.present, lapse, self.scene.clock)


def written(roll):
    return f"{roll.dice}d6/{roll.condition}:{roll.quality}"
