"""What the columns of a catalogue table are called, and how each reads its cells."""

import re
from collections.abc import Sequence
from decimal import Decimal

from rules.numbers import parse_amount
from rules.problems import BadInput
from rules.text import fold
from sheets.exchange.sheets_of_cells import Cell

_HEADINGS = {
    "name": "nom, name, designation, libelle, intitule",
    "skill": "competence, skill, competences, skills, comp, competences couvertes, "
    "competence utilisee, competence associee, competences concernees, skill used",
    "dom": "dom, dommage, dommages, degats, deg, damage, dmg",
    "range": "portee, range",
    "rate": "ct, cdt, cadence, cadence de tir, rate, rate of fire, rof",
    "ammunition": "munitions, munition, chargeur, ammunition, ammo",
    "res": "res, resistance, toughness",
    "price": "prix, cout, valeur, tarif, price, cost",
    "pr": "pr",
    "notes": "divers, notes, note, description, remarques, commentaire, commentaires, effet, "
    "effect, misc, miscellaneous, other, comments",
    "slot": "emplacement, slot",
    "prot": "prot, protection",
    "malus": "malus, penalty",
    "kind": "type, nature, genre, kind",
    "pp": "pp, valeur en pp, cout pp, cout en pp, prix pp, prix en pp, pp cost, worth in pp",
    "dice": "des, de, dice",
    "relance": "relance, niveau de relance, reroll, reroll level",
    "movement": "mvt, mouvement, movement",
    "size": "t, taille, size",
    "speed": "v, vitesse, speed",
    "distance": "distance, autonomie",
}
# A list's own name may head its column of names, or title its tab.
_LISTS = {
    "weapons": "arme, armes, weapon, weapons",
    "armour": "armure, armures, armour, armor",
    "equipment": "objet, objets, equipement, materiel, item, items, equipment, gear",
    "vehicles": "vehicule, vehicules, monture, montures, vehicle, vehicles",
    "traits": "trait, traits, avantages handicaps",
    "formations": "formation, formations",
    "vocations": "vocation, vocations",
    "races": "race, races",
}
_WORDS = {
    "kind": {"avantage": "avantage, advantage, a", "handicap": "handicap, h, disadvantage"},
    "slot": {
        "torso": "torse, torso",
        "limbs": "membres, limbs, bras et jambes",
        "head": "tete, head",
        "shield": "bouclier, shield",
        "other": "autre, other",
    },
}
_TEXTS = frozenset({"name", "skill", "range", "notes", "size", "distance"})
_NOTHING = frozenset({"", "-", "–", "—", "n/a"})
_NUMBER = re.compile(r"(?P<before>[^\d+−-]*?)\s*(?P<number>[+−-]?[\d\s.,'’]*\d)\s*(?P<after>\D*)")
_SCIENTIFIC = re.compile(r"[0-9]([.,][0-9]{1,15})?[eE][+-][0-9]{1,2}")
_NAME_OF = re.compile(r"^nom (?:de l|de la|du|des) | name$")
_EITHER = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_DECIMALS = re.compile(r"([.,])(?:\d{1,2}|\d{4,})$|(?<![.,\d])0([.,])\d+$")


def _lookup(table: dict[str, str]) -> dict[str, str]:
    return {word: key for key, words in table.items() for word in words.split(", ")}


_FIELD_OF, _LIST_OF = _lookup(_HEADINGS), _lookup(_LISTS)


def _heading(cell: Cell) -> str:
    """Here "Prix (po)" is "Prix", and "Nom de l'arme" is "Arme"."""
    heading = fold(re.split(r"[(\[]", str(cell or "")[:80])[0])
    of_a_list = _NAME_OF.sub("", heading)
    return of_a_list if of_a_list in _LIST_OF else heading


def list_named(cell: Cell) -> str | None:
    return _LIST_OF.get(_heading(cell))


def field_named(cell: Cell) -> str | None:
    return _FIELD_OF.get(_heading(cell)) or ("name" if list_named(cell) else None)


def count_headings(cells: Sequence[Cell]) -> int:
    """0 unless one of them is the names'."""
    fields = set(map(field_named, cells)) - {None}
    return len(fields) if "name" in fields else 0


class Column:
    """All its cells are seen first: they tell which mark is the decimal one, and the unit."""

    def __init__(self, field: str, cells: Sequence[Cell], delimiter: str) -> None:
        self.field = field
        texts = (cell for cell in cells if isinstance(cell, str) and len(cell) < 60)
        numbers = [match for text in texts if (match := _NUMBER.fullmatch(text))]
        decimals = (_DECIMALS.search(match["number"]) for match in numbers)
        marks = {found[1] or found[2] for found in decimals if found}
        # A file with semicolons comes from where the comma is decimal, and the other way round.
        self.usual_mark = {";": ",", ",": "."}.get(delimiter, "")
        self.mark = marks.pop() if len(marks) == 1 else ""
        self.units = list(dict.fromkeys(filter(None, map(_unit, numbers))))

    def read(self, cell: Cell) -> object:
        """None for an empty cell."""
        if cell is None:
            raise BadInput("cell_is_date")
        text = f"{cell:f}" if isinstance(cell, Decimal) else cell
        if text.lower() in _NOTHING:
            return None
        if text.startswith(("#REF", "#DIV", "#N/A", "#VAL", "#NOM", "#NAME")):
            raise BadInput("cell_is_error", typed=text[:12])
        if self.field == "skills":
            return tuple(filter(None, map(str.strip, re.split(r"[,;/+\n]", text))))
        if self.field in _WORDS:
            return _lookup(_WORDS[self.field]).get(fold(text), text)
        if self.field in _TEXTS:
            # The apostrophe that keeps a spreadsheet from seeing a formula is no part of the text.
            return re.sub(r"^'(?=[=+@-])", "", text)
        return cell if isinstance(cell, Decimal) else self._number(text)

    def _number(self, text: str) -> object:
        if _SCIENTIFIC.fullmatch(text):
            return Decimal(f"{Decimal(text.replace(',', '.')).normalize():f}")
        if len(text) >= 60 or not (match := _NUMBER.fullmatch(text)):
            return text
        unit = _unit(match)
        if self.field == "price" and unit and unit != self.units[0]:
            raise BadInput("mixed_units", unit=unit, other=self.units[0])
        if self.field != "price" and unit not in {"", "d", "pp", "pr"}:
            return text
        digits = "".join(match["number"].lstrip("+−-").split())
        if either := _EITHER.fullmatch(digits):
            decimal = either[1] == (self.mark or self.usual_mark)
            if not (decimal or self.mark):
                whole = digits.replace(either[1], "")
                other = digits[:-1] if digits.endswith("0") else f"{digits}0"
                raise BadInput("ambiguous_amount", typed=digits, whole=whole, decimal=other)
            digits = digits.replace(either[1], "." if decimal else "")
        amount = parse_amount(digits)
        return -amount if match["number"][0] in "−-" else amount


def _unit(match: re.Match[str]) -> str:
    return (match["before"] + match["after"]).strip().lower()
