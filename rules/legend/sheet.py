"""The Legend sheet. The stages of `derive` fill it in."""

from typing import Any

from attrs import Factory, define

from rules import dice
from rules.legend.book import LegendBook
from rules.legend.character import Adventurer, StartingMoney
from rules.legend.entries.bodies import BodyPlan, faces
from rules.legend.entries.origins import Profession, Species
from rules.legend.entries.skills import Need
from rules.legend.entries.tables import Tier
from rules.legend.holdings import (
    Ask,
    Attack,
    HeldSkill,
    KnownSpell,
    Membership,
    Offer,
    OwnedArmour,
    Place,
    Possession,
    Spot,
)
from rules.legend.money import coins
from rules.legend.state import Condition
from rules.legend.terms import share
from rules.names import labelled, sort_key
from rules.sheet import Boxes, Figure, Outline, Sheet

OVERLOAD_PENALTY = -20
SAVES = ("Evade", "Resilience", "Persistence")
PLIGHTS = ("dead", "dying", "unconscious", "incapacitated")


@define(kw_only=True)
class LegendSheet(Sheet):
    character: Adventurer
    book: LegendBook
    tier: Tier
    species: Species
    plan: BodyPlan
    roller: dice.Roller | None = None  # set only to make missing rolls on the way
    age: int | None = None
    characteristics: dict[str, Figure] = Factory(dict)
    scores: dict[str, int] = Factory(dict)
    has_scores: bool = False
    attributes: dict[str, Figure] = Factory(dict)
    damage_modifier: str = "+0"
    body: dict[str, Place] = Factory(dict)
    spots: dict[str, Spot] = Factory(dict)  # with the limbs that one total leaves out
    worn: dict[str, tuple[str, int]] = Factory(dict)  # the best piece on each location

    armour_penalty: int = 0
    skills: dict[str, HeldSkill] = Factory(dict)
    profession: Profession | None = None  # None too if it does not fit the culture
    granted: frozenset[str] = frozenset()  # held before free points were spent
    held_at_creation: frozenset[str] = frozenset()
    skill_cap: int | None = None
    offers: list[Offer] = Factory(list)
    misfits: list[tuple[str, str, str]] = Factory(list)  # source, column, pick
    asks: dict[str, Ask] = Factory(dict)
    left: dict[str, int] = Factory(dict)  # points still to spend, by kind
    may_marry: bool = False
    family: list[str] = Factory(list)
    events: list[str] = Factory(list)
    acquaintances: list[tuple[str, ...]] = Factory(list)  # each may be of these kinds
    memberships: dict[str, Membership] = Factory(dict)
    abilities: list[str] = Factory(list)
    dedicated: dict[str, int] = Factory(dict)
    spells: list[KnownSpell] = Factory(list)
    money: Figure = Factory(lambda: Figure("Money"))
    possessions: dict[str, Possession] = Factory(dict)
    starting_money: StartingMoney = Factory(StartingMoney)
    at_creation: dict[str, int] = Factory(dict)  # how many of each possession
    small_things: int = 0
    pieces: list[OwnedArmour] = Factory(list)  # those since given up too
    namesakes: dict[str, int] = Factory(dict)  # how many pieces have each name
    armour: list[OwnedArmour] = Factory(list)
    attacks: list[Attack] = Factory(list)
    load: Figure = Factory(lambda: Figure("Encumbrance"))
    now: dict[str, Figure] = Factory(dict)  # figures as hurt and tired as they are
    unhindered: dict[str, int] = Factory(dict)  # `now`, but for conditions
    conditions: list[Condition] = Factory(list)
    helpless: str = ""  # the condition that stops every deed
    forbidden: dict[str, str] = Factory(dict)  # a deed, and why
    disabled: set[str] = Factory(set)  # limbs
    halved: str = ""  # the condition that halves every skill
    in_a_fight: dict[str, int] = Factory(dict)  # modifiers to attack and defence

    def chance(self, skill: Figure, fighting: bool = False) -> Figure:
        """A skill, or an attack or parry, as fatigue, load and conditions leave it."""
        held = skill.entry if isinstance(skill, HeldSkill) else None
        fighting = fighting or skill.name == "Evade"
        parts = list(self.now["skill_modifier"].parts)
        if self.halved:
            parts.insert(0, (f"{self.halved}: halved", -(skill.value // 2)))
        if self.overloaded and (held is None or held.physical):
            parts.append(("Overloaded", OVERLOAD_PENALTY))
        if fighting:
            parts += self.in_a_fight.items()
        return Figure(skill.name, *skill.parts, *parts, form="{}%") if parts else skill

    def chances(self, *kinds: str) -> list[Figure]:
        return [self.chance(skill) for kind in kinds for skill in self.listed(kind)]

    def listed(self, kind: str) -> list[HeldSkill]:
        """A wolf can roll Dance like anyone, but its sheet need not say so."""
        creature, skills = self.character.creature, self.skills_of(kind)
        if creature and creature.skills and kind == "common":
            wanted = {*creature.skills, "Evade", "Persistence", "Resilience"}
            return [skill for skill in skills if skill.name in wanted]
        return skills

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

    def belongings(self) -> list[OwnedArmour | Possession]:
        return [*self.armour, *self.possessions.values()]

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

    def shown_scores(self) -> dict[str, int]:
        return self.scores

    def actions_text(self) -> str:
        """With the one more that a shield gives, as `3+1`."""
        creature, actions = self.character.creature, self.now["combat_actions"]
        given = creature and creature.combat_actions is not None
        shield = any(a.weapon and a.weapon.kind == "shield" for a in self.attacks)
        return (
            f"{actions}+1" if shield and actions.value and not given else str(actions)
        )

    def armour_text(self) -> str:
        points = sorted({place.armour.value for place in self.body.values()})
        return f"{points[0]}–{points[-1]}" if points[1:] else str(points[0])

    def key_figures(self) -> dict[str, str]:
        styles: list[Figure] = [*self.skills_of("style")]
        if self.character.creature:
            styles = [attack.skill for attack in self.attacks]
        best = max(styles or [self.skills["Unarmed"]], key=lambda skill: skill.value)
        most = sum(place.spot.hit_points for place in self.body.values())
        return {
            "Actions": self.actions_text(),
            "Strike Rank": str(self.now["strike_rank"]),
            "HP": f"{sum(place.now for place in self.body.values())}/{most}",
            "AP": self.armour_text(),
            "Damage": self.damage_modifier,
            "Magic": f"{self.now['magic_points']}/{self.attributes['magic_points']}",
            "Hero": str(self.attributes["hero_points"]),
            "Best style": f"{best} {best.name}",
        }

    def skill_values(self) -> dict[str, int]:
        return {name: skill.value for name, skill in sorted(self.skills.items())}

    def plight(self) -> str:
        names = {condition.name for condition in self.conditions}
        if self.helpless:
            names.add("incapacitated")
        return next((labelled(name) for name in PLIGHTS if name in names), "")

    def at_work(self) -> list[str]:
        """Each condition, poison, disease and effect, with the time left."""
        play = self.character.play
        return [
            *dict.fromkeys(condition.described() for condition in self.conditions),
            *(infection.name for infection in play.infections),
            *(effect.described() for effect in play.effects),
        ]

    def condition_text(self) -> str:
        play = self.character.play
        if self.helpless == "dead":
            return "Dead"
        states = [
            *self.at_work(),
            *(f"{p.name}: {p.wound}" for p in self.body.values() if p.wound),
            *([play.fatigue] if play.fatigue != "Fresh" else []),
            *(["Overloaded"] if self.overloaded else []),
        ]
        return ", ".join(states)

    def _attack_line(self, attack: Attack) -> str:
        use = attack.use
        measures = "/".join(filter(None, [use.size, use.distance]))
        figures = [str(self.chance(attack.skill, True)), attack.damage, measures]
        return " ".join(filter(None, [attack.name, *figures]))

    def stat_block(self) -> Outline:
        saves = [self.chance(self.skills[name]) for name in SAVES]
        others = self.chances("common", "advanced", "magic", "style")
        others = sorted(
            (s for s in others if s.name not in SAVES), key=lambda s: -s.value
        )
        if creature := self.character.creature:  # The rest are at their base.
            others = [skill for skill in others if skill.name in creature.skills]
        shown = {"combat_actions": self.actions_text()}
        attributes = [
            f"{fresh.name} {shown.get(name) or self.now.get(name, fresh)}"
            for name, fresh in self.attributes.items()
            if fresh.value or not creature or name != "hero_points"
        ]
        locations = [
            f"{place.name} {place.armour}/{place.hit_points} ({place.d20})"
            for place in self.body.values()
        ]
        return [
            ("Attacks", list(map(self._attack_line, self.attacks))),
            ("Defences", [f"{skill.name} {skill}" for skill in saves]),
            ("Attributes", [f"Damage Modifier {self.damage_modifier}", *attributes]),
            ("Condition", [text] if (text := self.condition_text()) else []),
            ("AP/HP", locations),
            *((name, [text]) for name, text in self.traits().items()),
            ("Spells", [str(spell) for spell in self.spells]),
            ("Heroic Abilities", self.abilities),
            ("Characteristics", [f"{c} {n}" for c, n in self.shown_scores().items()]),
            ("Skills", [f"{skill.name} {skill}" for skill in others]),
        ]

    def powers(self) -> dict[str, str]:
        spells = {str(spell): spell.entry.summary for spell in self.spells}
        return spells | {n: self.book.abilities[n].summary for n in self.abilities}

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

        return [
            ("Belongings", [self.purse, *map(str, self.belongings())]),
            ("Factions", [str(member) for member in self.memberships.values()]),
            ("Family", self.family),
            ("Background", self.events),
            ("People", self.people()),
            ("Description", character.description.splitlines()),
            ("Notes", character.notes.splitlines()),
        ]

    def wound_tracks(self) -> list[Boxes]:
        """They go past zero to a Major Wound; or, for one total, to death."""
        tracks = []
        for place in sorted(self.body.values(), key=lambda p: -faces(p.d20).start):
            most, label = place.spot.hit_points, f"{place.d20} {place.name}"
            size = 2 * most
            if creature := self.character.creature:
                sizes = {"general": most + share(most, 2), "underling": most}
                size = sizes.get(creature.wounds, size)
            label = f"{label}, {place.armour} AP, {most} HP".replace("-", "–", 1)
            tracks.append(Boxes(label, size, place.damage, most))
        return tracks

    def every_figure(self) -> dict[str, str]:
        numbers = [
            *self.characteristics.values(),
            *self.attributes.values(),
            *self.skills.values(),
            self.load,
        ]
        return {
            **{figure.name: str(figure) for figure in numbers},
            **{
                f"{p.name} AP/HP": f"{p.armour}/{p.hit_points}"
                for p in self.body.values()
            },
            **{f"{a.name} attack": f"{a.skill}, {a.use}" for a in self.attacks},
            **{f"{a.name} AP/HP": a.sturdiness for a in self.attacks},
            **{f"{s.name} spell": s.particulars() for s in self.spells},
            **{f"Number of {p.name}": str(p.count) for p in self.possessions.values()},
            "Purse": self.purse,
        }

    def figures_json(self) -> dict[str, Any]:
        return {
            "characteristics": self.shown_scores(),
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
            "conditions": [condition.name for condition in self.conditions],
            "effects": [effect.tag for effect in self.character.play.effects],
            "attacks": [
                {"name": a.name, "skill": a.skill.value, "damage": a.damage}
                for a in self.attacks
            ],
            "spells": [str(spell) for spell in self.spells],
            "money": self.purse,
            "encumbrance": self.load.value,
        }
