"""The shape of the character file, version 1. It is described in docs/file-formats.md."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from rules import limits
from rules.character.build import HUMAN_MOVEMENT, Mode, TraitKind
from rules.character.dossier import Slot
from rules.text import fold
from rules.values import (
    Amount,
    Counter,
    Face,
    Level,
    Name,
    Note,
    Quantity,
    Rating,
    Rows,
    Text,
    whole,
)

FORMAT = "6faces-character"
VERSION = 1

_Folded = BeforeValidator(lambda value: fold(value) if isinstance(value, str) else value)


class Part(BaseModel):
    # Unknown keys are kept, to be reported: one may be a typing mistake.
    model_config = ConfigDict(extra="allow")

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class Named(Part):
    name: Name = ""


class Race(Named):
    movement: Level = HUMAN_MOVEMENT


class Levelled(Named):
    level: Level = 0


class Formation(Levelled):
    skills: Rows[Name] = ()


class OriginalSkill(Levelled):
    justification: Note = ""


class Influence(Levelled):
    notes: Note = ""


class Trait(Named):
    kind: Annotated[TraitKind, _Folded]
    pp: Counter = 0
    dice: Level = 0
    relance: Annotated[int, whole(0, 6)] = 0
    skills: Rows[Name] = ()
    notes: Note = ""


class Reserve(Part):
    dice: Annotated[tuple[Face, ...], Field(max_length=limits.DICE)] = ()
    bought: Counter = 0


class Armour(Named):
    slot: Annotated[Slot | None, _Folded] = None
    prot: Level = 0
    res: Rating = None
    malus: Level = 0
    worn: bool = True
    notes: Note = ""


class Weapon(Named):
    skill: Name = ""
    range: Name = ""
    rate: Rating = None
    dom: Rating = None
    ammunition: Rating = None
    res: Rating = None
    notes: Note = ""


class Equipment(Named):
    quantity: Quantity = 1
    carried: bool = True


class Valuable(Named):
    worth: Amount = None


class Vehicle(Named):
    size: Name = ""
    speed: Rating = None
    distance: Name = ""
    res: Rating = None
    notes: Note = ""


class Scenario(Part):
    title: Name = ""
    pp: Counter = 0
    renom: Counter = 0
    destin: Counter = 0
    raised: Rows[Name] = ()
    masters: Rows[Name] = ()


class CharacterFile(Part):
    format: str
    version: int
    name: Name
    player: Name = ""
    address: Note = ""
    description: Text = ""
    history: Text = ""
    mode: Annotated[Mode, _Folded] = "normal"
    race: Race = Race()
    vocation: Levelled = Levelled()
    formations: Rows[Formation] = ()
    skills: Annotated[dict[str, Level], Field(max_length=limits.ROWS)] = {}
    original_skills: Rows[OriginalSkill] = ()
    traits: Rows[Trait] = ()
    influences: Rows[Influence] = ()
    pv: Reserve = Reserve()
    pf: Reserve = Reserve()
    pr: Counter = 0
    customs: Rows[Name] = ()
    languages: Rows[Name] = ()
    money: Amount = None
    salary: Amount = None
    currency: Name = ""
    valuables: Rows[Valuable] = ()
    armour: Rows[Armour] = ()
    weapons: Rows[Weapon] = ()
    equipment: Rows[Equipment] = ()
    vehicles: Rows[Vehicle] = ()
    scenarios: Annotated[tuple[Scenario, ...], Field(max_length=limits.AWARDS)] = ()
