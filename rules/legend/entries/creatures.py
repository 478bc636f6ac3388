"""Creatures: the figures in a creature file, and the bestiary's entries."""

from collections import Counter
from typing import Annotated, Any

from attrs import NOTHING, Factory, define, frozen

from rules.bestiary import BeastEntry
from rules.dice import parse
from rules.errors import Unreadable
from rules.legend import terms
from rules.legend.entries.bodies import D20Range, Part, faces
from rules.legend.entries.equipment import Metres
from rules.legend.terms import Characteristic, DiceRoll
from rules.names import key, listed
from rules.values import (
    LINE,
    Brief,
    Count,
    Flag,
    Line,
    Most,
    OneOf,
    Ref,
    Resolver,
    Spec,
    Whole,
    described,
)

WOUND_RULES = ("locations", "general", "underling")
MOST_ATTACKS = 40
Score = Annotated[int, Whole(1, 999)]


def location_key(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())


@frozen
class LocationName(Spec):
    """A location that the rest of the file may then refer to."""

    def read(self, text: str, names: Resolver | None = None) -> str:
        name = LINE.read(text)
        if names:
            names.define("locations", location_key(name))
        return name


@frozen
class AnySkill(Spec):
    """One of the book's skills, or a creature's own, unless it looks like a slip."""

    def read(self, text: str, names: Resolver | None = None) -> str:
        try:
            return terms.SKILL.read(text, names)
        except Unreadable as error:
            if error.near:
                raise
        return LINE.read(text)


@frozen
class DamageModifier(Spec):
    def read(self, text: str, names: Resolver | None = None) -> str:
        dice = parse(text).text
        return dice if dice[0] in "+-" else f"+{dice}"


@define(kw_only=True)
class CreatureLocation:
    name: Annotated[str, LocationName()]
    d20: Annotated[str, D20Range()] = described(NOTHING, "D20", "Such as 4-6.")
    part: Part
    hit_points: Score | None = described(None, "Hit Points")
    armour: Count | None = None


@define(kw_only=True)
class CreatureAttack:
    shorthand = "weapon"
    name: Line = described("", "Name", "Blank takes the weapon's.")
    weapon: terms.WeaponName = described(
        "", "A weapon from the book", "It gives every figure that is left blank."
    )
    skill: Count | None = described(None, "Skill, in %")
    damage: DiceRoll = described("", "Damage", "Without the Damage Modifier.")
    size: Annotated[str, OneOf("size", terms.SIZES)] = ""
    reach: Annotated[str, OneOf("reach", terms.REACHES)] = ""
    natural: Flag = described(False, "Natural: a bite or a claw")
    ranged: Flag = described(False, "Ranged, or the weapon thrown")
    shield: Flag = False
    hands: Annotated[int, Whole(1, 2)] | None = described(None, "Hands that it takes")
    range: Annotated[str, Metres()] = described("", "Range in metres")
    load: Count | None = described(None, "Actions to load")
    no_damage_modifier: Flag = False
    manoeuvres: list[Annotated[str, Ref("manoeuvre", ("manoeuvres",))]] = Factory(list)
    ap: Count | None = described(None, "Armour Points")
    hp: Score | None = described(None, "Hit Points")
    venom: Annotated[str, Ref("poison or disease", ("afflictions",))] = ""
    potency: Count = described(0, "The venom's Potency, if not the usual")
    breath: Count = described(0, "A breath: how many foes it reaches")
    recharge: Count = described(0, "Rounds before it can be used again")

    @staticmethod
    def check_data(data: dict[str, Any]) -> None:
        if not (data.get("name") or data.get("weapon")):
            raise Unreadable("An attack needs a name, or a weapon from the book.")


@define(kw_only=True)
class Creature:
    """A figure that is given stands. One that is left out is derived."""

    kind: Line = described("", "What it is", "Such as Beast, or Human bandit.")
    characteristics: dict[Characteristic, Score] = Factory(dict)
    combat_actions: Annotated[int, Whole(1, 20)] | None = described(
        None, "Combat Actions"
    )
    strike_rank: terms.Modifier | None = described(None, "Strike Rank")
    damage_modifier: Annotated[str, DamageModifier()] = described("", "Damage Modifier")
    magic_points: Count | None = described(None, "Magic Points")
    movement: Count = described(8, "Movement, in metres")
    wounds: Annotated[str, OneOf("rule for wounds", WOUND_RULES)] = described(
        "locations", "Wounds", "By location, as one total, or as an underling."
    )
    body: Annotated[str, Ref("body plan", ("bodies",))] = described("", "Body plan")
    locations: Annotated[list[CreatureLocation], Most(20)] = described(
        list, "Locations of its own", "These take the place of a body plan."
    )
    armour: Count = described(0, "Natural armour")
    wears: terms.MaterialName = described("", "Wears a suit of")
    bare: list[terms.Location] = described(list, "Locations that the suit leaves bare")
    skills: dict[Annotated[str, AnySkill()], Count] = described(
        dict, "Skills", row=("skill", "%")
    )
    attacks: Annotated[list[CreatureAttack], Most(MOST_ATTACKS)] = Factory(list)
    regeneration: Count = described(0, "Hit Points regained each round")
    flies: Count = described(0, "Metres that it flies in a round")
    leaps: Flag = described(False, "It leaps on its prey")
    fear: Count = described(0, "Fear, in %", "Foes oppose it with Persistence.")
    undead: Flag = described(False, "Undead: no pain, bleeding, poison or fear")
    traits: dict[Line, Brief] = described(
        dict, "Other traits", row=("trait", "What it does")
    )
    common_magic: dict[terms.CommonSpellName, Annotated[int, Whole(1, 99)]] = described(
        dict, "Common Magic", row=("spell", "Magnitude")
    )
    divine_spells: list[terms.DivineSpellName] = Factory(list)
    sorcery_spells: list[terms.SorcerySpellName] = Factory(list)
    abilities: list[terms.AbilityName] = described(list, "Heroic Abilities")

    @staticmethod
    def check_data(data: dict[str, Any]) -> None:
        locations = data.get("locations", [])
        if locations and data.get("body"):
            raise Unreadable("Give either body or locations, not both.", ("body",))
        _refuse_repeats("locations", [place["name"] for place in locations])
        _refuse_repeats(
            "attacks",
            [
                a.get("name") or f"{a['weapon']} {a.get('ranged', '')}"
                for a in data.get("attacks", [])
            ],
        )
        counts = Counter(face for place in locations for face in faces(place["d20"]))
        for fault, wrong in (
            ("leave out", [n for n in range(1, 21) if not counts[n]]),
            ("repeat", [n for n in range(1, 21) if counts[n] > 1]),
        ):
            if locations and wrong:
                raise Unreadable(
                    f"The D20 ranges {fault} {listed(map(str, wrong))}."
                    " They must cover 1 to 20 once each.",
                    ("locations",),
                )


def _refuse_repeats(where: str, names: list[str]) -> None:
    counts = Counter(map(key, names))
    for name in names:
        if counts[key(name)] > 1:
            raise Unreadable(f"{name.strip()} is given twice.", (where,))


@frozen(kw_only=True)
class Beast(BeastEntry):
    dice: dict[Characteristic, DiceRoll] = described(
        dict,
        "Dice for each copy",
        "With dice, a skill is that of an average specimen, and each copy's differs.",
    )
    creature: Creature = described(Creature, "Its figures")
