"""The odds page for simple and opposed tests."""

from characters.controls.items import Chart, Group, Note, Odds, Section
from characters.controls.screen import Inputs
from characters.legend.play.rolling import difficulty_field, modifier_field
from rules.legend import d100
from rules.legend.book import LegendBook
from rules.legend.game import PERCENTAGE


def build(screen: Inputs[LegendBook]) -> list[Section]:
    skill = screen.ask("skill", "Skill", PERCENTAGE, 60, stride=5)
    difficulty, modifier = difficulty_field(screen), modifier_field(screen)
    helper = screen.ask("helper", "A helping skill", PERCENTAGE, blank="None", stride=5)
    against = screen.ask(
        "against", "Opposing skill", PERCENTAGE, blank="None", stride=5
    )
    fields = [skill, difficulty, modifier, helper, against]
    sections = [Section("The test", [Group(fields)])]
    if skill.value is None or any(field.error for field in fields):
        return sections
    base = skill.value + (modifier.value or 0) + d100.critical_range(helper.value or 0)
    levels = screen.book.difficulties
    total, other = base + levels[difficulty.value].modifier, against.value
    if other is None:
        critical, succeeds, fails = d100.bands(total)
        title, odds = f"At {total}%", d100.odds(total)
        note = (
            f"A critical on {critical:02} or less, a success up to {succeeds:02}, a"
            f" fumble from {fails + 1}."
        )
    else:
        title, odds = f"{total}% against {other}%", d100.opposed_odds(total, other)
        note = (
            "The better level of success wins, then the higher roll. If both fail, it"
            " is a stalemate."
        )
    bars = []
    for name, level in levels.items():
        modified = base + level.modifier
        simple = d100.odds(modified)
        chance = (
            simple["critical"] + simple["success"]
            if other is None
            else d100.opposed_odds(modified, other)["win"]
        )
        bars.append((name, chance))
    chart = Chart(
        f"Chance to {'succeed' if other is None else 'win'}, by difficulty",
        bars,
        difficulty.value,
    )
    return [
        *sections,
        Section(title, [Odds(odds, exact=True), Note(note), chart], style="answer"),
    ]
