"""Legend's fixed vocabulary, and the types that name things in its rulebook."""

from typing import Annotated

from rules.dice import DiceText
from rules.values import OneOf, Ref, Whole

CHARACTERISTICS = ("STR", "CON", "SIZ", "INT", "POW", "DEX", "CHA")
SIZES = ("S", "M", "L", "H", "E")
REACHES = ("T", "S", "M", "L", "VL")
METHODS = ("roll", "assign", "points", "entered")
RELATIONS = ("ally", "contact", "rival", "enemy")
STYLE_GROUPS = (
    *("sword", "axe", "hammer", "spear", "dagger", "bow"),
    *("shield", "bludgeon", "edged", "one-handed"),
)
COMMON_MAGIC = "Common Magic"

SKILL = Ref("skill", ("skills", "styles"))
ITEM = Ref("item", ("weapons", "gear"))
CULTURE = Ref("culture", ("cultures",))
PROFESSION = Ref("profession", ("professions",))
SPECIES = Ref("species", ("species",))
TIER = Ref("tier", ("tiers",))
COMMON_SPELL = Ref("Common Magic spell", ("common_spells",))
DIVINE_SPELL = Ref("Divine spell", ("divine_spells",))
SORCERY_SPELL = Ref("Sorcery spell", ("sorcery_spells",))

Characteristic = Annotated[str, OneOf("characteristic", CHARACTERISTICS)]
Location = Annotated[str, Ref("hit location", ("locations",))]
Deed = Annotated[str, OneOf("deed", ("attack", "parry", "evade", "cast"))]
ConditionName = Annotated[str, Ref("condition", ("conditions",))]
Method = Annotated[str, OneOf("method", METHODS)]
Relation = Annotated[str, OneOf("kind of person", RELATIONS)]
DiceRoll = Annotated[str, DiceText()]
Rank = Annotated[int, Whole(0, 4)]
Modifier = Annotated[int, Whole(-999, 999)]

SkillName = Annotated[str, SKILL]
StyleName = Annotated[str, Ref("combat style", ("styles",))]
ItemName = Annotated[str, ITEM]
WeaponName = Annotated[str, Ref("weapon", ("weapons",))]
GearName = Annotated[str, Ref("item", ("gear",))]
MaterialName = Annotated[str, Ref("armour material", ("materials",))]
SpeciesName = Annotated[str, SPECIES]
CultureName = Annotated[str, CULTURE]
ProfessionName = Annotated[str, PROFESSION]
TierName = Annotated[str, TIER]
CommonSpellName = Annotated[str, COMMON_SPELL]
DivineSpellName = Annotated[str, DIVINE_SPELL]
SorcerySpellName = Annotated[str, SORCERY_SPELL]
AbilityName = Annotated[str, Ref("Heroic Ability", ("abilities",))]
FactionName = Annotated[str, Ref("faction", ("factions",))]


def share(amount: int, divisor: int) -> int:
    """Division as Legend does it: fractions round up."""
    return -(-amount // divisor)
