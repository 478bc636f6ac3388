"""Skills, combat styles, Heroic Abilities and manoeuvres."""

from typing import Annotated

from attrs import NOTHING, frozen

from rules.book import Book, Entry, Facts
from rules.errors import Unreadable
from rules.legend.entries.powers import Power
from rules.legend.entries.shelves import Shelves
from rules.legend.terms import CHARACTERISTICS, STYLE_GROUPS, Characteristic, WeaponName
from rules.names import labelled, listed, split, unknown
from rules.values import Brief, Count, Flag, Line, OneOf, Whole, described

GROUPS = tuple(f"{group} style" for group in ("any", "close", "ranged", *STYLE_GROUPS))


def formula(base: tuple[str, ...]) -> str:
    return f"{base[0]}×2" if base[:1] == base[1:] else "+".join(base)


@frozen(kw_only=True)
class Skill(Entry):
    kind: Annotated[str, OneOf("kind", ("common", "advanced", "magic"))] = "advanced"
    base: tuple[Characteristic, ...] = described(
        NOTHING,
        "Starts at the sum of",
        "Two characteristics, such as INT and INT.",
        may_repeat=True,
    )
    specialised: Flag = described(False, "Takes a subject, as in Lore (Herbs)")
    suggestions: tuple[Line, ...] = described((), "Subjects to suggest")
    physical: Flag = described(False, "Suffers from overloading")
    taught: Flag = described(False, "Learnt only from a teacher")

    @property
    def universal(self) -> bool:
        return self.kind == "common"

    def facts(self) -> Facts:
        return [
            ("Kind", labelled(self.kind)),
            ("Starts at", formula(self.base)),
            ("Subjects, for example", ", ".join(self.suggestions)),
            ("Learnt", "Only from a teacher" if self.taught else ""),
        ]

    def check(self, book: Shelves) -> None:
        if not 1 <= len(self.base) <= 2:
            raise Unreadable("A base is one or two characteristics.", ("base",))
        if self.specialised and self.kind == "common":
            raise Unreadable("A Common skill cannot take a subject.", ("specialised",))
        if book.styles.find(self.name):
            raise Unreadable("A combat style already has this name.")
        for old in book.packs[0].skills:
            if old.name == self.name and (old.kind, old.specialised) != (
                self.kind,
                self.specialised,
            ):
                raise Unreadable("Other rules rely on this skill's kind and subject.")


@frozen(kw_only=True)
class Style(Entry):
    ranged: Flag = False
    groups: tuple[Annotated[str, OneOf("group", STYLE_GROUPS)], ...] = ()
    kit: tuple[WeaponName, ...] = described((), "Its weapons")

    kind = "style"
    specialised = taught = False
    physical = True
    suggestions = ()

    @property
    def base(self) -> tuple[str, ...]:
        return ("DEX", "DEX") if self.ranged else ("STR", "DEX")

    def belongs_to(self, group: str) -> bool:
        return group in ("any", "ranged" if self.ranged else "close", *self.groups)

    def facts(self) -> Facts:
        return [("Starts at", formula(self.base)), ("Usual arms", listed(self.kit))]

    def check(self, book: Shelves) -> None:
        if book.skills.find(self.name):
            raise Unreadable("A skill already has this name.")


def check_patterns(patterns: tuple[str, ...], book: Shelves) -> None:
    """A pattern is a characteristic, a skill, or a group such as `spear style`."""
    known = [*CHARACTERISTICS, *GROUPS, *book.skills, *book.styles]
    for pattern in patterns:
        if pattern not in known and split(pattern)[0] not in known:
            raise unknown(pattern, known, "skill or group of styles")


@frozen(kw_only=True)
class Need:
    any: tuple[Line, ...] = described(NOTHING, "Any of these skills or characteristics")
    at: Count = described(NOTHING, "At least")
    count: Annotated[int, Whole(1, 20)] = 1

    def __str__(self) -> str:
        things = listed(self.any, "or")
        if self.count > 1:
            return f"{self.count} {things} skills at {self.at}%"
        return f"{things} {self.at}" + ("" if things in CHARACTERISTICS else "%")


@frozen(kw_only=True)
class Ability(Power):
    cost: Count = described(NOTHING, "Cost in Hero Points")
    duration: Line = described(
        "", "Lasts", "Muster counts “CON rounds” and “One round”."
    )
    needs: tuple[Need, ...] = ()

    def facts(self) -> Facts:
        return [
            ("Needs", "; ".join(map(str, self.needs))),
            ("Hero Points", str(self.cost)),
            ("Lasts", self.duration),
        ]

    def check(self, book: Book) -> None:
        super().check(book)
        assert isinstance(book, Shelves)
        for need in self.needs:
            check_patterns(need.any, book)


@frozen(kw_only=True)
class Manoeuvre(Entry):
    offensive: Flag = False
    defensive: Flag = False
    critical: Flag = False
    weapon: Flag = False
    unarmed: Flag = False
    stackable: Flag = False
    only: Annotated[str, OneOf("kind of combat", ("close", "ranged"))] = ""
    limit: Brief = ""
    brief: Line = ""  # for a button

    def facts(self) -> Facts:
        sides = [
            "attacker" if self.offensive else "",
            "defender" if self.defensive else "",
        ]
        needs = [
            "A critical" if self.critical else "",
            "A weapon that lists it" if self.weapon else "",
        ]
        return [
            ("For the", listed(filter(None, sides), "or")),
            ("Needs", "; ".join(filter(None, [*needs, self.limit]))),
            ("Stacks", "Yes" if self.stackable else ""),
        ]
