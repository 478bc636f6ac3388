"""The plain numbers that play and fights go by. They are taken from a sheet, and hold
for as long as its spells, fatigue and belongings do, whatever the wounds."""

from collections.abc import Hashable
from operator import attrgetter
from typing import Any

from attrs import frozen

from rules.dice import parse
from rules.legend.entries.bodies import faces
from rules.legend.entries.creatures import Creature, CreatureAttack
from rules.legend.holdings import Attack, KnownSpell, Spot
from rules.legend.sheet import OVERLOAD_PENALTY, LegendSheet
from rules.legend.terms import REACHES, SIZES
from rules.names import split

NO_TRAITS = Creature()
NOTHING_SPECIAL = CreatureAttack()


@frozen(eq=False)
class Arms:
    """One way to attack."""

    name: str
    item: str  # the weapon, which may have other ways
    skill: int
    parry: int
    style: str
    dice: str
    modifier: str  # the Damage Modifier, if it counts and is not +0
    added: str  # by spells
    most: int  # the most damage that all of those can give
    worth: float  # a rough measure, for choosing between attacks
    size: int  # a place in SIZES
    parry_size: int
    reach: int  # a place in REACHES
    hands: int  # 0 if it never needs readying
    natural: bool
    ranged: bool
    thrown: bool
    shield: bool
    parries: bool
    metres: float  # its Range
    load: int
    ammunition: tuple[str, ...]
    manoeuvres: tuple[str, ...]
    ap: int
    hp: int
    pierces: int
    foes_defence: int
    spells: dict[str, int]  # each with its strength
    special: CreatureAttack


worth = attrgetter("worth")


def arms_of(sheet: LegendSheet, attack: Attack) -> Arms:
    use, weapon, own = attack.use, attack.weapon, attack.own
    hands = 2 if use.grip in ("two-handed", "fired") else 1
    if not weapon or (own and not (own.weapon or own.hands)):
        hands = 0
    modifier = "" if use.no_damage_modifier else sheet.damage_modifier
    bonuses = [bonus for effect in attack.spells for bonus in effect.bonuses]
    dice = parse(attack.damage or "0")
    return Arms(
        name=attack.name,
        item=attack.item,
        skill=attack.skill.value,
        parry=attack.parry.value,
        style=attack.style,
        dice=attack.dice,
        modifier="" if modifier == "+0" else modifier,
        added=attack.added,
        most=dice.high,
        worth=min(attack.skill.value, 95) * max(0.1, (dice.low + dice.high) / 2 - 1),
        size=SIZES.index(attack.size()),
        parry_size=SIZES.index(attack.size(parrying=True)),
        reach=REACHES.index(use.reach or "T"),
        hands=hands,
        natural=weapon is None,
        ranged=use.ranged,
        thrown=use.grip == "thrown",
        shield=bool(weapon and weapon.kind == "shield"),
        parries=not use.ranged and not (own and weapon is None),
        # The book gives no Range for a thrown spear or knife.
        metres=float(use.range or 10),
        load=use.load,
        ammunition=attack.ammunition,
        manoeuvres=use.manoeuvres,
        ap=weapon.ap + attack.extra_armour if weapon else 0,
        hp=weapon.hp if weapon else 0,
        pierces=attack.pierces,
        foes_defence=sum(b.amount for b in bonuses if b.does == "foe's defence"),
        spells={split(effect.name)[0]: effect.strength for effect in attack.spells},
        special=own or NOTHING_SPECIAL,
    )


class Figures:
    def __init__(self, sheet: LegendSheet) -> None:
        # For what is wanted seldom. Its wounds, conditions and points are stale.
        self.sheet = sheet
        self.book = sheet.book
        self.traits = sheet.character.creature or NO_TRAITS
        self.pooled = self.traits.wounds != "locations"
        # A round changes something for it, even with no condition or spell.
        self.lively = self.traits.wounds == "general" or self.traits.regeneration > 0
        self.scores = sheet.scores
        self.size = sheet.scores["SIZ"]
        self.spots: dict[str, Spot] = sheet.spots
        self.body = {name: place.spot for name, place in sheet.body.items()}
        by_face = {n: name for name, p in sheet.body.items() for n in faces(p.d20)}
        self.by_d20 = [by_face.get(face, "") for face in range(21)]
        self.arms = [name for name, spot in sheet.spots.items() if spot.part == "arm"]
        self.arms.sort(key=lambda name: "right" not in name)
        # Each vital location, with the damage that would make a Serious Wound there.
        self.vitals = [
            (name, spot.hit_points + spot.armour)
            for name, spot in self.body.items()
            if spot.vital
        ] or [(name, spot.hit_points) for name, spot in self.body.items()]
        self.repertoire: list[tuple[str, KnownSpell]] | None = None  # for tactics
        self.workings: dict[Hashable, Any] = {}  # See `casting._ready`.

        # Of a Divine spell that is held twice, one that is not spent.
        by_use = sorted(sheet.spells, key=lambda spell: -spell.spent)
        self.spells = {spell.name: spell for spell in by_use}
        self.four_legged = sheet.plan.four_legged
        self.actions = sheet.unhindered["combat_actions"]
        self.strike_rank = sheet.unhindered["strike_rank"]
        self.movement = sheet.unhindered["movement"]
        self.magic_points = sheet.attributes["magic_points"].value
        self.hero_points = (
            sheet.attributes["hero_points"].value - sheet.character.play.hero_points
        )
        self.weariness = sheet.unhindered["skill_modifier"]
        self.burden = OVERLOAD_PENALTY if sheet.overloaded else 0
        self.skills = {name: skill.value for name, skill in sheet.skills.items()}
        self.attacks = [arms_of(sheet, attack) for attack in sheet.attacks]
        self.best_close = max(
            (a.worth for a in self.attacks if not a.ranged), default=0
        )
