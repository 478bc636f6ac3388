"""The Legend character file: what was decided and rolled, and nothing derived."""

import re
from typing import Annotated, Any, Optional

from attrs import Factory, define, frozen

from rules.dice import Roll
from rules.game import MOST_GAINS, Document, refuse_choices
from rules.legend import terms
from rules.legend.book import Pack
from rules.legend.entries.creatures import Creature
from rules.legend.money import Price
from rules.legend.state import Armour, Play
from rules.legend.terms import Characteristic, SkillName
from rules.names import join, key, split
from rules.values import (
    ALL_IF_NONE,
    Brief,
    Count,
    Flag,
    Line,
    Most,
    OneOf,
    Prose,
    Ref,
    Resolver,
    Spec,
    Whole,
    described,
)

GIFTS = ("armour", "heirloom", "mount", "wine", "jewellery", "clothes")
ROLLS = (
    *terms.CHARACTERISTICS,
    *("age", "extra_points", "money", "gift", "event", "second_event"),
    *("parents", "siblings", "siblings_count"),
    *("relatives", "relatives_mother", "relatives_father"),
    *("reputation", "reputation_count", "standing"),
    *("marriage", "children", "children_1", "children_2"),
)


@frozen
class RollName(Spec):
    """An event that calls for more events numbers them: `event_1`, `event_2`."""

    def read(self, text: str, names: Resolver | None = None) -> str:
        if re.fullmatch(r"(second_)?event(_[1-3]){1,40}", text):
            return text
        return OneOf("roll", ROLLS).read(text)


@define
class Move:
    source: Characteristic = ""
    target: Characteristic = ""
    points: Annotated[int, Whole(0, 99)] = 0


@define
class Characteristics:
    method: terms.Method = ""
    scores: dict[Characteristic, Annotated[int, Whole(0, 999)]] = Factory(dict)
    move: Move = Factory(Move)
    extra: dict[Characteristic, Annotated[int, Whole(0, 99)]] = Factory(dict)


@define
class Picks:
    shorthand = "name"

    name: str = ""
    common: list[SkillName] = Factory(list)
    styles: list[SkillName] = Factory(list)
    advanced: list[SkillName] = Factory(list)
    magic: list[SkillName] = Factory(list)


@define
class CulturePicks(Picks):
    name: terms.CultureName = ""


@define
class ProfessionPicks(Picks):
    name: terms.ProfessionName = ""


@define
class Connection:
    with_: Line = ""
    skill: SkillName = ""
    event: Brief = ""
    partner: Line = ""  # the other adventurer's id in a campaign


@define
class Person:
    kind: terms.Relation
    name: Line = ""
    note: Brief = ""


@define
class Status:
    faction: terms.FactionName = ""
    name: Line = ""
    rank: terms.Rank = 0


@define
class Pact:
    dedicated: Annotated[int, Whole(0, 99)] = 0
    spells: list[terms.DivineSpellName] = Factory(list)


@define
class CustomItem:
    count: Count = 1
    enc: Count = 0
    cost: Price = "0 SP"


@define
class Receipt:
    count: Count
    each: Price


@define
class StartingMoney:
    """The rate at which a roll was paid out."""

    culture: Line = ""
    roll: Count = 0
    rate: Count = 0


@define
class Ledger:
    """What was received and paid at creation. Later prices do not change it."""

    money: StartingMoney = Factory(StartingMoney)
    gear: dict[terms.ItemName, list[Receipt]] = Factory(dict)


@define
class Gift:
    shorthand = "kind"

    kind: Annotated[str, OneOf("gift", GIFTS)] = ""
    item: Annotated[str, Ref("item", ("weapons", "gear", "materials"))] = ""


@define
class HouseRules:
    tier: terms.TierName = described(
        "", "Experience", "If not set, each player chooses."
    )
    methods: list[terms.Method] = described(
        list, "Ways to set characteristics", ALL_IF_NONE
    )
    reroll_low: Flag = described(False, "Re-roll any characteristic of 6 or less")
    move_points: Flag = described(False, "Move up to two points between rolled scores")
    buy_to_21: Flag = described(
        False, "Buy scores up to 21, at two points each over 18"
    )
    free_points: Count | None = described(
        None, "Free skill points", "Blank goes by tier."
    )
    skill_cap: Count | None = described(
        None,
        "Most free points on one skill",
        "Blank: 30 for novices, no cap for others.",
    )
    common_magic: Flag = described(True, "Everyone has Common Magic")
    divine_magic: Flag = described(True, "Divine Magic exists")
    sorcery: Flag = described(True, "Sorcery exists")
    species: list[terms.SpeciesName] = described(list, "Allowed species", ALL_IF_NONE)
    cultures: list[terms.CultureName] = described(list, "Allowed cultures", ALL_IF_NONE)
    professions: list[terms.ProfessionName] = described(
        list, "Allowed professions", ALL_IF_NONE
    )
    money: dict[terms.CultureName, Count] = described(
        dict, "Starting money: 4D6 × this many SP", "Blank keeps the culture's own."
    )


