"""Legend's pages, gathered for the web app."""

from characters.kit import Award, Kit, SampleFight, Step
from characters.legend import odds
from characters.legend.play import advance, body, fighting, gear, rolling, spells
from characters.legend.play.conditions import HOURS
from characters.legend.steps import (
    community,
    details,
    equipment,
    magic,
    scores,
    skills,
    upbringing,
)
from characters.steps.review import review
from rules.actions import Action
from rules.durations import MINUTE, ROUND
from rules.legend.goods import PayLivingCosts
from rules.legend.money import Money, lead_bits
from rules.legend.play import clock, learning, purse, rolls
from rules.legend.sheet import LegendSheet

ORIGINS = ("characteristics", "culture", "profession")


def _budget(sheet: LegendSheet, step: str) -> str:
    if step == "equipment":
        return f"{sheet.purse} left" if sheet.asks["money"].total else ""
    kinds = {
        "characteristics": ("Characteristic points", "Extra points"),
        "skills": ("Free points",),
        "magic": ("Spell points",),
    }
    return " · ".join(
        f"{k} left: {sheet.left[k]}" for k in kinds.get(step, ()) if k in sheet.left
    )


def _downtime(days: int, costs: int) -> list[Action]:
    return [clock.Rest(24 * days), *([PayLivingCosts(costs)] if costs else [])]


KIT = Kit(
    blurb="Percentile skills, hit locations and three kinds of magic.",
    noun="adventurer",
    credit=(
        "Legend is by Mongoose Publishing. Its rules are used under the Open Game"
        " License 1.0a."
    ),
    creation=(
        Step(
            "characteristics",
            "Characteristics",
            scores.build,
            ("characteristics", "species", "age", "tier", "rolls.extra"),
        ),
        Step("culture", "Culture", upbringing.culture, ("culture",)),
        Step(
            "profession",
            "Profession",
            upbringing.profession,
            ("profession",),
            needs=("culture",),
        ),
        Step(
            "skills",
            "Skills",
            skills.build,
            ("free_points", "status", "abilities"),
            needs=ORIGINS,
        ),
        Step(
            "community",
            "Community",
            community.build,
            ("rolls", "married", "connections"),
            fills=("people", "ignore_event"),
            needs=ORIGINS,
        ),
        Step(
            "magic",
            "Magic",
            magic.build,
            ("common_magic", "pacts", "grimoires"),
            needs=(*ORIGINS, "skills"),
        ),
        Step(
            "equipment",
            "Equipment",
            equipment.build,
            ("rolls.money", "rolls.gift", "gift", "armour", "gear", "starting_weapon"),
            needs=(*ORIGINS, "skills", "community"),
        ),
        Step("details", "Name", details.build, ("name",)),
        Step("review", "Review", review),
    ),
    play=(
        Step("roll", "Roll", rolling.skills),
        Step("fight", "Fight", fighting.build),
        Step("body", "Body", body.build),
        Step("spells", "Magic", spells.build),
        Step("gear", "Gear", gear.build),
        Step("advance", "Advance", advance.build),
    ),
    odds=odds.build,
    budget=_budget,
    awards={
        "rolls": Award("Improvement Rolls", advance.FEW, learning.AwardRolls),
        "hero": Award("Hero Points", advance.FEW, rolls.ChangeHeroPoints),
        "money": Award(
            "Money, each",
            Money(),
            lambda amount: purse.ChangeMoney(lead_bits(amount)),
        ),
        "rest": Award("Hours of rest", HOURS, clock.Rest),
        "minutes": Award(
            "Minutes that pass", HOURS, lambda count: clock.PassTime(count * MINUTE)
        ),
        "rounds": Award(
            "Rounds that pass", HOURS, lambda count: clock.PassTime(count * ROUND)
        ),
    },
    downtime=_downtime,
    living_hint="Such as 1 SP. Blank is free.",
    sample_fight=SampleFight(
        "Goblins at the ford",
        ("Shield Warrior", "Archer", "Priest", "Barbarian"),
        {"Goblin": 4, "Wolf": 1},
    ),
    shelves={
        "bestiary": "Bestiary",
        "cultures": "Cultures",
        "professions": "Professions",
        "skills": "Skills",
        "styles": "Combat styles",
        "weapons": "Weapons",
        "materials": "Armour materials",
        "pieces": "Armour pieces",
        "gear": "Gear",
        "common_spells": "Common Magic",
        "divine_spells": "Divine Magic",
        "sorcery_spells": "Sorcery",
        "abilities": "Heroic Abilities",
        "manoeuvres": "Combat manoeuvres",
        "situations": "Situations",
        "conditions": "Conditions",
        "afflictions": "Poisons and diseases",
        "bodies": "Body plans",
        "factions": "Factions",
        "species": "Species",
        "tiers": "Experience",
        "difficulties": "Difficulty",
        "fatigue_levels": "Fatigue",
        "training_fees": "Training",
        "tables": "Background tables",
        "encounter_tables": "Random encounters",
    },
)
