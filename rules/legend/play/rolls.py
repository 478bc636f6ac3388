"""Rolling a skill, simply or opposed, and the Hero Points that buy a second try."""

from attrs import frozen

from rules.actions import Action
from rules.errors import Refusal
from rules.events import Rolled
from rules.legend import d100, effects
from rules.legend.play import events, states
from rules.legend.play.events import Attempt
from rules.legend.play.states import Who, play_of
from rules.legend.sheet import LegendSheet
from rules.legend.terms import Modifier, SkillName
from rules.sheet import Figure
from rules.values import Count, Line

RESISTANCES = ("Resilience", "Persistence")


def fixed(name: str, chance: int) -> Figure:
    """Someone else's skill, known only as a number."""
    return Figure(name, (name, chance), form="{}%")


def chance(
    sheet: LegendSheet, skill: str, difficulty: str = "Routine", modifier: int = 0
) -> Figure:
    """A held skill, with every modifier that applies now."""
    held = sheet.skills[skill]
    now = sheet.chance(held).parts[len(held.parts) :]
    spells = {effect.label for effect in sheet.character.play.effects}
    magic = [part for part in held.parts if part[0] in spells]
    plain = held.value - sum(amount for _, amount in magic)
    total = Figure(skill, (skill, plain), *magic, *now, form="{}%")
    return harder(sheet, total, difficulty, modifier)


def harder(sheet: LegendSheet, total: Figure, difficulty: str, modifier: int) -> Figure:
    total.add(difficulty, sheet.book.difficulties[difficulty].modifier)
    return total.add("Other modifiers", modifier)


def attempt(who: Who, skill: Figure) -> Attempt:
    rolled = who.roller.total("1D100", skill.name)
    return Attempt(skill.name, skill.value, rolled, d100.level(skill.value, rolled))


def roll(who: Who, skill: Figure, purpose: str = "") -> Attempt:
    made = attempt(who, skill)
    die = len(who.roller.throws) - 1
    who.note(events.Tested(die, made.level <= d100.SUCCESS, made, purpose))
    use_up(who, skill.name)
    return made


def shrugs_off(who: Who, skill: str, what: str) -> bool:
    """A berserk passes every test of Resilience."""
    immune = skill == "Resilience" and play_of(who).under("Berserk") is not None
    if immune:
        who.note(events.Foiled(what, "Berserk"))
    return immune


def use_up(who: Who, skill: str) -> None:
    """Ends the spells that were waiting for a test of this skill."""
    if not any(effect.once for effect in play_of(who).effects):
        return
    held = who.sheet.skills.get(skill)
    for effect, bonus in list(effects.bonuses(who.sheet, "skill")) if held else ():
        if effect.once and held and effects.helps(bonus, held):
            states.end_effect(who, effect)


def oppose(
    who: Who, skill: Figure, other: Figure, other_roll: int = 0, resisting: bool = False
) -> str:
    """`win`, `lose` or `stalemate`. The other side may have rolled already."""
    rolled = who.roller.total("1D100", skill.name)
    die = len(who.roller.throws) - 1
    other_roll = other_roll or who.roller.total("1D100", other.name)
    result = d100.contest(skill.value, rolled, other.value, other_roll)
    if result == "tie":
        result = "win" if who.roller.total("1D2", "Coin") == 2 else "lose"
    own, theirs = d100.levelled(skill.value, other.value)
    mine = Attempt(skill.name, skill.value, rolled, d100.level(own, rolled))
    foe = Attempt(other.name, other.value, other_roll, d100.level(theirs, other_roll))
    who.note(events.Opposed(die, result == "win", mine, foe, result, resisting))
    use_up(who, skill.name)
    return result


@frozen(kw_only=True)
class RollSkill(Action):
    skill: SkillName
    difficulty: Line = "Routine"
    modifier: Modifier = 0
    helper: SkillName = ""
    against: Count | None = None  # an opposing percentage
    opponent: Line = ""  # or a fellow, and their skill
    their_skill: SkillName = ""

    def chance(self, sheet: LegendSheet) -> Figure:
        total = chance(sheet, self.skill, self.difficulty, self.modifier)
        if self.helper and self.helper != self.skill:
            help = d100.critical_range(sheet.skills[self.helper].value)
            total.add(f"Helped by {self.helper}", help)
        return total

    def opposition(self, foe: LegendSheet | None) -> Figure | None:
        if foe:
            return fixed(
                f"{foe.title}'s {self.their_skill}", chance(foe, self.their_skill).value
            )
        return None if self.against is None else fixed("Opponent", self.against)

    def apply(self, who: Who) -> None:
        states.need_alive(who.sheet)
        if self.skill == "Evade":
            states.need_able(who.sheet, "evade")
        elif who.sheet.helpless == "unconscious" and self.skill not in RESISTANCES:
            states.need_able(who.sheet)
        other = self.opposition(
            who.fellow(self.opponent).sheet if self.opponent else None
        )
        if other:
            oppose(who, self.chance(who.sheet), other)
        else:
            roll(who, self.chance(who.sheet))


@frozen
class ChangeHeroPoints(Action):
    change: Modifier

    def apply(self, who: Who) -> None:
        have = who.sheet.attributes["hero_points"].value
        if -self.change > have:
            raise Refusal(f"That takes more Hero Points than the {have} you have.")
        play_of(who).hero_points += self.change
        who.note(events.PointsChanged("Hero Point", self.change, have + self.change))


def second_chance(sheet: LegendSheet, test: Rolled) -> tuple[str, Action] | None:
    lucky = sheet.character.play.under("Lucky")
    if lucky and isinstance(test, (events.Tested, events.Opposed)):
        made = test.attempt if isinstance(test, events.Tested) else test.mine
        if made.level == d100.FAILURE:
            return "Lucky re-roll", states.EndEffect(lucky.tag)
    if (left := sheet.attributes["hero_points"].value) > 0:
        return f"Hero Point re-roll ({left})", ChangeHeroPoints(-1)
    return None