@define
class Gain:
    """One step of advancement. It names one thing, or a spell and its skill."""

    skill: SkillName = ""
    characteristic: Characteristic = ""
    common_spell: terms.CommonSpellName = ""
    divine_spell: terms.DivineSpellName = ""
    sorcery_spell: terms.SorcerySpellName = ""
    ability: terms.AbilityName = ""
    faction: terms.FactionName = ""
    points: terms.Modifier = 0
    dedicated: Annotated[int, Whole(0, 99)] = 0
    years: Annotated[int, Whole(0, 999)] = 0
    how: Line = ""
    name: Line = ""  # a faction's own, on joining


@define(kw_only=True)
class Adventurer(Document):
    creature: Optional[Creature] = None  # in place of the choices that follow
    age: Count | None = None
    description: Prose = ""
    tier: terms.TierName = ""
    species: terms.SpeciesName = "Human"
    characteristics: Characteristics = Factory(Characteristics)
    culture: CulturePicks = Factory(CulturePicks)
    profession: ProfessionPicks = Factory(ProfessionPicks)
    free_points: dict[SkillName, Count] = Factory(dict)
    connections: list[Connection] = Factory(list)
    status: Status = Factory(Status)
    abilities: list[terms.AbilityName] = Factory(list)
    married: Flag = False
    ignore_event: Flag = False
    people: list[Person] = Factory(list)
    common_magic: dict[terms.CommonSpellName, Annotated[int, Whole(0, 99)]] = Factory(
        dict
    )
    pacts: dict[SkillName, Pact] = Factory(dict)
    grimoires: dict[SkillName, list[terms.SorcerySpellName]] = Factory(dict)
    starting_weapon: terms.WeaponName = ""
    gift: Gift = Factory(Gift)
    armour: list[Armour] = Factory(list)
    gear: dict[terms.ItemName, Count] = Factory(dict)
    custom_gear: dict[Line, CustomItem] = Factory(dict)
    ledger: Ledger = Factory(Ledger)
    rolls: dict[Annotated[str, RollName()], Roll] = Factory(dict)
    rules: HouseRules = Factory(HouseRules)
    homebrew: Pack = Factory(Pack)
    play: Play = Factory(Play)
    advancement: Annotated[list[Gain], Most(MOST_GAINS)] = Factory(list)

    @staticmethod
    def check_data(data: dict[str, Any]) -> None:
        refuse_choices(data, ("description", "armour", "gear", "ledger"))

    def set_roll(self, name: str, roll: Roll | None) -> None:
        """Stores a roll, and forgets the ones that followed from the last."""
        for old in [n for n in self.rolls if n == name or n.startswith(f"{name}_")]:
            del self.rolls[old]
        if roll:
            self.rolls[name] = roll

    def skills_named(self) -> set[str]:
        picks = [p.advanced + p.magic for p in (self.culture, self.profession)]
        return {*picks[0], *picks[1], *self.free_points}

    def respell_subject(self, subject: str) -> None:
        """Corrects the letter case or spacing of a subject, in each skill with it."""
        for name in self.skills_named():
            base, written = split(name)
            if written != subject and key(written) == key(subject):
                self.rename_skill(name, join(base, subject))

    def rename_skill(self, old: str, new: str) -> None:
        """Changes a skill's subject, and all that hangs on the skill follows."""
        for picks in (self.culture, self.profession):
            for column in (picks.advanced, picks.magic):
                column[:] = [new if name == old else name for name in column]
        tables: list[dict[str, Any]] = [self.free_points, self.pacts, self.grimoires]
        for table in (*tables, self.play.spent):
            if old in table:
                table[new] = table.pop(old)
        holders: list[Connection | Gain] = [*self.connections, *self.advancement]
        for holder in holders:
            if holder.skill == old:
                holder.skill = new
