"""Species, cultures, professions and factions."""

from typing import Annotated

from attrs import NOTHING, frozen

from rules.book import Entry, Facts
from rules.dice import Dice, parse
from rules.errors import Unreadable
from rules.legend.entries.shelves import Shelves
from rules.legend.entries.skills import check_patterns
from rules.legend.terms import (
    CHARACTERISTICS,
    STYLE_GROUPS,
    AbilityName,
    Characteristic,
    CommonSpellName,
    CultureName,
    DiceRoll,
    ItemName,
    ProfessionName,
    Rank,
    SkillName,
)
from rules.names import join, labelled, listed, split
from rules.values import Brief, Count, Flag, Line, OneOf, Ref, Whole, described

Score = Annotated[int, Whole(1, 99)]
POOLS = ("culture", "culture ranged", *STYLE_GROUPS)
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


@frozen(kw_only=True)
class Species(Entry):
    dice: dict[Characteristic, DiceRoll] = described(dict, "Dice", "Blank is 3D6.")
    lowest: dict[Characteristic, Score] = described(
        dict, "Lowest scores", "Blank is 3, or less if the dice give less."
    )
    highest: dict[Characteristic, Score] = described(
        dict, "Highest scores", "Blank is 3 over the most that the dice give."
    )
    points: Annotated[int, Whole(7, 500)] = described(80, "Points for a point build")
    movement: Annotated[int, Whole(1, 99)] = 8
    natural_armour: Annotated[int, Whole(0, 99)] = 0
    body: Annotated[str, Ref("body plan", ("bodies",))] = "Humanoid"

    def dice_for(self, characteristic: str) -> Dice:
        return parse(self.dice.get(characteristic, "3D6"))

    def limits(self, characteristic: str) -> tuple[int, int]:
        """Unless stated: the least that dice give (3 at most) to 3 over the most."""
        rolled = self.dice_for(characteristic)
        return (
            self.lowest.get(characteristic, min(3, rolled.low)),
            self.highest.get(characteristic, rolled.high + 3),
        )

    def bought_range(self, characteristic: str) -> tuple[int, int]:
        rolled = self.dice_for(characteristic)
        least = min(6, rolled.low + 3, rolled.high)
        return max(least, self.limits(characteristic)[0]), rolled.high

    def points_left(self, scores: dict[str, int]) -> int:
        """In a point build. Each point past the most that the dice give costs two."""
        return self.points - sum(
            score + max(0, score - self.dice_for(name).high)
            for name, score in scores.items()
        )

    def facts(self) -> Facts:
        rolls = ", ".join(f"{c} {self.dice_for(c).text}" for c in CHARACTERISTICS)
        return [
            ("Dice", rolls),
            ("Movement", f"{self.movement} m"),
            ("Natural armour", str(self.natural_armour or "")),
        ]

    def check(self, book: Shelves) -> None:
        for name in CHARACTERISTICS:
            rolled, (low, high) = self.dice_for(name), self.limits(name)
            if not 1 <= low <= rolled.low <= rolled.high <= min(high, 96):
                raise Unreadable(
                    f"{rolled.text} can fall outside the limits of {name}, "
                    "or outside 1 to 96.",
                    ("dice", name),
                )
        ranges = [self.bought_range(name) for name in CHARACTERISTICS]
        least, most = sum(low for low, _ in ranges), sum(high for _, high in ranges)
        if not least <= self.points <= most:
            raise Unreadable(f"These dice need {least} to {most} points.", ("points",))


@frozen(kw_only=True)
class Choice:
    column: Annotated[
        str, OneOf("column", ("common", "styles", "advanced"))
    ] = described(NOTHING, "Kind of skill")
    count: Annotated[int, Whole(1, 8)] = described(1, "How many to pick")
    bonus: Count = 0
    options: tuple[SkillName, ...] = described((), "Skills to pick from")
    pool: Annotated[str, OneOf("pool", POOLS)] = described(
        "", "Pool of styles", "Instead of options."
    )

    def __str__(self) -> str:
        number = NUMBERS[self.count]
        bonus = f" at +{self.bonus}" if self.bonus else ""
        if self.pool:
            kind = self.pool.removeprefix("culture").strip() or "combat"
            whose = " of your culture" if self.pool.startswith("culture") else ""
            styles = "styles" if self.count > 1 else "style"
            return f"{number} {kind} {styles}{whose}{bonus}"
        return f"{number}{bonus} from {listed(self.options, 'or')}"

    def check(self, book: Shelves) -> None:
        if bool(self.options) == bool(self.pool):
            raise Unreadable("A choice needs either options or a pool.")
        if self.pool and self.column != "styles":
            raise Unreadable("Only a choice of styles can have a pool.")
        kinds = {"common": ("common",), "styles": ("style", "common")}
        for option in self.options:
            if book.skill(option).kind not in kinds.get(
                self.column, ("advanced", "magic")
            ):
                raise Unreadable(
                    f"{option} does not belong in the {self.column} column."
                )
        if self.options and self.count > len(set(self.options)):
            if not any(book.is_open(option) for option in self.options):
                raise Unreadable(
                    f"There are fewer than {self.count} options to pick from."
                )


