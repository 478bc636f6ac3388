"""Casting spells, and what each result costs."""

from attrs import frozen

from rules.dice import Roller
from rules.errors import Refusal
from rules.legend import d100, magic
from rules.legend.entries.spells import CommonSpell
from rules.legend.play import tests
from rules.legend.sheet import KnownSpell, LegendSheet
from rules.legend.terms import share
from rules.names import counted, listed
from rules.sheet import Figure

COMPONENTS = ("magnitude", "range", "duration", "targets")
RANGE_PER_POW = (0, 1, 5, 10, 50, 100, 500, 1000, 5000, 10_000, 15_000)
REGAINING = (
    "",
    "At a shrine, from the day after it was cast.",
    "From the day after it was cast; after a failure, only at a shrine.",
    "An hour after it was cast; after a failure, only at a shrine.",
    "An hour after it was cast, and hourly; after a fumble, only at a temple.",
)


def spend_magic_points(sheet: LegendSheet, points: int) -> str:
    left = _afford(sheet, points) - points
    sheet.character.play.magic_points_spent = (
        sheet.attributes["magic_points"].value - left
    )
    text = f"Spent {counted(points, 'Magic Point')}, {left} left"
    if points and not left:
        minutes = counted(max(0, 21 - sheet.scores["CON"]), "minute")
        text += (
            ". Test Resilience: pass and take a level of fatigue, or faint for"
            f" {minutes}"
        )
    return text


def _afford(sheet: LegendSheet, points: int) -> int:
    have = sheet.now["magic_points"].value
    if points > have:
        raise Refusal(
            f"That takes {counted(points, 'Magic Point')}, and you have {have}."
        )
    return have


def casting_chance(sheet: LegendSheet, spell: KnownSpell, modifier: int = 0) -> Figure:
    if not spell.skill:
        raise Refusal(f"You lack the skill that casts {spell.name}.")
    return tests.chance(sheet, sheet.skills[spell.skill], modifier=modifier)


def magnitudes(spell: KnownSpell) -> range:
    """The Magnitudes that a Common spell can be cast at."""
    assert isinstance(spell.entry, CommonSpell)
    least = spell.entry.magnitude if spell.entry.progressive else spell.magnitude
    return range(min(least, spell.magnitude), spell.magnitude + 1)


def cast_common(
    sheet: LegendSheet,
    roller: Roller,
    spell: KnownSpell,
    magnitude: int,
    modifier: int = 0,
) -> str:
    if magnitude not in magnitudes(spell):
        raise Refusal(f"You cannot cast {spell.name} at Magnitude {magnitude}.")
    _afford(sheet, magnitude)
    level, text = tests.roll(casting_chance(sheet, spell, modifier), roller)
    cost = (max(1, magnitude - 1), magnitude, 1, magnitude)[level]
    return f"{spell.name} {magnitude}. {text}. {spend_magic_points(sheet, cost)}"


def cast_divine(
    sheet: LegendSheet, roller: Roller, spell: KnownSpell, modifier: int = 0
) -> str:
    if spell.spent:
        raise Refusal(f"{spell.name} is spent. Regain it first.")
    level, text = tests.roll(casting_chance(sheet, spell, modifier), roller)
    spent = level in (d100.SUCCESS, d100.FUMBLE)
    if spent:
        sheet.character.play.spent_spells.append(spell.name)
    return f"{spell}. {text}. The spell is {'spent' if spent else 'kept'}"


def regaining_terms(sheet: LegendSheet, spell: KnownSpell) -> str:
    return REGAINING[magic.pact_rank(sheet, spell.source)]


def regain_divine(sheet: LegendSheet, roller: Roller, spell: KnownSpell) -> str:
    if not spell.spent:
        raise Refusal(f"{spell.name} is not spent.")
    level, text = tests.roll(tests.chance(sheet, sheet.skills[spell.source]), roller)
    if level > d100.SUCCESS:
        return f"{text}. {spell.name} is still spent"
    whole_pact = [s for s in sheet.spells if s.spent and s.source == spell.source]
    names = [s.name for s in (whole_pact if level == d100.CRITICAL else [spell])]
    for name in names:
        sheet.character.play.spent_spells.remove(name)
    return f"{text}. Regained {listed(names)}"


@frozen
class Plan:
    """A casting of Sorcery, as Manipulation shapes it."""

    spells: list[str]
    skill: Figure
    points: int
    most_points: int
    magnitude: int
    metres: int
    minutes: int
    targets: int
    cost: int
    actions: int

    @property
    def reach(self) -> str:
        if self.metres >= 1000:
            return f"{self.metres / 1000:g} km"
        return f"{self.metres} m" if self.metres else "Touch"

    @property
    def strength(self) -> int:
        """A spell's effect goes by steps of 10% of the grimoire's skill."""
        return share(self.skill.parts[0][1], 10)


def plan(
    sheet: LegendSheet,
    spells: list[KnownSpell],
    points: dict[str, int],
    modifier: int = 0,
) -> Plan:
    """A spell in two grimoires takes the better skill; combined spells the worst."""
    best: dict[str, Figure] = {}
    for spell in spells:
        chance = casting_chance(sheet, spell, modifier)
        if spell.name not in best or chance.value > best[spell.name].value:
            best[spell.name] = chance
    if not best:
        raise Refusal("Choose a spell to cast.")
    extra, power = len(best) - 1, sheet.scores["POW"]
    skill = min(best.values(), key=lambda chance: chance.value)
    skill.add("Combined spells", -10 * extra)
    magnitude, reach, duration, targets = (points.get(name, 0) for name in COMPONENTS)
    raised = sum(map(bool, (magnitude, reach, duration, targets)))
    manipulation = sheet.skills.get("Manipulation")
    return Plan(
        spells=list(best),
        skill=skill,
        points=magnitude + reach + duration + targets + extra,
        most_points=share(manipulation.value, 10) if manipulation else 0,
        magnitude=1 + magnitude,
        metres=power * (RANGE_PER_POW[min(reach, 10)] + 5000 * max(0, reach - 10)),
        minutes=power * (1 + duration),
        targets=1 + targets,
        cost=1 + raised + extra,
        actions=max(1, raised + bool(extra)),
    )


def cast_sorcery(sheet: LegendSheet, roller: Roller, casting: Plan) -> str:
    if casting.points > casting.most_points:
        raise Refusal(
            f"That takes {casting.points} points of Manipulation, "
            f"and you have {casting.most_points}."
        )
    _afford(sheet, casting.cost)
    level, text = tests.roll(casting.skill, roller)
    cost = (0, casting.cost, 1, casting.cost)[level]
    return f"{listed(casting.spells)}. {text}. {spend_magic_points(sheet, cost)}"
