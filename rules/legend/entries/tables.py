"""Rows of Legend's fixed tables."""

from typing import Annotated

from attrs import frozen

from rules.book import Entry, Facts
from rules.legend.terms import DiceRoll, Modifier, Rank, Relation
from rules.names import listed
from rules.values import Brief, Count, Flag, Line, Ref


@frozen(kw_only=True)
class Tier(Entry):
    age: Count
    free_points: Count
    skill_cap: Count = 0
    money: Count
    extra: DiceRoll = ""
    rank: Rank = 0
    hero_points: Count
    abilities: Count = 0

    def facts(self) -> Facts:
        cap = f", {self.skill_cap} at most on a skill" if self.skill_cap else ", no cap"
        return [
            ("Age", f"{self.age} or more" if self.extra else "17 to 20"),
            ("Free points", f"{self.free_points}{cap}"),
            ("Money", f"× {self.money}" if self.money > 1 else ""),
            ("Characteristics", self.extra and f"+{self.extra}"),
            ("Faction rank", f"up to {self.rank}" if self.rank else ""),
            ("Hero Points", str(self.hero_points)),
            ("Heroic Abilities", str(self.abilities or "")),
        ]


@frozen(kw_only=True)
class Difficulty(Entry):
    modifier: Modifier

    def facts(self) -> Facts:
        return [("Skill", f"{self.modifier:+}%")]


@frozen(kw_only=True)
class Situation(Entry):
    """A circumstance of a fight, and what it does to whoever is in it."""

    close: Modifier = 0
    ranged: Modifier = 0
    defence: Modifier = 0

    def facts(self) -> Facts:
        sizes = (self.close, self.ranged, self.defence)
        labels = ("Close attacks", "Ranged attacks", "Parries and Evade")
        return [(label, f"{size:+}%") for label, size in zip(labels, sizes) if size]


@frozen(kw_only=True)
class Fatigue(Entry):
    skills: Modifier = 0
    movement: Modifier = 0
    half_movement: Flag = False
    strike_rank: Modifier = 0
    dexterity: Modifier = 0

    def facts(self) -> Facts:
        slowed = "halved" if self.half_movement else f"{self.movement} m"
        return [
            ("Skills", f"{self.skills}%" if self.skills else "No penalty"),
            ("Movement", slowed if self.half_movement or self.movement else ""),
            ("Strike Rank", str(self.strike_rank or "")),
            ("DEX, for Combat Actions", str(self.dexterity or "")),
        ]


@frozen(kw_only=True)
class Ordeal(Entry):
    resilience: Modifier = 0
    persistence: Modifier = 0


@frozen(kw_only=True)
class TrainingFee(Entry):
    learn: Count
    week: tuple[Count, ...]

    def facts(self) -> Facts:
        bands = ("up to 50%", "51 to 70%", "71 to 100%", "over 100%")
        return [
            ("To learn", f"{self.learn} SP" if self.learn else ""),
            *(
                (f"A week, {band}", f"{fee:,} SP")
                for band, fee in zip(bands, self.week)
            ),
        ]


@frozen(kw_only=True)
class Row:
    to: Count
    name: Line = ""
    text: Brief
    dice: DiceRoll = ""
    kinds: tuple[Relation, ...] = ()
    people: tuple[Relation, ...] = ()
    rolls: Count = 0

    def described(self) -> str:
        if self.kinds:
            people = listed(self.kinds, "or")
            return f"{self.text} It brings you {self.dice} × {people}."
        if self.dice:
            return f"{self.dice} {self.text.lower()}"
        return f"{self.name}. {self.text}" if self.name else self.text


@frozen(kw_only=True)
class PercentileTable(Entry):
    rows: tuple[Row, ...]

    def row(self, roll: int) -> Row:
        return next(row for row in self.rows if roll <= row.to)

    def facts(self) -> Facts:
        starts = [1, *(row.to + 1 for row in self.rows)]
        return [
            (
                f"{start}–{row.to}" if start < row.to else str(start),
                row.described(),
            )
            for start, row in zip(starts, self.rows)
        ]


@frozen(kw_only=True)
class Meeting:
    any: tuple[Annotated[str, Ref("creature", ("bestiary",))], ...]  # one is picked
    dice: DiceRoll = "1"
    chance: Count = 100


@frozen(kw_only=True)
class EncounterRow:
    to: Count
    text: Brief
    meets: tuple[Meeting, ...] = ()
    then: Annotated[str, Ref("table", ("encounter_tables",))] = ""


@frozen(kw_only=True)
class EncounterTable(Entry):
    rows: tuple[EncounterRow, ...]

    def facts(self) -> Facts:
        starts = [1, *(row.to + 1 for row in self.rows)]
        return [
            (f"{start}–{row.to}" if start < row.to else str(start), row.text)
            for start, row in zip(starts, self.rows)
        ]


@frozen(kw_only=True)
class NameList(Entry):
    given: tuple[Line, ...]
    bynames: tuple[Line, ...]
