"""Game time, in seconds."""

from rules.kits.tables import scale

TURN = 10
MINUTE = 60
HOUR = 60 * MINUTE
NIGHT = 8 * HOUR
DAY = 24 * HOUR
MONTH = 30 * DAY

FREQUENCIES = scale(
    (TURN, "Tour", "Turn"),
    (MINUTE, "Minute", "Minute"),
    (HOUR, "Heure", "Hour"),
    (DAY // 2, "Demi-journée", "Half a day"),
    (DAY, "Jour", "Day"),
    (7 * DAY, "Semaine", "Week"),
    (MONTH, "Mois", "Month"),
)
