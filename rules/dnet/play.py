"""What happens to a DragonNet character at the table. Each action changes the
character, or raises `Refusal`, and returns a line for the history."""

from rules.dice import Roller
from rules.dnet import tasks
from rules.dnet.book import Item
from rules.dnet.character import Gain
from rules.dnet.derive import TALENT_LIMIT, next_level_cost, next_talent_cost
from rules.dnet.sheet import Attack, DragonSheet
from rules.dnet.tasks import Task
from rules.errors import Refusal
from rules.names import split


def attack(weapon: Attack, task: Task, roller: Roller, add_margin: bool) -> str:
    result = task.attempt(roller)
    text = f"{weapon.weapon.name}: {result.text}"
    if not result.success:
        return text
    return (
        f"{text}. Damage"
        f" {tasks.damage(weapon.damage.value, result.margin * add_margin)}"
    )


def checks(sheet: DragonSheet) -> dict[str, Task]:
    injury = sheet.character.play.injury
    return {
        name: Task(sheet.attributes[name].value, injury)
        for name in ("unconscious", "death")
    }


def injure(sheet: DragonSheet, roller: Roller, damage: int, armour: bool = True) -> str:
    play = sheet.character.play
    injury = max(0, damage - sheet.resistance.value * armour)
    if not injury:
        return f"Took {damage} damage, all of it resisted"
    play.injury += injury
    lines = [f"Took {damage} damage: injury {injury}, {play.injury} in all"]
    for (name, check), state in zip(checks(sheet).items(), ("unconscious", "dead")):
        result = check.attempt(roller)
        lines.append(f"{name.capitalize()} check: {result.text}")
        if not result.success and play.state != "dead":
            play.state = state
    if play.state != "awake":
        lines.append(f"Now {play.state}")
    return ". ".join(lines)


def _need_injury(sheet: DragonSheet) -> None:
    if sheet.character.play.state == "dead":
        raise Refusal(
            "The dead are past healing. If the GM says otherwise, set the state first."
        )
    if not sheet.character.play.injury:
        raise Refusal("There is no injury to treat.")


def heal(sheet: DragonSheet, amount: int) -> str:
    _need_injury(sheet)
    play = sheet.character.play
    healed = min(amount, play.injury)
    play.injury -= healed
    return f"Healed {healed} injury, {play.injury} left"


def first_aid_task(sheet: DragonSheet, medic: int) -> Task:
    return Task(medic, sheet.character.play.injury)


def first_aid(sheet: DragonSheet, roller: Roller, medic: int) -> str:
    _need_injury(sheet)
    result, play = first_aid_task(sheet, medic).attempt(roller), sheet.character.play
    if result.success and play.state == "unconscious":
        play.state = "awake"
        return f"First aid: {result.text}. Awake again"
    return f"First aid: {result.text}" + (
        ". The wounds are bound" if result.success else ""
    )


def treatment_task(sheet: DragonSheet, medicine: int) -> Task:
    """Its margin is the injury healed."""
    return Task(sheet.talents["FIT"].value + medicine, sheet.character.play.injury)


def treat(sheet: DragonSheet, roller: Roller, medicine: int) -> str:
    _need_injury(sheet)
    result = treatment_task(sheet, medicine).attempt(roller)
    return f"Treatment: {result.text}. {heal(sheet, max(0, result.margin))}"


def cast(sheet: DragonSheet, roller: Roller, task: Task) -> str:
    result = task.attempt(roller)
    fatigue = tasks.spell_fatigue(result.margin)
    sheet.character.play.fatigue += fatigue
    return f"Magic: {result.text}" + (f". Gained {fatigue} fatigue" if fatigue else "")


def rest(sheet: DragonSheet) -> str:
    play = sheet.character.play
    play.fatigue = 0
    if play.state == "unconscious":
        play.state = "awake"
    return "Rested"


def check_quality(sheet: DragonSheet, roller: Roller, item: Item, figure: str) -> str:
    play = sheet.character.play
    if item.name in play.broken:
        raise Refusal(f"{item.name} is already broken.")
    if sum(other.name == item.name for other in sheet.gear) > 1:
        raise Refusal(
            f"Wear goes by name. Remove one {item.name}, and add it under a name of its"
            " own."
        )
    die = tasks.quality_roll(item.quality, roller)
    result = tasks.quality_result(item.quality, die)
    text = f"{item.name}, Quality {item.quality}: rolled {die}, {result}"
    if result == "broken":
        play.broken.append(item.name)
    elif result == "damaged":
        figure = figure if getattr(item, figure, 0) else "quality"
        wear = play.wear.setdefault(item.name, {})
        wear[figure] = wear.get(figure, 0) + 1
        text += f", {figure} -1"
    return text


def repair(sheet: DragonSheet, name: str) -> str:
    sheet.character.play.forget_wear(name)
    return f"Repaired {name}"


def award(sheet: DragonSheet, points: int) -> str:
    sheet.character.play.experience += points
    return f"Gained {points} EP"


def _buy(sheet: DragonSheet, gain: Gain, cost: int) -> None:
    have = sheet.attributes["experience_points_left"].value
    if cost > have:
        raise Refusal(f"That takes {cost} EP, and you have {have}.")
    sheet.character.advancement.append(gain)


def raise_talent(sheet: DragonSheet, talent: str) -> str:
    figure, cost = sheet.talents[talent], next_talent_cost(sheet, talent)
    own = sum(n for label, n in figure.parts if label != sheet.character.species)
    if own >= sheet.character.rules.highest_talent or figure.value >= TALENT_LIMIT:
        raise Refusal(f"{talent} {figure} is as high as it goes.")
    _buy(sheet, Gain(talent=talent), cost)
    return f"Raised {talent} to {figure.value + 1:+}, for {cost} EP"


def raise_skill(sheet: DragonSheet, name: str) -> str:
    skill, specialty = split(name)
    if specialty and not sheet.level(skill):
        raise Refusal(f"A specialty needs {skill} at level 1 or more.")
    name, cost = sheet.spelling(name), next_level_cost(sheet, name)
    _buy(sheet, Gain(skill=name), cost)
    return f"Raised {name} to {sheet.level(name) + 1}, for {cost} EP"
