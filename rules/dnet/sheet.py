"""The DragonNet sheet."""

from typing import Any

from attrs import Factory, define, frozen

from rules.dnet.book import Armour, DragonBook, Item, Weapon
from rules.dnet.character import Character
from rules.names import counted, key, listed, sort_key, split
from rules.sheet import Boxes, Figure, Outline, Sheet


@frozen
class Attack:
    weapon: Weapon
    total: Figure
    damage: Figure


@define(kw_only=True)
class DragonSheet(Sheet):
    character: Character
    book: DragonBook
    talents: dict[str, Figure] = Factory(dict)
    skills: dict[str, Figure] = Factory(dict)  # specialties too, as `Stealth (Hiding)`
    given: dict[str, int] = Factory(dict)  # EP from the culture and careers
    spare: dict[str, int] = Factory(dict)  # EP that count towards the next level
    spelt: dict[str, str] = Factory(dict)
    attributes: dict[str, Figure] = Factory(dict)
    creation_points_left: int = 0
    combat: dict[str, Figure] = Factory(dict)
    attacks: list[Attack] = Factory(list)
    gear: list[Item] = Factory(list)  # as worn as play has left it
    wear: dict[str, dict[str, int]] = Factory(dict)  # by tag
    broken: list[str] = Factory(list)  # tags
    resistance: Figure = Factory(lambda: Figure("Resistance"))
    # The talent that the book, or a weapon, ties to a specialty.
    fixed_talents: dict[str, str] = Factory(dict)
    gained: dict[str, int] = Factory(dict)  # levels bought in play, by skill or talent

    def spelling(self, name: str) -> str:
        """One spelling for a specialty that is written in several."""
        return self.spelt.setdefault(key(name), name)

    def level(self, name: str) -> int:
        figure = self.skills.get(self.spelt.get(key(name), name))
        return figure.value if figure else 0

    def specialties(self, skill: str) -> list[str]:
        names = [n for n in self.skills if n != skill and split(n)[0] == skill]
        return sorted(names, key=sort_key)

    def total(self, name: str, talent: str = "", label: str = "") -> Figure:
        """Talent + skill + specialty, for a skill or a `Skill (Specialty)`."""
        skill, specialty = split(name)
        talent = (
            talent
            or self.fixed_talents.get(key(name))
            or self.book.skills[skill].talent
        )
        total = Figure(
            label or name or talent, (talent, self.talents[talent].value), form="{:+}"
        )
        total.add(skill, self.level(skill))
        total.add(specialty, self.level(name) if specialty else 0)
        return self._with_effects(total, skill, name)

    def talent_alone(self, talent: str) -> Figure:
        return self._with_effects(
            Figure(talent, (talent, self.talents[talent].value), form="{:+}")
        )

    def _with_effects(self, total: Figure, *names: str) -> Figure:
        for effect in self.character.play.effects:
            if not effect.to or key(effect.to) in map(key, names):
                total.add(effect.name, effect.modifier)
        return total

    def plight(self) -> str:
        state = self.character.play.state
        return "" if state == "awake" else state.capitalize()

    def headline(self) -> str:
        character = self.character
        if character.creature:
            return character.creature.kind or "Creature"
        origin = ", ".join(filter(None, [character.species, character.culture]))
        return (
            " · ".join(filter(None, [origin, listed(character.careers)]))
            or "DragonNet character"
        )

    def key_figures(self) -> dict[str, str]:
        totals = [attack.total for attack in self.attacks] or [self.combat["Melee"]]
        best = max(totals, key=lambda total: total.value)
        return {
            "Dodge": str(self.combat["Dodge"]),
            "Parry": str(self.combat["Parry"]),
            "Resistance": str(self.resistance),
            "Injury": f"{self.character.play.injury}/{self.attributes['unconscious']}",
            "EP": str(self.attributes["experience_points_left"]),
            "Best attack": f"{best} {best.name}",
        }

    def skill_values(self) -> dict[str, int]:
        return {
            name: self.skills[name].value for name in sorted(self.skills, key=sort_key)
        }

    def traits(self) -> dict[str, str]:
        creature, found = self.character.creature, {}
        if creature is None:
            return {}
        if creature.undead:
            found["Undead"] = "It makes no Unconscious check."
        if creature.regeneration:
            found["Regeneration"] = f"Heals {creature.regeneration} injury a round."
        if creature.size:
            found["Size"] = f"{creature.size:+} to the TD of missiles."
        return found | creature.traits

    def hurts(self) -> list[str]:
        play = self.character.play
        states = [
            self.plight(),
            f"Injury {play.injury}" if play.injury else "",
            f"Fatigue {play.fatigue}" if play.fatigue else "",
        ]
        return [state for state in states if state]

    def at_work(self) -> list[str]:
        return [effect.described() for effect in self.character.play.effects]

    def condition_text(self) -> str:
        return ", ".join(self.hurts() + self.at_work())

    def describe(self, item: Item) -> str:
        figures = f"Quality {item.quality}"
        if isinstance(item, Weapon):
            figures = (
                f"impact {item.impact}, minimum STR {item.minimum_strength:+},"
                f" {figures}"
            )
        elif isinstance(item, Armour):
            figures = f"resistance {item.resistance}, {figures}"
        return f"{item.name} ({'broken' if item.tag in self.broken else figures})"

    def belongings(self) -> list[str]:
        coins = self.character.play.coins
        return [
            *map(self.describe, self.gear),
            *([counted(coins, "coin")] if coins else []),
        ]

    def stat_block(self) -> Outline:
        limits = [
            self.attributes["unconscious"],
            self.attributes["death"],
            self.resistance,
        ]
        return [
            (
                "Attacks",
                [f"{a.weapon.name} {a.total}, damage {a.damage}" for a in self.attacks],
            ),
            ("Combat", [f"{name} {figure}" for name, figure in self.combat.items()]),
            ("Thresholds", [f"{figure.name} {figure}" for figure in limits]),
            ("Condition", [text] if (text := self.condition_text()) else []),
            *((name, [text]) for name, text in self.traits().items()),
            ("Talents", [f"{name} {figure}" for name, figure in self.talents.items()]),
            (
                "Skills",
                [f"{name} {level}" for name, level in self.skill_values().items()],
            ),
        ]

    def story(self) -> Outline:
        points = [self.attributes[f"{k}_points_left"] for k in ("talent", "experience")]
        return [
            ("Points", [f"{figure.name} {figure}" for figure in points]),
            ("Gear", self.belongings()),
            ("Concept", self.character.concept.splitlines()),
            ("Notes", self.character.notes.splitlines()),
        ]

    def wound_tracks(self) -> list[Boxes]:
        awake, alive = (self.attributes[n].value for n in ("unconscious", "death"))
        label = f"Injury: {awake}, then {alive}"
        return [Boxes(label, max(awake, alive), self.character.play.injury, awake)]

    def every_figure(self) -> dict[str, str]:
        numbers = [
            *self.talents.values(),
            *self.attributes.values(),
            *self.combat.values(),
            *map(self.total, self.skills),
        ]
        return {figure.name: str(figure) for figure in numbers}

    def figures_json(self) -> dict[str, Any]:
        play = self.character.play
        return {
            "talents": {name: figure.value for name, figure in self.talents.items()},
            "attributes": {
                name: figure.value for name, figure in self.attributes.items()
            },
            "combat": {
                name.lower(): figure.value for name, figure in self.combat.items()
            },
            "attacks": [
                {
                    "name": a.weapon.name,
                    "total": a.total.value,
                    "damage": a.damage.value,
                }
                for a in self.attacks
            ],
            "condition": {
                "injury": play.injury,
                "fatigue": play.fatigue,
                "state": play.state,
            },
            "effects": [effect.name for effect in play.effects],
        }
