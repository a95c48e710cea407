from typing import NamedTuple

from rules.kits.names import Names
from rules.kits.tables import scale

_TURN, _HOUR, _DAY = Names("Tour", "Turn"), Names("Heure", "Hour"), Names("Jour", "Day")


class Affliction(NamedTuple):
    names: Names
    lowest_vir: int
    highest_vir: int
    frequency: Names


CARE_CONDITIONS = scale(
    (2, "Bloc chirurgical stérile", "Sterile operating theatre"),
    (3, "Hôpital, trousse médicale", "Hospital, medical kit"),
    (4, "Hôpital de campagne, matériel rudimentaire", "Field hospital, crude tools"),
    (5, "Dans la nature, sans matériel", "In the wild, no tools"),
    (6, "Milieu infectieux", "Infectious surroundings"),
)
POISONS = (
    Affliction(Names("Alchimique", "Alchemical"), 3, 6, _TURN),
    Affliction(Names("Champignon", "Mushroom"), 1, 5, _DAY),
    Affliction(Names("Plante", "Plant"), 1, 5, _HOUR),
    Affliction(Names("Animal", "Animal"), 1, 4, _HOUR),
)
ILLNESSES = (
    Affliction(Names("Bénigne, infection", "Mild, infection"), 1, 2, _DAY),
    Affliction(Names("Grave", "Serious"), 3, 4, _DAY),
    Affliction(Names("Mortelle", "Deadly"), 5, 6, _DAY),
)
# Dom.
EXPLOSIVES = scale(
    (1, "1 kg de poudre libre", "1 kg of loose powder"),
    (3, "1 kg de poudre compactée", "1 kg of packed powder"),
    (6, "1 cl de nitroglycérine", "1 cl of nitroglycerine"),
    (9, "Un bâton de dynamite", "A stick of dynamite"),
    (12, "100 g de C4", "100 g of C4"),
)
FIRE_SIZES = scale(
    (1, "Flammèche", "Spark"),
    (2, "Briquet", "Lighter"),
    (3, "Chalumeau, torche", "Blowtorch, torch"),
    (6, "Bûcher, feu de camp", "Pyre, campfire"),
    (9, "Fournaise, incendie", "Furnace, blaze"),
    (12, "Incendie nucléaire", "Nuclear fire"),
)
FLAMMABILITY = scale(
    (1, "Gaz, essence", "Gas, petrol"),
    (2, "Huile chaude, papier", "Hot oil, paper"),
    (3, "Petit bois, vêtement", "Kindling, clothes"),
    (4, "Bûche, porte", "Log, door"),
    (5, "Kevlar, cuir", "Kevlar, leather"),
    (6, "Nomex, amiante", "Nomex, asbestos"),
)
DRINKS = scale(
    (2, "Bière blonde, vin", "Lager, wine"),
    (3, "Bière brune, hydromel", "Dark beer, mead"),
    (4, "Vin cuit, liqueur", "Fortified wine, liqueur"),
    (5, "Alcool blanc", "Clear spirits"),
    (6, "Alcool à 90°", "Surgical spirit"),
)
# How often each is tested.
EXTREMES = {
    Names("Faim", "Hunger"): Names("LdV jours", "LdV days"),
    Names("Soif", "Thirst"): Names("Demi-journée", "Half a day"),
    Names("Froid glacial", "Bitter cold"): _HOUR,
    Names("Effort soutenu", "Sustained effort"): _HOUR,
    Names("Asphyxie", "Asphyxia"): _TURN,
}
