from rules.kits.tables import scale

CONDITIONS = scale(
    (1, "Évidente : un débutant y arrive", "Obvious: a beginner can do it"),
    (2, "Facile : la routine d’un habitué", "Easy: routine with some practice"),
    (3, "Courante : le quotidien d’un professionnel", "Common: a professional’s daily work"),
    (4, "Difficile : complexe et piégeuse", "Hard: intricate, with pitfalls"),
    (5, "Très difficile : rare, l’enjeu est gros", "Very hard: rare, with much at stake"),
    (6, "Héroïque : rare, tout en dépend", "Heroic: rare, with everything at stake"),
)
QUALITIES = scale(
    (1, "Simple ; on apprend l’essentiel", "Simple; the main fact"),
    (2, "Compliquée ; plusieurs faits majeurs", "Complicated; a few main facts"),
    (3, "Dangereuse ; tous les faits majeurs", "Dangerous; all the main facts"),
    (4, "Exceptionnelle ; des détails en plus", "Exceptional; further details"),
    (5, "Complexe ; on sait tout", "Complex; the whole story"),
    (6, "Improbable ; un fait vital", "Improbable; a vital fact"),
)
RESTRICTIONS = scale(
    (1, "Fatigué, sonné, blessé", "Tired, dazed, wounded"),
    (2, "En manque, mauvaise main, malade, empoisonné", "In withdrawal, off hand, ill, poisoned"),
    (3, "Assoiffé, affamé, aveuglé, épuisé, ivre", "Parched, starving, blinded, exhausted, drunk"),
    (4, "Agonisant", "Dying"),
)
# A long action's Qualité, as a multiple of its Condition.
LONG_ACTIONS = scale(
    (2, "Longue", "Long"),
    (6, "Très longue", "Very long"),
    (12, "Très longue et très complexe", "Very long and very complex"),
)
