"""Rolling a skill, simply or opposed, and the Hero Points that buy a second try."""

from attrs import frozen

from rules.actions import Action
from rules.errors import Refusal
from rules.events import Rolled
from rules.legend import d100, effects
from rules.legend.play import events, states
from rules.legend.play.actor import Who
from rules.legend.play.events import Attempt
from rules.legend.sheet import LegendSheet
from rules.legend.terms import Modifier, SkillName
from rules.sheet import Figure
from rules.values import Count, Line

RESISTANCES = ("Resilience", "Persistence")
# What a test is opposed to: its name, its chance, and its roll if that has been made.
Strike = tuple[str, int, int]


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


def attempt(who: Who, skill: Figure, die: str = "") -> Attempt:
    return _attempt(who, skill.name, skill.value, die)


def _attempt(who: Who, skill: str, chance: int, die: str) -> Attempt:
    rolled = who.roller.die(100, die or skill)
    return Attempt(skill, chance, rolled, d100.level(chance, rolled))


def passes(who: Who, skill: str, die: str = "", modifier: int = 0) -> bool:
    """A simple test of a held skill."""
    return test(who, skill, who.chance(skill) + modifier, "", die).level <= d100.SUCCESS


def roll(who: Who, skill: Figure, purpose: str = "", die: str = "") -> Attempt:
    return test(who, skill.name, skill.value, purpose, die)


def test(who: Who, skill: str, chance: int, purpose: str, die: str) -> Attempt:
    made = _attempt(who, skill, chance, die)
    if who.telling:
        place = len(who.roller.throws) - 1
        who.note(events.Tested(place, made.level <= d100.SUCCESS, made, purpose))
    if who.play.effects:
        use_up(who, skill)
    return made


def shrugs_off(who: Who, skill: str, what: str) -> bool:
    """A berserk passes every test of Resilience."""
    immune = skill == "Resilience" and who.play.under("Berserk") is not None
    if immune:
        who.note(events.Foiled(what, "Berserk"))
    return immune


def use_up(who: Who, skill: str) -> None:
    """Ends the spells that were waiting for a test of this skill."""
    if not any(effect.once for effect in who.play.effects):
        return
    held = who.figures.sheet.skills.get(skill)
    for effect in who.play.effects if held else ():
        bonuses = [bonus for bonus in effect.bonuses if bonus.does == "skill"]
        if effect.once and held and any(effects.helps(b, held) for b in bonuses):
            states.end_effect(who, effect)


def oppose(
    who: Who, skill: str, chance: int, other: Strike, die: str = "", known: bool = False
) -> str:
    """`win`, `lose` or `stalemate`. `known` if the other's chance may be shown."""
    name, their_chance, their_roll = other
    roller = who.roller
    rolled = roller.die(100, die or skill)
    place = len(roller.throws) - 1
    their_roll = their_roll or roller.die(100, name)
    result = d100.contest(chance, rolled, their_chance, their_roll)
    if result == "tie":
        result = "win" if who.roller.die(2, "Coin") == 2 else "lose"
    if who.telling:
        own, theirs = d100.levelled(chance, their_chance)
        mine = Attempt(skill, chance, rolled, d100.level(own, rolled))
        foe = Attempt(name, their_chance, their_roll, d100.level(theirs, their_roll))
        who.note(events.Opposed(place, result == "win", mine, foe, result, not known))
    if who.play.effects:
        use_up(who, skill)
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
            states.need_able(who, "evade")
        elif who.sheet.helpless == "unconscious" and self.skill not in RESISTANCES:
            states.need_able(who)
        other = self.opposition(
            who.fellow(self.opponent).sheet if self.opponent else None
        )
        if other:
            chance = self.chance(who.sheet).value
            oppose(who, self.skill, chance, (other.name, other.value, 0), known=True)
        else:
            roll(who, self.chance(who.sheet))


@frozen
class ChangeHeroPoints(Action):
    change: Modifier

    def apply(self, who: Who) -> None:
        have = who.hero_points
        if -self.change > have:
            raise Refusal(f"That takes more Hero Points than the {have} you have.")
        who.play.hero_points += self.change
        who.note(events.PointsChanged("Hero Point", self.change, have + self.change))


def pay_to_roll_again(who: Who, die: str) -> None:
    lucky = who.play.under("Lucky")
    price = states.EndEffect(lucky.tag) if lucky else ChangeHeroPoints(-1)
    price.apply(who)
    who.note(events.RolledAgain(die))


def second_chance(sheet: LegendSheet, test: Rolled) -> tuple[str, Action] | None:
    lucky = sheet.character.play.under("Lucky")
    if lucky and isinstance(test, (events.Tested, events.Opposed)):
        made = test.attempt if isinstance(test, events.Tested) else test.mine
        if made.level == d100.FAILURE:
            return "Lucky re-roll", states.EndEffect(lucky.tag)
    if (left := sheet.attributes["hero_points"].value) > 0:
        return f"Hero Point re-roll ({left})", ChangeHeroPoints(-1)
    return None
