"""DragonNet's pages, gathered for the web app."""

from characters.dnet import belongings, odds, steps
from characters.dnet.play import advance, body, fighting, gear, magic, rolling
from characters.kit import Award, Kit, SampleFight, Step
from characters.steps.review import review
from rules.actions import Action
from rules.dnet.character import UNITS
from rules.dnet.goods import Get, PayLivingCosts
from rules.dnet.play import health, states, upkeep
from rules.dnet.sheet import DragonSheet
from rules.goods import Lot
from rules.values import Whole

GEAR = ("weapons", "armour", "items")


def _budget(sheet: DragonSheet, step: str) -> str:
    return (
        f"{sheet.attributes['talent_points_left']} TP and"
        f" {sheet.creation_points_left} EP left"
    )


def _downtime(days: int, costs: int) -> list[Action]:
    return [health.PassDays(days), *([PayLivingCosts(costs)] if costs else [])]


KIT = Kit(
    blurb="Ten talents, open-ended dice and a setting of your own.",
    noun="character",
    credit=(
        "DragonNet RPG Lite is by Geir Atle Hegsvold. The Marchlands setting is"
        " Muster's own."
    ),
    creation=(
        Step("concept", "Concept", steps.concept, ("name",), fills=("concept",)),
        Step("talents", "Talents", steps.talents, ("talents",)),
        Step("species", "Species", steps.species, ("species",)),
        Step("culture", "Culture", steps.culture, ("culture",), needs=("species",)),
        Step(
            "careers",
            "Careers",
            steps.careers,
            ("careers",),
            needs=("species", "culture"),
        ),
        Step("skills", "Skills", steps.skills, ("skills",), needs=("careers",)),
        Step("gear", "Gear", belongings.gear, fills=GEAR, needs=("careers",)),
        Step("review", "Review", review),
    ),
    play=(
        Step("roll", "Roll", rolling.build),
        Step("fight", "Fight", fighting.build),
        Step("body", "Body", body.build),
        Step("magic", "Magic", magic.build),
        Step("gear", "Gear", gear.build),
        Step("advance", "Advance", advance.build),
    ),
    odds=odds.build,
    budget=_budget,
    awards={
        "experience": Award(
            "Experience Points", rolling.AMOUNT, upkeep.AwardExperience
        ),
        "coins": Award("Coins, each", Whole(1, 999_999), lambda n: Get(Lot(count=n))),
        "rest": Award("A rest", None, lambda _: health.Rest()),
        "minutes": Award(
            "Minutes that pass",
            rolling.AMOUNT,
            lambda count: states.PassTime(count * UNITS["minutes"]),
        ),
        "rounds": Award("Rounds that pass", rolling.AMOUNT, states.PassTime),
    },
    downtime=_downtime,
    living_hint="In coins. Blank is free.",
    sample_fight=SampleFight(
        "Bandits on the march road",
        ("Soldier", "Archer", "Scout", "Brawler"),
        {"Bandit": 3, "Wolf": 1},
    ),
    shelves={
        "bestiary": "Bestiary",
        "gear": "Gear",
        "talents": "Talents",
        "skills": "Skills",
        "difficulties": "Difficulty",
        "species": "Species",
        "cultures": "Cultures",
        "careers": "Careers",
    },
)
