"""What an old hand would point out. None of it is a rule, and none of it blocks."""

from collections.abc import Iterator

from rules.dnet.derive import COMBAT
from rules.dnet.sheet import DragonSheet
from rules.sheet import Issue


def advice(sheet: DragonSheet) -> Iterator[Issue]:
    character = sheet.character
    if character.creature or not character.careers:
        return
    strength = sheet.talents["STR"].value
    for weapon in character.weapons:
        if not weapon.impact:
            yield Issue("weapons", f"Your {weapon.name} has no Impact yet.")
        if weapon.minimum_strength > strength:
            needs = f"needs STR {weapon.minimum_strength:+}, and you have {strength:+}"
            yield Issue("weapons", f"Your {weapon.name} {needs}.")
    armed = {COMBAT[weapon.kind.capitalize()][1] for weapon in character.weapons}
    for skill in ("Combat, Close", "Combat, Ranged"):
        if sheet.level(skill) >= 3 and skill not in armed:
            level = f"{skill} at level {sheet.level(skill)}"
            yield Issue("weapons", f"You have {level}, and no weapon for it.")
    if not character.armour:
        yield Issue("armour", "You have no armour. Even a padded coat turns some harm.")
