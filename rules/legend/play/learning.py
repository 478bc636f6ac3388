"""Advancement of skills and characteristics: Improvement Rolls, training and age."""

from bisect import bisect_left

from rules.dice import Roller
from rules.errors import Refusal
from rules.legend import d100
from rules.legend.character import Gain
from rules.legend.entries.tables import TrainingFee
from rules.legend.money import SP, coins
from rules.legend.play import purse, tests
from rules.legend.sheet import HeldSkill, LegendSheet
from rules.legend.terms import share
from rules.names import counted, split
from rules.sheet import Figure

IMPROVED, TRAINED = "Improvement Rolls", "Training"
ROLLS_FOR_NEW_SKILL = 2
TEACHER_MARGIN = 20
PROFESSIONAL = 50
AGEING_STARTS = 40
AGEING = {"Resilience": ("STR", "CON", "DEX"), "Persistence": ("INT", "POW", "CHA")}


def award_rolls(sheet: LegendSheet, count: int) -> str:
    modifier = sheet.attributes["improvement_roll_modifier"].value
    gained = max(0, count + modifier)
    sheet.character.play.improvement_rolls += gained
    reason = f" ({count}, and {modifier:+} for CHA)" if modifier else ""
    return f"Gained {counted(gained, 'Improvement Roll')}{reason}"


def spend_rolls(sheet: LegendSheet, count: int) -> str:
    play = sheet.character.play
    cost = counted(count, "Improvement Roll")
    if count > play.improvement_rolls:
        raise Refusal(f"That takes {cost}, and you have {play.improvement_rolls}.")
    play.improvement_rolls -= count
    return cost


def improvement_target(skill: int, intelligence: int) -> int:
    """The least D100 that earns the full gain."""
    if skill <= 100:
        return skill + 1 - intelligence
    return 100 - share(intelligence, 2 ** ((skill - 1) // 100))


def improve(sheet: LegendSheet, roller: Roller, name: str) -> str:
    spend_rolls(sheet, 1)
    skill, points = sheet.skills[name], 1
    rolled = roller.total("1D100", name)
    if rolled >= improvement_target(skill.value, sheet.scores["INT"]):
        gifted = "Linguist" in sheet.abilities and skill.entry.name == "Language"
        points = roller.total("2D4+2" if gifted else "1D4+1", "Gain")
    sheet.character.advancement.append(Gain(skill=name, points=points, how=IMPROVED))
    return f"Improved {name} by {points}, to {skill.value + points}%"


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


def learn_alone(sheet: LegendSheet, name: str) -> str:
    skill = _new_skill(sheet, name)
    further_grimoire = skill.entry.name == "Sorcery" and sheet.held("Sorcery")
    if skill.entry.taught and not further_grimoire:
        raise Refusal(f"{name} can only be learnt from a teacher.")
    cost = spend_rolls(sheet, ROLLS_FOR_NEW_SKILL)
    sheet.character.advancement.append(Gain(skill=name, how="Learnt alone"))
    return f"Learnt {name} at {skill}, for {cost}"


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


def train(
    sheet: LegendSheet, roller: Roller, name: str, teacher: int, teaching: int
) -> str:
    advancement, skill = sheet.character.advancement, sheet.skills[name]
    last = (
        g.how
        for g in reversed(advancement)
        if g.skill == name and g.how in (IMPROVED, TRAINED)
    )
    if next(last, "") == TRAINED:
        raise Refusal(f"Use an Improvement Roll on {name} before training it again.")
    if teacher < skill.value + TEACHER_MARGIN:
        raise Refusal(
            f"Your teacher needs {name} at {skill.value + TEACHER_MARGIN}% or more."
        )
    price = training_price(sheet, name, teaching)
    purse.change_money(sheet, -price)
    points = 1
    if roller.total("1D100", name) >= skill.value:
        points = share(sheet.scores["INT"], 5) + d100.critical_range(teaching)
    advancement.append(Gain(skill=name, points=points, how=TRAINED))
    return (
        f"Trained {name} for a week and {coins(price)}: +{points}, to"
        f" {skill.value + points}%"
    )


def learn_from_teacher(
    sheet: LegendSheet, name: str, teacher: int, teaching: int
) -> str:
    skill = _new_skill(sheet, name)
    if teacher < PROFESSIONAL:
        raise Refusal(f"Your teacher needs {name} at {PROFESSIONAL}% or more.")
    price = training_price(sheet, name, teaching)
    purse.change_money(sheet, -price)
    sheet.character.advancement.append(Gain(skill=name, how="Learnt from a teacher"))
    days = counted(days_to_learn(teaching), "day")
    return f"Learnt {name} at {skill}, in {days} and for {coins(price)}"


def raise_characteristic(sheet: LegendSheet, name: str) -> str:
    score = sheet.scores[name]
    if score >= sheet.species.limits(name)[1]:
        raise Refusal(f"{name} {score} is the most for a {sheet.species.name}.")
    cost = spend_rolls(sheet, max(score, 1))
    sheet.character.advancement.append(
        Gain(characteristic=name, points=1, how=IMPROVED)
    )
    return f"Raised {name} to {score + 1}, for {cost}"


def ageing_test(sheet: LegendSheet, skill: str, age: int) -> Figure:
    chance = Figure(skill, (skill, sheet.skills[skill].value), form="{}%")
    chance.add(f"Aged {age}", AGEING_STARTS - age)
    for name in dict.fromkeys(sheet.character.play.ordeals):
        chance.add(name, getattr(sheet.book.ordeals[name], skill.lower()))
    return chance


def grow_older(sheet: LegendSheet, roller: Roller) -> str:
    if sheet.age is None:
        raise Refusal("Set an age first.")
    advancement, age = sheet.character.advancement, sheet.age + 1
    advancement.append(Gain(years=1))
    lines = [f"Turned {age}"]
    for skill, at_risk in AGEING.items() if age >= AGEING_STARTS else ():
        level, text = tests.roll(ageing_test(sheet, skill, age), roller)
        if level > d100.SUCCESS:
            name = at_risk[(roller.total("1D6", "Ageing") - 1) // 2]
            lost = min(roller.total("1D2", name), sheet.scores[name])
            advancement.append(Gain(characteristic=name, points=-lost, how="Ageing"))
            text += f", {name} -{lost}"
            if lost == sheet.scores[name]:
                text += f". With {name} 0, this is the end of the adventurer's days"
        lines.append(text)
    return ". ".join(lines)