@frozen(kw_only=True)
class Upbringing(Entry):
    """What a culture and a profession have in common."""

    bonuses: dict[SkillName, Count] = described(dict, "Skill bonuses")
    grants: dict[SkillName, Count] = described(
        dict, "Advanced skills learnt", "With a bonus, or 0 for none."
    )
    choices: tuple[Choice, ...] = described((), "Choices for the player")

    def facts(self) -> Facts:
        by_bonus: dict[int, list[str]] = {}
        for skill, bonus in sorted(self.bonuses.items(), key=lambda item: -item[1]):
            by_bonus.setdefault(bonus, []).append(skill)
        grants = [f"{s} +{n}" if n else s for s, n in self.grants.items()]
        return [
            *((f"+{bonus}", ", ".join(skills)) for bonus, skills in by_bonus.items()),
            ("Learns", ", ".join(grants)),
            *(("Picks", str(choice)) for choice in self.choices),
        ]

    def check(self, book: Shelves) -> None:
        for skill in (*self.bonuses, *self.grants):
            if book.is_open(skill):
                example = join(split(skill)[0], "Herbs")
                raise Unreadable(f"{skill} needs a subject, as in {example}.")
        for choice in self.choices:
            try:
                choice.check(book)
            except Unreadable as error:
                raise error.inside("choices")


@frozen(kw_only=True)
class Culture(Upbringing):
    money: Count = described(20, "Starting money: 4D6 × this many SP")
    spells: tuple[CommonSpellName, ...] = described(
        (), "Common Magic", "Beside the spells that every culture knows."
    )
    professions: tuple[ProfessionName, ...] = described(
        (), "Professions", "Beside those open to every culture."
    )

    def facts(self) -> Facts:
        return [*super().facts(), ("Money", f"4D6 × {self.money} SP")]

    def check(self, book: Shelves) -> None:
        super().check(book)
        if any(choice.pool.startswith("culture") for choice in self.choices):
            raise Unreadable("A culture must list its own styles.", ("choices",))


@frozen(kw_only=True)
class Profession(Upbringing):
    cultures: tuple[CultureName, ...] = described(
        (), "Open to", "Tick none for every culture."
    )
    magic: tuple[Annotated[str, OneOf("tradition", ("divine", "sorcery"))], ...] = ()
    gift: Flag = described(False, "Starts with a Noble's gift")
    favours: tuple[Characteristic, ...] = described(
        (), "Best characteristics", "For random characters."
    )
    gear: tuple[ItemName, ...] = described((), "Usual gear", "For random characters.")
    martial: Flag = described(False, "Random characters are fighters first")

    def facts(self) -> Facts:
        return [
            *super().facts(),
            ("Magic", listed(map(labelled, self.magic), "or")),
            ("Gift", "One, from the family" if self.gift else ""),
            ("Open to", ", ".join(self.cultures) or "Every culture"),
        ]


@frozen(kw_only=True)
class RankNeeds:
    rank: Rank
    skills_at: Count = 0
    dedicated: Count = 0
    pact_at: Count = 0
    abilities: tuple[AbilityName, ...] = ()
    abilities_needed: Count = 0
    duty: Brief = ""

    def __str__(self) -> str:
        needs = [
            self.rank
            and "five faction skills"
            + (f" at {self.skills_at}%" if self.skills_at else ""),
            self.dedicated and f"{self.dedicated} POW dedicated",
            self.pact_at and f"Pact {self.pact_at}%",
            self.abilities and f"{self.abilities_needed} of {listed(self.abilities)}",
            YEARS_BEFORE[self.rank]
            and f"{YEARS_BEFORE[self.rank]} years in the last rank",
        ]
        text = ", ".join(str(need) for need in needs if need)
        return f"{text[:1].upper()}{text[1:]}{'. ' if text else ''}{self.duty}".strip()


YEARS_BEFORE = (0, 0, 2, 2, 3)
GENERAL_RANKS = (
    RankNeeds(rank=0, duty="Make a small gift, or do the faction a service."),
    RankNeeds(rank=1),
    RankNeeds(rank=2, skills_at=50, duty="Offer a worthy gift or deed."),
    RankNeeds(rank=3, skills_at=75),
    RankNeeds(rank=4, skills_at=90),
)


@frozen(kw_only=True)
class Faction(Entry):
    titles: tuple[Line, ...] = described(NOTHING, "Five titles, from the lowest rank")
    divine: Flag = described(False, "A cult, with Pacts")
    god: Line = ""
    skills: tuple[Line, ...] = ()
    teaches: tuple[Line, ...] = ()
    ranks: tuple[RankNeeds, ...] = described(
        (), "What each rank needs", "Only where it differs from the usual."
    )

    def needs(self, rank: int) -> RankNeeds:
        return next((n for n in self.ranks if n.rank == rank), GENERAL_RANKS[rank])

    def facts(self) -> Facts:
        return [
            ("Skills", ", ".join(self.skills) or "Any"),
            ("Teaches", ", ".join(self.teaches)),
            *((title, str(self.needs(rank))) for rank, title in enumerate(self.titles)),
        ]

    def check(self, book: Shelves) -> None:
        if len(self.titles) != len(GENERAL_RANKS):
            raise Unreadable("Give five titles, for ranks 0 to 4.", ("titles",))
        check_patterns(self.skills, book)
