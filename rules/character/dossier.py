"""The dossier: prose and gear, which cost no PP and stay free to edit."""

from typing import Literal

from rules.character.build import Line
from rules.values import Amount, Id, Level, Name, Note, Quantity, Rating, Rows, Text, Value

Slot = Literal["torso", "limbs", "head", "shield", "other"]


class Identity(Value):
    name: Name = ""
    player: Name = ""
    address: Note = ""
    description: Text = ""
    history: Text = ""


class Purse(Value):
    money: Amount = None
    salary: Amount = None
    currency: Name = ""


class Valuable(Line):
    worth: Amount = None


class Armour(Line):
    slot: Slot = "other"
    prot: Level = 0
    res: Rating = None
    malus: Level = 0
    worn: bool = True
    notes: Note = ""


class Weapon(Line):
    skill: Id | Literal[""] = ""
    range: Name = ""
    rate: Rating = None
    dom: Rating = None
    ammunition: Rating = None
    res: Rating = None
    notes: Note = ""


class Equipment(Line):
    quantity: Quantity = 1
    carried: bool = True


class Vehicle(Line):
    size: Name = ""
    speed: Rating = None
    distance: Name = ""
    res: Rating = None
    notes: Note = ""


class Dossier(Value):
    identity: Identity = Identity()
    customs: Rows[Line] = ()
    languages: Rows[Line] = ()
    purse: Purse = Purse()
    valuables: Rows[Valuable] = ()
    armour: Rows[Armour] = ()
    weapons: Rows[Weapon] = ()
    equipment: Rows[Equipment] = ()
    vehicles: Rows[Vehicle] = ()
