"""Every kind of task, each with its exact odds and a roll that shows its dice."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction

from attrs import frozen

from rules.dice import Roller
from rules.dnet import odds
from rules.values import Flag, Line, Signed

RANGES = {
    "Near, to 10 m": 0,
    "Moderate, to 50 m": 5,
    "Far, to 100 m": 10,
    "Extreme": 15,
}
POTENCIES = {"Minor": 5, "Moderate": 10, "Major": 15, "Extreme": 20, "Total": 25}
WORKINGS = {"Sensing": 0, "Manipulating": 5, "Transforming": 10, "Creating": 20}


@frozen
class OpenRoll:
    plus: tuple[int, ...]
    minus: tuple[int, ...]

    @property
    def value(self) -> int:
        return sum(self.plus) - sum(self.minus)

    def __str__(self) -> str:
        if not self.minus:  # It was given whole.
            return f"{self.value:+}"
        plus, minus = ("+".join(map(str, dice)) for dice in (self.plus, self.minus))
        return f"({plus}) − ({minus}) = {self.value:+}"


def roll(roller: Roller, name: str = "") -> OpenRoll:
    """Both dice, then each 10 again, in the order that they hit the table."""
    if name and (stated := roller.stated(name)) is not None:
        return OpenRoll((stated,), ())
    plus, minus = [roller.die(10, "Plus")], [roller.die(10, "Minus")]
    while plus[-1] == 10 or minus[-1] == 10:
        if plus[-1] == 10:
            plus.append(roller.die(10, "Plus"))
        if minus[-1] == 10:
            minus.append(roller.die(10, "Minus"))
    return OpenRoll(tuple(plus), tuple(minus))


def grade(margin: int) -> str:
    return next(name for name, least in odds.GRADES if least is None or margin >= least)


@frozen
class Try:
    """One roll, with a total, against a TD."""

    dice: OpenRoll
    total: int
    td: int
    label: str = ""  # its place in a larger task

    @property
    def margin(self) -> int:
        return self.dice.value + self.total - self.td


@frozen
class Result:
    margin: int
    tries: tuple[Try, ...]
    partial: bool = False

    @property
    def success(self) -> bool:
        return self.margin >= 0


@frozen
class Task:
    """A simple task. Contests, attacks, checks and first aid are simple tasks too."""

    total: int
    td: int

    def chance(self) -> Fraction:
        return odds.task(self.total, self.td)

    def try_once(self, roller: Roller, label: str = "") -> Try:
        return Try(roll(roller), self.total, self.td, label)

    def attempt(self, roller: Roller, die: str = "") -> Result:
        made = Try(roll(roller, die), self.total, self.td)
        return Result(made.margin, (made,))


def composite(totals: Sequence[int], td: int) -> Task:
    return Task(min(totals) - (len(totals) - 1), td)


@frozen
class Cooperative:
    totals: Sequence[int]
    td: int

    def chance(self) -> Fraction:
        return odds.cooperative(self.totals, self.td)

    def attempt(self, roller: Roller) -> Result:
        eased = odds.eased_td(self.td, len(self.totals))
        tries = tuple(Task(total, eased).try_once(roller) for total in self.totals)
        return Result(max(made.margin for made in tries), tries)


@frozen
class Extended:
    total: int
    tds: Sequence[int]
    carry: bool = False

    def chance(self) -> Fraction:
        return odds.extended(self.total, tuple(self.tds), self.carry)

    def attempt(self, roller: Roller) -> Result:
        tries: list[Try] = []
        margin = 0
        for stage, td in enumerate(self.tds, 1):
            total = self.total + margin if self.carry else self.total
            tries.append(Task(total, td).try_once(roller, f"Stage {stage}"))
            margin = tries[-1].margin
            if margin < 0:
                break
        return Result(margin, tuple(tries), len(tries) > 1 and margin == -1)


@frozen
class Meditated:
    meditation: int
    total: int
    td: int

    def chance(self) -> Fraction:
        return odds.meditated(self.meditation, self.total, self.td)

    def attempt(self, roller: Roller) -> Result:
        insight = Task(self.meditation, self.td).try_once(roller, "Meditation")
        deed = Task(self.total + insight.margin, self.td).try_once(roller, "Then")
        return Result(deed.margin, (insight, deed))


AnyTask = Task | Cooperative | Extended | Meditated


@frozen(kw_only=True)
class Shape:
    """The kind of a task, with the figures of anyone or anything else in it."""

    kind: Line = "simple"
    td: Signed = 0
    others: tuple[Signed, ...] = ()  # totals, or the TDs of later stages
    carry: Flag = False
    meditation: Signed = 0
    graded: Flag = False

    def task(self, total: int) -> AnyTask:
        if self.kind == "cooperative":
            return Cooperative([total, *self.others], self.td)
        if self.kind == "extended":
            return Extended(total, [self.td, *self.others], self.carry)
        if self.kind == "meditated":
            return Meditated(self.meditation, total, self.td)
        return composite([total, *self.others], self.td)


def range_modifier(metres: int) -> int:
    return list(RANGES.values())[bisect_left((10, 50, 100), metres)]


def action_modifier(actions: int) -> int:
    return -5 * (actions - 2)


def damage(weapon_damage: int, margin: int = 0) -> int:
    return max(0, weapon_damage + margin)


def spell_td(
    potency: str,
    working: str = "Sensing",
    external: bool = False,
    strength: int = 0,
    targets: int = 1,
    resistance: int = 0,
    rounds: int = 1,
) -> int:
    """`resistance` is the WIL of the targets after the first, added up."""
    reach = POTENCIES[potency] + WORKINGS[working] + (5 if external else 0)
    return reach + strength + 5 * (targets - 1) + resistance + rounds - 1


def spell_fatigue(margin: int) -> int:
    return (4 - margin) // 5 if margin < 0 else 0


def quality_result(quality: int, die: int) -> str:
    if die > 2 * quality:
        return "broken"
    return "damaged" if die > quality or (die == 6 and quality <= 6) else "sound"


def quality_roll(quality: int, roller: Roller) -> int:
    """Above Quality 6, each 6 is rolled again and added."""
    total = die = roller.total("1D6", "Quality")
    while die == 6 and quality > 6:
        die = roller.total("1D6", "Quality")
        total += die
    return total


def quality_odds(quality: int) -> dict[str, Fraction]:
    if quality <= 6:
        results = [quality_result(quality, die) for die in range(1, 7)]
        return {
            name: Fraction(results.count(name), 6)
            for name in ("sound", "damaged", "broken")
        }

    def over(value: int) -> Fraction:
        sixes, rest = divmod(value, 6)
        return Fraction(6 - rest, 6 ** (sixes + 1))

    broken = over(2 * quality)
    return {
        "sound": 1 - over(quality),
        "damaged": over(quality) - broken,
        "broken": broken,
    }
