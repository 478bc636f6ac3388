"""What a DragonNet character owns, as worn as play has left it."""

from attrs import evolve

from rules.dnet.sheet import DragonSheet
from rules.identity import numbered, tag


def apply(sheet: DragonSheet) -> None:
    things, play = sheet.character.things(), sheet.character.play
    for thing, number in zip(things, numbered(thing.id for thing in things)):
        own = tag(thing.name, number)
        wear = play.wear.get(own) or play.wear.get(thing.name) or {}
        left = {
            figure: max(0, getattr(thing, figure) - lost)
            for figure, lost in wear.items()
            if hasattr(thing, figure)
        }
        sheet.gear.append(evolve(thing, id=number, **left))
        if wear:
            sheet.wear[own] = dict(wear)
        if own in play.broken or thing.name in play.broken:
            sheet.broken.append(own)


def record(sheet: DragonSheet) -> None:
    character = sheet.character
    for thing, now in zip(character.things(), sheet.gear):
        thing.id = now.id
    character.play.wear, character.play.broken = sheet.wear, sheet.broken
