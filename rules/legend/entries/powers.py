"""What a spell or a Heroic Ability does to the numbers on a sheet."""

from typing import Annotated

from attrs import NOTHING, frozen

from rules.book import Book, Entry
from rules.errors import Unreadable
from rules.legend.terms import CHARACTERISTICS, DiceRoll, Modifier
from rules.names import key, listed, split, unknown
from rules.schema import Position
from rules.values import Count, Flag, Line, OneOf, described

LASTING = (
    *("skill", "attack", "parry", "damage", "armour", "characteristic"),
    *("foe's defence", "movement", "combat actions", "strike rank", "forbid"),
)
AT_ONCE = ("wound", "heal", "fatigue", "condition")
WEAPONS = ("any", "close", "edged", "crushing", "missile", "natural")
SUBJECT, EVERY_SKILL = "its subject", "all"


@frozen(kw_only=True)
class Change:
    does: Annotated[str, OneOf("effect", (*LASTING, *AT_ONCE))] = described(
        NOTHING, "What it changes or does"
    )
    of: tuple[Line, ...] = described(
        (),
        "Which",
        "Skills (or “all”), characteristics, conditions, or the deeds that it forbids:"
        " attack, parry, evade, cast. For an attack, “close” leaves missiles out.",
    )
    amount: Modifier = described(0, "By this much")
    each: Modifier = described(0, "And this for each Magnitude, or 10% of Sorcery")
    percent: Modifier = described(0, "Or by this share of the figure, in %")
    dice: DiceRoll = described("", "Dice of damage")
    dice_each: Flag = described(False, "Roll those dice for each Magnitude")
    where: Annotated[
        str, OneOf("place", ("random", "chosen", "everywhere"))
    ] = described("random", "Where a wound lands")
    armour: Annotated[str, OneOf("armour", ("all", "magical", "none"))] = described(
        "all", "Armour that counts against a wound"
    )

    def check(self, book: Book) -> None:
        known = {
            "skill": [
                SUBJECT,
                EVERY_SKILL,
                *CHARACTERISTICS,
                *book.shelves["skills"],
                *book.shelves["styles"],
            ],
            "characteristic": [SUBJECT, *CHARACTERISTICS],
            "condition": list(book.shelves["conditions"]),
            "forbid": ["attack", "parry", "evade", "cast"],
        }.get(self.does)
        if known and not self.of:
            raise Unreadable(
                f"Say which {self.does if self.does != 'forbid' else 'deed'}."
            )
        known = known or ["close"]
        for name in self.of:
            if key(split(name)[0]) not in map(key, known) and key(name) not in map(
                key, known
            ):
                raise unknown(name, known, "choice here")
        needs_size = self.does not in ("forbid", "condition")
        if needs_size and not (self.amount or self.each or self.percent or self.dice):
            raise Unreadable(f"Say how much it does to {self.does}.")

    def __str__(self) -> str:
        sizes = [
            f"{self.amount:+}" if self.amount else "",
            f"{self.each:+} each" if self.each else "",
            f"{self.percent:+}% of it" if self.percent else "",
            self.dice + (" each" if self.dice_each else ""),
        ]
        return " ".join(filter(None, [self.does, listed(self.of), *sizes]))


@frozen(kw_only=True)
class Power(Entry):
    effects: tuple[Change, ...] = described((), "What it does to a sheet")
    weapon: Annotated[str, OneOf("kind of weapon", WEAPONS)] = described(
        "", "Cast on a weapon of this kind"
    )
    own: Flag = described(False, "It works only on its user")
    harmful: Flag = described(False, "Harmful: another player must allow it")
    once: Flag = described(False, "The first test or blow that it helps uses it up")
    sole: Flag = described(False, "Its bonus to a skill does not add to other spells'")
    excludes: tuple[Line, ...] = described((), "Cannot be combined with")
    afterwards: Count = described(0, "Levels of fatigue when it ends")

    def check(self, book: Book) -> None:
        for index, change in enumerate(self.effects):
            try:
                change.check(book)
            except Unreadable as error:
                raise error.inside("effects", Position(index))
