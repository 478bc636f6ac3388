"""Advancement of skills and characteristics: Improvement Rolls, training and age."""

from bisect import bisect_left

from attrs import frozen

from rules.actions import Action
from rules.errors import Refusal
from rules.legend import d100
from rules.legend.character import Gain
from rules.legend.entries.tables import TrainingFee
from rules.legend.holdings import HeldSkill
from rules.legend.money import SP
from rules.legend.play import events, purse, rolls, states
from rules.legend.play.states import Who, unenchanted
from rules.legend.sheet import LegendSheet
from rules.legend.state import Condition
from rules.legend.terms import share
from rules.names import counted, split
from rules.sheet import Figure
from rules.values import Count, Line

IMPROVED, TRAINED = "Improvement Rolls", "Training"
ROLL = "Improvement Roll"
ROLLS_FOR_NEW_SKILL = 2
TEACHER_MARGIN = 20
PROFESSIONAL = 50
AGEING_STARTS = 40
AGEING = {"Resilience": ("STR", "CON", "DEX"), "Persistence": ("INT", "POW", "CHA")}


def gain(who: Who, step: Gain) -> None:
    states.need_alive(who.sheet)
    who.character.advancement.append(step)


@frozen
class AwardRolls(Action):
    count: Count

    def apply(self, who: Who) -> None:
        modifier = unenchanted(who).attributes["improvement_roll_modifier"].value
        gained, play = max(0, self.count + modifier), who.play
        play.improvement_rolls += gained
        who.note(events.PointsChanged(ROLL, gained, play.improvement_rolls, modifier))


def spend_rolls(who: Who, count: int) -> None:
    play = who.play
    if count > play.improvement_rolls:
        raise Refusal(
            f"That takes {counted(count, ROLL)}, and you have {play.improvement_rolls}."
        )
    play.improvement_rolls -= count
    who.note(events.PointsChanged(ROLL, -count, play.improvement_rolls))


