"""Weapons, armour and items, in Build and in Play."""

from typing import TypeVar

from characters.controls.items import Body, Button, Group, Input, Item, Section
from characters.dnet.screen import DragonScreen
from rules.dnet import book
from rules.dnet.character import WEARABLE
from rules.dnet.derive import COMBAT

T = TypeVar("T", bound=book.Item)


def gear_sections(screen: DragonScreen) -> list[Section]:
    character = screen.character
    arms = ("kind", "impact", "minimum_strength", "specialty")
    return [
        _things(screen, "Weapons", character.weapons, book.Weapon, arms),
        _things(screen, "Armour", character.armour, book.Armour, ("resistance",)),
        _things(screen, "Items", character.items, book.Item, ()),
    ]


def gear(screen: DragonScreen) -> list[Section]:
    sections = gear_sections(screen)
    sections[0].hint = (
        "The book has no list of gear, so agree the figures with your GM. Quality runs"
        " from 1 to 5."
    )
    return [*sections, Section("Your attacks", [Body("attacks")])]


def _figure(screen: DragonScreen, thing: book.Item, key: str, name: str) -> Input:
    """A figure that can wear down is shown, and typed, as it is now."""
    field = screen.attribute(thing, key, name)
    worn = screen.sheet.wear.get(thing.tag, {}).get(key, 0) if key in WEARABLE else 0
    if worn:
        new = getattr(thing, key)
        field.stored = field.shown = field.seen = str(max(0, new - worn))
        field.write = lambda now: setattr(thing, key, (now or 0) + worn)
        field.hint = f"{new} when new"
    return field


def _thing(
    screen: DragonScreen, kind: str, things: list[T], thing: T, keys: tuple[str, ...]
) -> Group:
    def remove() -> str:
        things.remove(thing)
        return f"Removed {thing.name}"

    fields = [
        _figure(screen, thing, key, f"{kind}.{thing.tag}.{key}")
        for key in (*keys, "quality")
    ]
    if isinstance(thing, book.Weapon):
        skill = COMBAT[thing.kind.capitalize()][1]
        fields[-2].blank = "Choose or type one"
        fields[-2].suggestions = screen.book.skills[skill].specialties
    button = Button(f"remove:{kind}:{thing.tag}", "Remove", remove, "quiet", thing.name)
    return Group([*fields, button], thing.name)


def _things(
    screen: DragonScreen,
    title: str,
    things: list[T],
    cls: type[T],
    keys: tuple[str, ...],
) -> Section:
    kind = title.lower()
    new = screen.ask(f"new-{kind}", f"Add to your {kind}", once=True, blank="Its name")

    def add() -> str:
        things.append(cls(name=new.need()))
        return f"Added {new.value}"

    items: list[Item] = [_thing(screen, kind, things, thing, keys) for thing in things]
    return Section(
        title,
        [*items, Group([new, Button(f"add-{kind}", "Add", add, about=f"to {kind}")])],
    )
