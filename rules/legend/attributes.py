"""Attributes and Hit Points, and what wounds, fatigue and load make of them."""

from bisect import bisect_left

from rules.dice import parse
from rules.legend import anatomy, effects
from rules.legend.entries.creatures import Creature
from rules.legend.sheet import LegendSheet
from rules.legend.terms import share
from rules.names import labelled
from rules.sheet import Figure

DAMAGE_BANDS = (5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90)
DAMAGE_MODIFIERS = (
    *("-1D8", "-1D6", "-1D4", "-1D2", "+0", "+1D2", "+1D4", "+1D6", "+1D8", "+1D10"),
    *("+1D12", "+2D6", "+2D8", "+2D10", "+2D12"),
)


def damage_modifier(bulk: int) -> str:
    """For STR+SIZ."""
    return DAMAGE_MODIFIERS[bisect_left(DAMAGE_BANDS, bulk)]


def stepped_up(modifier: str, steps: int) -> str:
    """One that is off the table goes from the first row that is no smaller."""
    size = parse(modifier).high + parse(modifier).low
    rows = [m for m in DAMAGE_MODIFIERS if parse(m).high + parse(m).low >= size]
    return rows[min(steps, len(rows) - 1)] if rows else modifier


def combat_actions(dexterity: int, intelligence: int) -> int:
    return max(1, share(share(dexterity + intelligence, 2), 6))


def apply(sheet: LegendSheet) -> None:
    scores, play = sheet.scores, sheet.character.play
    sheet.damage_modifier = damage_modifier(sheet.capacity)
    worn = sum(points for _, points in sheet.worn.values())
    sheet.armour_penalty = share(worn, 5)
    quickness = share(scores["DEX"] + scores["INT"], 2)
    dedicated = min(sum(sheet.dedicated.values()), scores["POW"])
    sheet.attributes = {
        "combat_actions": Figure(
            "Combat Actions",
            (
                f"One for each 6 of {quickness}, the average of DEX and INT",
                combat_actions(scores["DEX"], scores["INT"]),
            ),
        ),
        "strike_rank": Figure("Strike Rank", ("Average of DEX and INT", quickness)).add(
            f"Armour: {worn} AP worn, ÷ 5", -sheet.armour_penalty
        ),
        "movement": Figure(
            "Movement", (sheet.species.name, sheet.species.movement), form="{} m"
        ),
        "magic_points": Figure("Magic Points", ("POW", scores["POW"])).add(
            "Dedicated to Pacts", -dedicated
        ),
        "hero_points": Figure(
            "Hero Points", (labelled(sheet.tier.name), sheet.tier.hero_points)
        ).add("Gained and spent in play", play.hero_points),
        "improvement_roll_modifier": Figure(
            "Improvement Roll Modifier",
            (
                f"One for each 6 of CHA {scores['CHA']}, less 2",
                max(1, share(scores["CHA"], 6)) - 2,
            ),
            form="{:+}",
        ),
    }
    if creature := sheet.character.creature:
        _keep_given(sheet, creature)
    if play.under("Berserk"):
        sheet.damage_modifier = stepped_up(sheet.damage_modifier, 1)
    anatomy.apply(sheet)
    _condition(sheet)


def _keep_given(sheet: LegendSheet, creature: Creature) -> None:
    """A creature's own figures stand in place of the derived ones."""
    sheet.damage_modifier = creature.damage_modifier or sheet.damage_modifier
    for name, given in (
        ("combat_actions", creature.combat_actions),
        ("strike_rank", creature.strike_rank),
        ("magic_points", creature.magic_points),
        ("movement", creature.movement),
    ):
        if given is not None:
            old = sheet.attributes[name]
            sheet.attributes[name] = Figure(old.name, ("Given", given), form=old.form)
    sheet.attributes["hero_points"] = Figure(
        "Hero Points", ("Given in play", sheet.character.play.hero_points)
    )
    del sheet.attributes["improvement_roll_modifier"]


def _condition(sheet: LegendSheet) -> None:
    play, scores = sheet.character.play, sheet.scores
    fatigue = sheet.book.fatigue_levels[play.fatigue]
    now = sheet.now = {
        name: Figure(fresh.name, *fresh.parts, form=fresh.form)
        for name in ("combat_actions", "strike_rank", "movement", "magic_points")
        for fresh in [sheet.attributes[name]]
    }
    now["skill_modifier"] = Figure("Skills", form="{:+}%").add(
        fatigue.name, fatigue.skills
    )
    now["strike_rank"].add(fatigue.name, fatigue.strike_rank)
    slowed = combat_actions(max(0, scores["DEX"] + fatigue.dexterity), scores["INT"])
    lost = combat_actions(scores["DEX"], scores["INT"]) - slowed
    now["combat_actions"].add(fatigue.name, -min(lost, now["combat_actions"].value - 1))
    movement = now["movement"].add(fatigue.name, fatigue.movement)
    for cause, halves in (
        (fatigue.name, fatigue.half_movement),
        ("Overloaded", sheet.overloaded),
    ):
        movement.add(f"{cause}: halved", -(movement.value // 2) if halves else 0)
    effects.add_all(sheet, "movement", movement, least=1)
    effects.add_all(sheet, "combat actions", now["combat_actions"], least=1)
    effects.add_all(sheet, "strike rank", now["strike_rank"], least=-99)
    magic = now["magic_points"]
    magic.add("Spent", -min(play.magic_points_spent, magic.value))


def paces(sheet: LegendSheet) -> dict[str, int]:
    """Metres a round in armour. At 0 or less it cannot be done."""
    movement, penalty = sheet.now["movement"].value, sheet.armour_penalty
    return {
        "Sprint": movement * 5 - penalty,
        "Swim": share(movement, 2) - penalty,
        "Climb rough ground": share(movement * 3, 4) - penalty,
        "Climb a sheer face": share(movement, 2) - penalty,
    }
