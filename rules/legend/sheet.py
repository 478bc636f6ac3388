"""The Legend sheet. The stages of `derive` fill it in."""

from typing import Any

from attrs import Factory, define, frozen

from rules import dice
from rules.legend.book import LegendBook
from rules.legend.character import Adventurer
from rules.legend.entries.equipment import Use, Weapon
from rules.legend.entries.origins import Choice, Faction, Species
from rules.legend.entries.skills import Need, Skill, Style
from rules.legend.entries.spells import Spell
from rules.legend.entries.tables import Tier
from rules.legend.money import coins
from rules.legend.terms import CHARACTERISTICS
from rules.names import key, labelled, sort_key, split
from rules.sheet import Figure, Outline, Sheet


class HeldSkill(Figure):
    __slots__ = ("entry",)
    entry: Skill | Style

    def matches(self, pattern: str) -> bool:
        """Whether a name, a bare `Lore` or a `spear style` stands for this skill."""
        if pattern.endswith(" style") and isinstance(self.entry, Style):
            return self.entry.belongs_to(pattern.removesuffix(" style"))
        return key(pattern) in (key(self.name), key(split(self.name)[0]))


@define
class Ask:
    """A roll that creation calls for."""

    name: str
    label: str
    dice: str
    total: int | None
    optional: bool
    outcome: str = ""


@frozen
class Offer:
    """One choice of a culture or profession, with the picks that fill it."""

    source: str
    choice: Choice
    options: tuple[str, ...]
    picks: list[str]


@define
class KnownSpell:
    name: str
    entry: Spell
    tradition: str
    magnitude: int
    skill: str  # the skill that casts it; empty if the adventurer lacks it
    source: str = ""  # the Pact or grimoire that holds it
    spent: bool = False

    def __str__(self) -> str:
        strength = "" if self.tradition == "sorcery" else f" {self.magnitude}"
        return f"{self.name}{strength}{' (spent)' if self.spent else ''}"


@define
class Membership:
    faction: Faction
    name: str
    rank: int
    years: int

    def __str__(self) -> str:
        return f"{self.faction.titles[self.rank]}, {self.name}"


@define
class Possession:
    name: str
    count: int
    enc: int  # of them all
    carried: bool = True

    def __str__(self) -> str:
        return f"{self.name} × {self.count}" if self.count != 1 else self.name


@frozen
class Attack:
    name: str
    weapon: Weapon | None
    use: Use
    skill: Figure
    damage: str

    @property
    def ammunition(self) -> tuple[str, ...]:
        """The kinds that it can use. Empty if it needs none."""
        return self.weapon.ammunition if self.weapon and self.use.ranged else ()

    @property
    def sturdiness(self) -> str:
        return f"{self.weapon.ap}/{self.weapon.hp}" if self.weapon else ""


@define
class Place:
    """A hit location."""

    hit_points: Figure
    armour: Figure
    damage: int = 0

    @property
    def now(self) -> int:
        return self.hit_points.value - self.damage

    @property
    def wound(self) -> str:
        if not self.damage:
            return ""
        if self.now > 0:
            return "minor"
        return "major" if self.now <= -self.hit_points.value else "serious"


