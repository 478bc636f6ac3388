"""A spell or ability that has been cast, on its way to one target."""

from collections.abc import Mapping

from attrs import frozen

from rules.durations import Seconds
from rules.errors import Refusal
from rules.legend import weapons
from rules.legend.entries.powers import LASTING, SUBJECT, Change, Power
from rules.legend.holdings import Spot
from rules.legend.play import events, rolls, states, wounds
from rules.legend.play.actor import Who
from rules.legend.sheet import LegendSheet
from rules.legend.state import Bonus, Effect, Play
from rules.legend.terms import Location
from rules.names import key, split
from rules.values import Count, Flag, Line

NOBODY = "nobody"  # as a target: someone who has no sheet here


@frozen(kw_only=True)
class Aim:
    """The caster's choices. What is left out goes by what suits the spell."""

    targets: tuple[Line, ...] = ()  # ids; a blank one is the caster
    weapon: Line = ""
    location: Location = ""
    willing: Flag = False  # the target does not resist
    hinders: Flag = False  # Fate goes against the target
    to_styles: Flag = False  # a Heroic Aura helps in a fight, and not to resist
    language: Line = ""  # what a Linguist picks up
    wards: Count = 0  # the points of Shield that go against spells
    scores: tuple[Count, ...] = ()  # STR, CON, SIZ and DEX in a new shape


@frozen(kw_only=True)
class Working:
    """It needs nothing of its caster's sheet, so it can wait for an answer."""

    name: Line
    power: Power
    aim: Aim = Aim()
    magnitude: Count = 0
    strength: Count = 0
    lasts: Flag = False
    seconds: Seconds = 0
    resist: Line = ""  # the skill
    caster: Line = ""  # an id
    species: Line = ""
    source: Line = ""  # the Pact or grimoire
    devotion: Count = 0  # the caster's skill in that
    chance: Count = 0
    roll: Count = 0

    @property
    def subject(self) -> str:
        return split(self.name)[1]

    @property
    def blow(self) -> rolls.Strike | None:
        return (self.name, self.chance, self.roll) if self.roll else None

    def size(self, change: Change) -> int:
        return change.amount + change.each * self.strength

    def bonuses(self) -> list[Bonus]:
        sign = -1 if self.aim.hinders and self.power.name == "Fate" else 1
        return [
            Bonus(
                change.does,
                tuple(
                    self.subject if key(name) == key(SUBJECT) else name
                    for name in change.of
                ),
                sign * self.size(change),
                change.percent,
                change.dice,
            )
            for change in self.power.effects
            if change.does in LASTING
        ]


def weapon_for(sheet: LegendSheet, power: Power, name: str, chosen: str) -> str:
    """The chosen weapon, or else the best that suits: a spear, for True (Spear)."""
    if not power.weapon:
        return ""
    suitable = [
        attack.weapon.name if attack.weapon else attack.name
        for attack in sheet.attacks
        if weapons.suits(power.weapon, attack.weapon, attack.use)
    ]
    suitable = [weapon for weapon in suitable if key(split(name)[1]) in key(weapon)]
    if chosen and chosen not in suitable:
        raise Refusal(f"{name} cannot be put on a {chosen}.")
    if not suitable:
        raise Refusal(f"{sheet.title} has no weapon that {name} suits.")
    return chosen or suitable[0]


def linger(
    who: Who, working: Working, bonuses: list[Bonus], strength: int | None = None
) -> bool:
    """Puts the spell on the sheet, unless one that is there rules it out."""
    power = working.power
    try:
        weapon = weapon_for(who.figures.sheet, power, working.name, working.aim.weapon)
    except Refusal:
        who.note(events.Foiled(working.name, "a lack of any weapon that it suits"))
        return False
    effect = Effect(
        working.name,
        working.magnitude,
        working.strength if strength is None else strength,
        working.seconds,
        weapon,
        bonuses,
        power.once,
        power.sole,
        list(power.excludes),
        power.afterwards,
        hostile=power.harmful and who.id != working.caster,
        missile=power.weapon == "missile",
    )
    alongside = [other for other in who.play.effects if other.weapon == weapon]
    for other in alongside:
        same = key(other.name) == key(effect.name)
        weaker = (effect.strength, effect.magnitude) < (other.strength, other.magnitude)
        if (same and weaker) or _excludes(effect, other) or _excludes(other, effect):
            who.note(events.Foiled(effect.label, other.label))
            return False
    for other in alongside:
        if key(other.name) == key(effect.name):
            other.afterwards = 0  # It goes on, under the new casting.
            states.end_effect(who, other)
    states.begin_effect(who, effect)
    return True


def _excludes(one: Effect, other: Effect) -> bool:
    return bool(
        {key(other.name), key(split(other.name)[0])} & set(map(key, one.excludes))
    )


def worst_hurt(play: Play, spots: Mapping[str, Spot]) -> list[str]:
    """The hurt locations, the nearest to being destroyed first."""
    hurt = [name for name in spots if play.damage.get(name)]
    return sorted(hurt, key=lambda name: -play.damage[name] / spots[name].hit_points)


def aimed_at(who: Who, working: Working) -> str:
    """The location chosen for a blow, or a random one."""
    chosen = working.aim.location
    return chosen if chosen in who.figures.body else wounds.hit_location(who)


def to_heal(who: Who, working: Working, count: int = 1) -> list[str]:
    hurt = worst_hurt(who.play, who.figures.body)
    if chosen := working.aim.location:
        others = [name for name in hurt if name != chosen]
        hurt = ([chosen] if chosen in hurt else []) + others[: count - 1]
    if not hurt:
        who.note(events.Foiled(working.name, "a body with no hurt there"))
    return hurt[:count]
