"""A sheet as Mythras JSON. Every key is written, as some importers read them
unchecked."""

from typing import Any

from rules.legend.entries.bodies import faces
from rules.legend.holdings import Attack
from rules.legend.mythras import OWN_EFFECTS, OWN_FEATURE, OWN_KEYS, SKILLS
from rules.legend.play.states import without_spells
from rules.legend.sheet import LegendSheet
from rules.schema import plain

ORDER = ("STR", "CON", "SIZ", "DEX", "INT", "POW", "CHA")
SHIELDS_ACTION = f"{OWN_FEATURE}a shield in hand gives one more action"
THEIRS = {ours: theirs for theirs, ours in SKILLS.items()}


def _weapon(attack: Attack) -> dict[str, Any]:
    use, weapon = attack.use, attack.weapon
    kind = "2h-melee" if use.grip == "two-handed" else "1h-melee"
    if use.ranged or (weapon and weapon.kind == "shield"):
        kind = "ranged" if use.ranged else "shield"
    own = (plain(attack.own) if attack.own else {}) | (
        {"load": use.load} if use.load else {}
    )
    effects = [f"{name.title()}: {own[name]}" for name in OWN_EFFECTS if name in own]
    metres = float(use.range or 0)
    return {
        "name": attack.name,
        "damage": use.damage.lower() or "0",
        "ap": weapon.ap if weapon else 0,
        "hp": weapon.hp if weapon else 0,
        "size": use.size or "S",
        "add_damage_modifier": not use.no_damage_modifier,
        "reach": use.reach or "-",
        "effects": ", ".join([*use.manoeuvres, *effects]),
        "range": f"{round(metres / 5)}/{metres:g}/{2 * metres:g}" if metres else "",
        "type": kind,
    }


def _styles(sheet: LegendSheet) -> list[dict[str, Any]]:
    """A weapon that is not at its style's percentage gets a style of its own."""
    styles: dict[tuple[str, int], list[dict[str, Any]]] = {
        (skill.name, skill.value): [] for skill in sheet.skills_of("style")
    }
    for attack in sheet.attacks:
        if attack.own or attack.weapon:
            mark = (attack.style, attack.skill.value)
            mark = mark if mark in styles else (f"With {attack.name}", max(0, mark[1]))
            styles.setdefault(mark, []).append(_weapon(attack))
    found = [{"name": n, "value": v, "weapons": w} for (n, v), w in styles.items()]
    unarmed = {"name": "Unarmed", "value": sheet.skills["Unarmed"].value, "weapons": []}
    return found or [unarmed]


def _locations(sheet: LegendSheet) -> list[dict[str, Any]]:
    rows = sorted(sheet.plan.locations.items(), key=lambda pair: faces(pair[1]).start)
    return [
        {
            "name": sheet.spots[name].name,
            "range": f"{faces(d20)[0]:02}-{faces(d20)[-1]:02}",
            "hp": sheet.spots[name].hit_points,
            "ap": sheet.spots[name].armour,
        }
        for name, d20 in rows
    ]


def _features(sheet: LegendSheet) -> list[str]:
    creature = sheet.character.creature
    own = plain(creature) if creature else {}
    own["abilities"] = ", ".join(sheet.abilities)
    features = [
        f"{OWN_FEATURE}{name}: {'yes' if own[name] is True else own[name]}"
        for name in OWN_KEYS
        if own.get(name)
    ]
    if "+" in sheet.actions_text():
        features.append(SHIELDS_ACTION)
    return features + [
        f"{name}: {text}" for name, text in own.get("traits", {}).items()
    ]


def write(sheet: LegendSheet) -> dict[str, Any]:
    """Its figures when it is fresh, and under no spell."""
    sheet = without_spells(sheet)
    scores, fresh = sheet.shown_scores(), sheet.attributes
    creature, rank = sheet.character.creature, fresh["strike_rank"].value
    flying = f" ({creature.flies} flying)" if creature and creature.flies else ""

    def spells(tradition: str) -> list[str]:
        known = [spell for spell in sheet.spells if spell.tradition == tradition]
        return [
            f"{s.name} {s.magnitude}"
            if tradition == "common" and s.magnitude > 1
            else s.name
            for s in known
        ]

    return {
        "name": sheet.title,
        "cult_rank": "None",
        "stats": [{name: scores[name]} for name in ORDER if name in scores],
        "skills": [
            {THEIRS.get(name, name): value}
            for name, value in sheet.skill_values().items()
            if sheet.skills[name].entry.kind != "style"
        ],
        "folk_spells": spells("common"),
        "theism_spells": spells("divine"),
        "sorcery_spells": spells("sorcery"),
        "mysticism_spells": [],
        "hit_locations": _locations(sheet),
        "combat_styles": _styles(sheet),
        "attributes": {
            "action_points": fresh["combat_actions"].value,
            "damage_modifier": sheet.damage_modifier.lower(),
            "magic_points": fresh["magic_points"].value,
            "strike_rank": (
                f"{rank}({rank + sheet.armour_penalty}-{sheet.armour_penalty})"
            ),
            "movement": f"{fresh['movement'].value}{flying}",
        },
        "notes": sheet.character.notes,
        "features": _features(sheet),
        "cults": [member.name for member in sheet.memberships.values()],
        "spirits": [],
        "natural_armor": any(spot.natural for spot in sheet.spots.values())
        and not sheet.worn,
    }