def improvement_target(skill: int, intelligence: int) -> int:
    """The least D100 that earns the full gain."""
    if skill <= 100:
        return skill + 1 - intelligence
    return 100 - share(intelligence, 2 ** ((skill - 1) // 100))


def _raise_skill(who: Who, skill: HeldSkill, points: int, how: str) -> None:
    gain(who, Gain(skill=skill.name, points=points, how=how))
    who.note(events.Raised(skill.name, points, skill.value + points, how))


@frozen
class Improve(Action):
    skill: Line

    def apply(self, who: Who) -> None:
        sheet = unenchanted(who)
        skill, points = sheet.skills[self.skill], 1
        rolled = who.roller.total("1D100", self.skill)
        if rolled >= improvement_target(skill.value, sheet.scores["INT"]):
            gifted = "Linguist" in sheet.abilities and skill.entry.name == "Language"
            points = who.roller.total("2D4+2" if gifted else "1D4+1", "Gain")
        _raise_skill(who, skill, points, IMPROVED)
        spend_rolls(who, 1)


def _new_skill(sheet: LegendSheet, name: str) -> HeldSkill:
    skill = sheet.untrained(name)
    if name in sheet.skills:
        raise Refusal(f"You already have {name}.")
    if sheet.book.is_open(name):
        raise Refusal(f"Give {split(name)[0]} a subject.")
    if skill.entry.name == "Pact":
        raise Refusal("A Pact begins when you dedicate POW to it.")
    if (
        skill.entry.name in ("Sorcery", "Manipulation")
        and not sheet.character.rules.sorcery
    ):
        raise Refusal("The house rules have no Sorcery.")
    return skill


@frozen
class LearnAlone(Action):
    skill: Line

    def apply(self, who: Who) -> None:
        sheet = unenchanted(who)
        skill = _new_skill(sheet, self.skill)
        further_grimoire = skill.entry.name == "Sorcery" and sheet.held("Sorcery")
        if skill.entry.taught and not further_grimoire:
            raise Refusal(f"{self.skill} can only be learnt from a teacher.")
        gain(who, Gain(skill=self.skill, how="Learnt alone"))
        who.note(events.Learnt(self.skill, at=skill.value))
        spend_rolls(who, ROLLS_FOR_NEW_SKILL)


def _fees(sheet: LegendSheet, skill: HeldSkill) -> TrainingFee:
    kinds = {
        "magic": "Magic",
        "common": "Common",
        "advanced": "Advanced",
        "style": "Combat",
    }
    is_lore = skill.entry.name == "Lore"
    return sheet.book.training_fees["Lore" if is_lore else kinds[skill.entry.kind]]


def training_price(sheet: LegendSheet, name: str, teaching: int) -> int:
    """A faction teaches its own skills at half price from rank 1, and free from 3."""
    skill = sheet.skills.get(name) or sheet.untrained(name)
    fees = _fees(sheet, skill)
    fee = (
        fees.week[bisect_left((50, 70, 100), skill.value)]
        if name in sheet.skills
        else fees.learn
    )
    ranks = [
        member.rank
        for member in sheet.memberships.values()
        if any(skill.matches(pattern) for pattern in member.faction.skills)
    ]
    halves = (2, 1, 1, 0, 0)[max(ranks, default=0)]
    return (fee + teaching) * SP * halves // 2


def days_to_learn(teaching: int) -> int:
    return max(1, 28 - teaching // 10)


def _pay(who: Who, price: int) -> None:
    if price:
        purse.ChangeMoney(-price).apply(who)


@frozen
class Train(Action):
    """A week with a teacher."""

    skill: Line
    teacher: Count  # their percentage in the skill
    teaching: Count = 0

    def apply(self, who: Who) -> None:
        sheet, name = unenchanted(who), self.skill
        skill = sheet.skills[name]
        ways = (g.how for g in reversed(sheet.character.advancement) if g.skill == name)
        if next((how for how in ways if how in (IMPROVED, TRAINED)), "") == TRAINED:
            raise Refusal(
                f"Use an Improvement Roll on {name} before training it again."
            )
        if self.teacher < skill.value + TEACHER_MARGIN:
            raise Refusal(
                f"Your teacher needs {name} at {skill.value + TEACHER_MARGIN}% or more."
            )
        price, points = training_price(sheet, name, self.teaching), 1
        if who.roller.total("1D100", name) >= skill.value:
            points = share(sheet.scores["INT"], 5) + d100.critical_range(self.teaching)
        _raise_skill(who, skill, points, TRAINED)
        _pay(who, price)


@frozen
class LearnFromTeacher(Action):
    skill: Line
    teacher: Count
    teaching: Count = 0

    def apply(self, who: Who) -> None:
        sheet = unenchanted(who)
        skill = _new_skill(sheet, self.skill)
        if self.teacher < PROFESSIONAL:
            raise Refusal(
                f"Your teacher needs {self.skill} at {PROFESSIONAL}% or more."
            )
        price = training_price(sheet, self.skill, self.teaching)
        gain(who, Gain(skill=self.skill, how="Learnt from a teacher"))
        who.note(events.Learnt(self.skill, days_to_learn(self.teaching), skill.value))
        _pay(who, price)


@frozen
class RaiseCharacteristic(Action):
    name: Line

    def apply(self, who: Who) -> None:
        sheet = unenchanted(who)
        score = sheet.scores[self.name]
        if score >= sheet.species.limits(self.name)[1]:
            raise Refusal(
                f"{self.name} {score} is the most for a {sheet.species.name}."
            )
        gain(who, Gain(characteristic=self.name, points=1, how=IMPROVED))
        who.note(events.Raised(self.name, 1, score + 1, IMPROVED))
        spend_rolls(who, max(score, 1))


def ageing_test(sheet: LegendSheet, skill: str, age: int) -> Figure:
    chance = Figure(skill, (skill, sheet.skills[skill].value), form="{}%")
    chance.add(f"Aged {age}", AGEING_STARTS - age)
    for name in dict.fromkeys(sheet.character.play.ordeals):
        chance.add(name, getattr(sheet.book.ordeals[name], skill.lower()))
    return chance


@frozen
class GrowOlder(Action):
    def apply(self, who: Who) -> None:
        sheet = unenchanted(who)
        if sheet.age is None:
            raise Refusal("Set an age first.")
        age = sheet.age + 1
        gain(who, Gain(years=1))
        who.note(events.Aged(age))
        for skill, at_risk in AGEING.items() if age >= AGEING_STARTS else ():
            if rolls.roll(who, ageing_test(sheet, skill, age)).level <= d100.SUCCESS:
                continue
            name = at_risk[(who.roller.total("1D6", "Ageing") - 1) // 2]
            score = sheet.scores[name]
            lost = min(who.roller.total("1D2", name), score)
            gain(who, Gain(characteristic=name, points=-lost, how="Ageing"))
            who.note(events.Raised(name, -lost, score - lost, "Ageing"))
            if lost == score:
                return states.begin(who, Condition("dead"))