@define(kw_only=True)
class LegendSheet(Sheet):
    character: Adventurer
    book: LegendBook
    tier: Tier
    species: Species
    roller: dice.Roller | None = None  # set only to make missing rolls on the way
    age: int | None = None
    characteristics: dict[str, Figure] = Factory(dict)
    scores: dict[str, int] = Factory(dict)
    has_scores: bool = False
    attributes: dict[str, Figure] = Factory(dict)
    damage_modifier: str = "+0"
    body: dict[str, Place] = Factory(dict)
    worn: dict[str, tuple[str, int]] = Factory(dict)  # the best piece on each location
    pieces_seen: dict[str, int] = Factory(dict)
    armour_penalty: int = 0
    skills: dict[str, HeldSkill] = Factory(dict)
    granted: frozenset[str] = frozenset()  # held before free points were spent
    skill_cap: int | None = None
    offers: list[Offer] = Factory(list)
    misfits: list[tuple[str, str, str]] = Factory(list)  # source, column, pick
    asks: dict[str, Ask] = Factory(dict)
    left: dict[str, int] = Factory(dict)  # points still to spend, by kind
    family: list[str] = Factory(list)
    events: list[str] = Factory(list)
    acquaintances: list[tuple[str, ...]] = Factory(list)  # each may be of these kinds
    memberships: dict[str, Membership] = Factory(dict)
    abilities: list[str] = Factory(list)
    dedicated: dict[str, int] = Factory(dict)
    spells: list[KnownSpell] = Factory(list)
    money: Figure = Factory(lambda: Figure("Money"))
    possessions: dict[str, Possession] = Factory(dict)
    armour: list[Possession] = Factory(list)
    attacks: list[Attack] = Factory(list)
    load: Figure = Factory(lambda: Figure("Encumbrance"))
    now: dict[str, Figure] = Factory(dict)  # figures as hurt and tired as they are

    def learn(self, name: str) -> HeldSkill:
        """The skill, which starts at its base if it is not yet held."""
        skill = self.skills.get(name)
        if skill is None:
            skill = self.skills[name] = self.untrained(name)
        return skill

    def untrained(self, name: str) -> HeldSkill:
        entry = self.book.skill(name)
        base = sum([self.scores[characteristic] for characteristic in entry.base])
        skill = HeldSkill(name, (self.book.formulas[entry.name], base), form="{}%")
        skill.entry = entry
        return skill

    def ask(self, name: str, label: str, text: str, optional: bool = False) -> Ask:
        """Calls for a roll. Its total is None unless it is stored and possible."""
        roll, rolled = self.character.rolls.get(name), dice.parse(text)
        if roll is None and self.roller and not optional:
            roll = self.character.rolls[name] = self.roller.roll(text, label)
        ask = self.asks[name] = Ask(
            name, label, text, roll.total if roll else None, optional
        )
        if roll is None:
            if not optional:
                self.decide(f"rolls.{name}", f"Roll {text} for {label.lower()}.")
        elif not rolled.low <= roll.total <= rolled.high:
            ask.total = None
            self.problem(
                f"rolls.{name}",
                f"{text} gives {rolled.low} to {rolled.high}, not {roll.total}.",
            )
        return ask

    def matching(self, pattern: str) -> list[HeldSkill]:
        return [skill for skill in self.skills.values() if skill.matches(pattern)]

    def meets(self, need: Need) -> bool:
        good = {name for name in need.any if self.scores.get(name, -1) >= need.at}
        if not self.scores.keys() >= set(need.any):
            high = [skill for skill in self.skills.values() if skill.value >= need.at]
            good |= {skill.name for skill in high if any(map(skill.matches, need.any))}
        return len(good) >= need.count

    def held(self, base: str) -> list[str]:
        """The names of the held skills with a base such as `Pact`."""
        return [name for name, skill in self.skills.items() if skill.entry.name == base]

    def skills_of(self, kind: str) -> list[HeldSkill]:
        found = [skill for skill in self.skills.values() if skill.entry.kind == kind]
        return sorted(found, key=lambda skill: sort_key(skill.name))

    @property
    def capacity(self) -> int:
        return self.scores["STR"] + self.scores["SIZ"]

    @property
    def overloaded(self) -> bool:
        return self.has_scores and self.load.value > self.capacity

    @property
    def purse(self) -> str:
        return coins(self.money.value)

    def headline(self) -> str:
        character = self.character
        words = [
            self.tier.name if self.tier.extra else "",
            character.culture.name,
            "" if self.species.name == "Human" else self.species.name,
            character.profession.name,
        ]
        who = labelled(" ".join(filter(None, words)) or "Legend adventurer")
        return f"{who}, aged {self.age}" if self.age is not None else who

    def key_figures(self) -> dict[str, str]:
        styles = self.skills_of("style") or [self.skills["Unarmed"]]
        best = max(styles, key=lambda skill: skill.value)
        return {
            "Actions": str(self.now["combat_actions"]),
            "Strike Rank": str(self.now["strike_rank"]),
            "Damage": self.damage_modifier,
            "Magic": f"{self.now['magic_points']}/{self.attributes['magic_points']}",
            "Hero": str(self.attributes["hero_points"]),
            "Best style": f"{best} {best.name}",
        }

    def skill_values(self) -> dict[str, int]:
        return {name: skill.value for name, skill in sorted(self.skills.items())}

    def condition_text(self) -> str:
        fatigue = self.character.play.fatigue
        down = any(place.wound == "major" for place in self.body.values())
        states = [
            *(["Out of action"] if down else []),
            *(f"{labelled(n)}: {p.wound}" for n, p in self.body.items() if p.wound),
            *([fatigue] if fatigue != "Fresh" else []),
            *(["Overloaded"] if self.overloaded else []),
        ]
        return ", ".join(states)

    def stat_block(self) -> Outline:
        def skills(*kinds: str) -> list[str]:
            found = [skill for kind in kinds for skill in self.skills_of(kind)]
            return [f"{s.name} {s}" for s in sorted(found, key=lambda s: -s.value)]

        attributes = [
            f"{fresh.name} {self.now.get(name, fresh)}"
            for name, fresh in self.attributes.items()
        ]
        return [
            ("Characteristics", [f"{c} {self.scores[c]}" for c in CHARACTERISTICS]),
            ("Attributes", [f"Damage Modifier {self.damage_modifier}", *attributes]),
            (
                "AP/HP",
                [
                    f"{labelled(name)} {place.armour}/{place.hit_points}"
                    for name, place in self.body.items()
                ],
            ),
            ("Condition", [text] if (text := self.condition_text()) else []),
            (
                "Attacks",
                [f"{a.name} {a.skill} {a.damage}".strip() for a in self.attacks],
            ),
            ("Skills", skills("common", "advanced", "magic", "style")),
            ("Spells", [str(spell) for spell in self.spells]),
            ("Heroic Abilities", self.abilities),
        ]

    def people(self) -> list[str]:
        named = [
            f"{labelled(p.kind)}:"
            f" {'. '.join(filter(None, [p.name, p.note])) or 'unnamed'}"
            for p in self.character.people
        ]
        unnamed = [f"{labelled(' or '.join(k))}: unnamed" for k in self.acquaintances]
        connected = [
            f"Connection: {'. '.join(filter(None, [c.with_, c.event]))}"
            for c in self.character.connections
            if c.with_
        ]
        return named + unnamed + connected

    def story(self) -> Outline:
        character = self.character
        belongings = [*self.armour, *self.possessions.values()]
        return [
            ("Belongings", [self.purse, *map(str, belongings)]),
            ("Factions", [str(member) for member in self.memberships.values()]),
            ("Family", self.family),
            ("Background", self.events),
            ("People", self.people()),
            ("Description", character.description.splitlines()),
            ("Notes", character.notes.splitlines()),
        ]

    def wound_tracks(self) -> list[tuple[str, int, int]]:
        return [
            (
                f"{labelled(name)}, {place.armour} AP",
                place.hit_points.value,
                place.damage,
            )
            for name, place in self.body.items()
        ]

    def figures_json(self) -> dict[str, Any]:
        return {
            "characteristics": self.scores,
            "attributes": {
                "damage_modifier": self.damage_modifier,
                **{name: figure.value for name, figure in self.attributes.items()},
            },
            "hit_points": {name: p.hit_points.value for name, p in self.body.items()},
            "armour_points": {name: p.armour.value for name, p in self.body.items()},
            "condition": {
                "wounds": {name: p.wound for name, p in self.body.items() if p.wound},
                **{name: figure.value for name, figure in self.now.items()},
            },
            "attacks": [
                {"name": a.name, "skill": a.skill.value, "damage": a.damage}
                for a in self.attacks
            ],
            "spells": [str(spell) for spell in self.spells],
            "money": self.purse,
            "encumbrance": self.load.value,
        }
