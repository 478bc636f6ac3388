"""Wear and repair of gear, and spending EP."""

from attrs import frozen

from rules.actions import Action
from rules.dnet import tasks
from rules.dnet.book import Item
from rules.dnet.character import Gain
from rules.dnet.derive import (
    TALENT_LIMIT,
    next_level_cost,
    next_talent_cost,
    without_effects,
)
from rules.dnet.play import events
from rules.dnet.play.states import Who
from rules.errors import Refusal
from rules.names import split
from rules.values import Count, Line


def _thing(who: Who, tag: str) -> Item:
    item = next((item for item in who.figures.gear if item.tag == tag), None)
    if item is None:
        raise Refusal("You no longer have that.")
    return item


@frozen
class CheckQuality(Action):
    tag: Line
    loses: Line = "quality"  # the figure that damage lowers

    def apply(self, who: Who) -> None:
        item, play = _thing(who, self.tag), who.play
        if item.tag in who.figures.broken:
            raise Refusal(f"{item.name} is already broken.")
        die = tasks.quality_roll(item.quality, who.roller)
        result, lost = tasks.quality_result(item.quality, die), ""
        if result == "broken":
            play.broken.append(item.tag)
        elif result == "damaged":
            lost = self.loses if getattr(item, self.loses, 0) else "quality"
            wear = play.wear[item.tag] = dict(who.figures.wear.get(item.tag, {}))
            wear[lost] = wear.get(lost, 0) + 1
        who.note(events.QualityChecked(item.name, item.quality, die, result, lost))


@frozen
class Repair(Action):
    tag: Line

    def apply(self, who: Who) -> None:
        item = _thing(who, self.tag)
        who.play.forget_wear(item.tag)
        who.note(events.Repaired(item.name))


@frozen
class AwardExperience(Action):
    points: Count

    def apply(self, who: Who) -> None:
        who.play.experience += self.points
        who.note(events.Awarded(self.points))


def _buy(who: Who, gain: Gain, cost: int, level: int) -> None:
    have = who.sheet.attributes["experience_points_left"].value
    if cost > have:
        raise Refusal(f"That takes {cost} EP, and you have {have}.")
    who.character.advancement.append(gain)
    who.note(events.Raised(gain.talent or gain.skill, level, cost))


@frozen
class RaiseTalent(Action):
    talent: Line

    def apply(self, who: Who) -> None:
        sheet, name = without_effects(who.sheet), self.talent
        figure = sheet.talents[name]
        bought = sheet.character.talents.get(name, 0) + sheet.gained.get(name, 0)
        if (
            bought >= sheet.character.rules.highest_talent
            or figure.value >= TALENT_LIMIT
        ):
            raise Refusal(f"{name} {figure} is as high as it goes.")
        _buy(who, Gain(talent=name), next_talent_cost(sheet, name), figure.value + 1)


@frozen
class RaiseSkill(Action):
    name: Line

    def apply(self, who: Who) -> None:
        sheet, (skill, specialty) = who.sheet, split(self.name)
        if specialty and not sheet.level(skill):
            raise Refusal(f"A specialty needs {skill} at level 1 or more.")
        name = sheet.spelling(self.name)
        _buy(who, Gain(skill=name), next_level_cost(sheet, name), sheet.level(name) + 1)
