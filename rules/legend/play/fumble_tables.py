"""The three tables of fumbles."""

from typing import NamedTuple

from rules.legend.figures import Arms
from rules.legend.play.actor import Who

EFFECTS = {
    "falter": "no attack on the next turn",
    "lose target": "the target and the next Combat Action are lost",
    "drop": "the weapon falls",
    "numb": "the limb is numb until Resilience is passed",
    "lose actions": "1D3 Combat Actions are lost",
    "damage weapon": "the weapon is damaged",
    "lose weapon": "the string snaps, or the weapon is lost",
    "damage limb": "the limb is hurt",
    "injure limb": "the limb falls to 0 Hit Points",
    "fall": "a fall, and 1D3 Combat Actions lost",
    "lose armour": "a piece of armour comes off",
    "hit ally": "the blow strikes a friend",
    "hit self": "the shot strikes whoever made it",
}


class Fumble(NamedTuple):
    to: int
    name: str
    effect: str


CLOSE = (
    Fumble(3, "Falter", "falter"),
    Fumble(6, "Drop Weapon", "drop"),
    Fumble(9, "Lose Balance", "lose actions"),
    Fumble(12, "Damage Weapon", "damage weapon"),
    Fumble(14, "Stumble", "fall"),
    Fumble(16, "Lose Armour", "lose armour"),
    Fumble(18, "Hit Ally", "hit ally"),
)
NATURAL = (
    Fumble(3, "Hesitate", "falter"),
    Fumble(6, "Numb Limb", "numb"),
    Fumble(9, "Entangle Self", "lose actions"),
    Fumble(12, "Damage Limb", "damage limb"),
    Fumble(14, "Sprawl", "fall"),
    Fumble(16, "Injure Limb", "injure limb"),
    Fumble(18, "Hit Ally", "hit ally"),
)
RANGED = (
    Fumble(3, "Disoriented", "lose target"),
    Fumble(6, "Drop Weapon", "drop"),
    Fumble(9, "Snare Weapon", "lose actions"),
    Fumble(12, "Lose Weapon", "lose weapon"),
    Fumble(14, "Damage Weapon", "damage weapon"),
    Fumble(16, "Hit Ally", "hit ally"),
    Fumble(18, "Misfire", "hit self"),
)


def roll(who: Who, arms: Arms | None) -> list[Fumble]:
    """19 is two results and 20 is three. An Evade, which has no `arms`, is close."""
    table = CLOSE
    if arms and (arms.natural or arms.ranged):
        table = NATURAL if arms.natural else RANGED
    faces = [who.roller.die(20, "Fumble")]
    if faces[0] > 18:
        count, faces = faces[0] - 17, []
        while len(faces) < count:
            face = who.roller.die(20, "Fumble")
            faces += [face] if face <= 18 else []
    return [next(row for row in table if face <= row.to) for face in faces]
