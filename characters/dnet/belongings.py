"""Weapons, armour and items, in Build and in Play."""

from typing import TypeVar

from characters.controls.items import Body, Button, Group, Input, Item, Option, Section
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
        "The book has no list of gear, so the figures for Impact and Quality are"
        " Muster's, or your GM's. Change them as you agree."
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
    return Group([*fields, button], screen.sheet.describe(thing), "folded")


def _with_figures(kit: book.Kit) -> str:
    figures = [f"{label} {text}" for label, text in kit.facts()[1:-1] if text]
    return f"{kit.name}: {', '.join(figures)}" if figures else kit.name


def _things(
    screen: DragonScreen,
    title: str,
    things: list[T],
    cls: type[T],
    keys: tuple[str, ...],
) -> Section:
    kind = title.lower()
    shelf = screen.book.gear
    listed = [
        Option(name, _with_figures(kit))
        for name, kit in shelf.items()
        if type(kit.thing()) is cls
    ]
    pick = screen.ask(
        f"pick-{kind}",
        f"Add to your {kind}",
        kind="select",
        once=True,
        options=listed,
        blank="From the list…",
    )
    new = screen.ask(f"new-{kind}", "Or your own", once=True, blank="Its name")

    def add() -> str:
        name = new.get() or pick.need()
        thing: book.Item = cls(name=name)
        if kit := shelf.find(name):
            thing = kit.thing()
        screen.character.list_for(thing).append(thing)
        return f"Added {thing.name}"

    items: list[Item] = [_thing(screen, kind, things, thing, keys) for thing in things]
    return Section(
        title,
        [
            *items,
            Group([pick, new, Button(f"add-{kind}", "Add", add, about=f"to {kind}")]),
        ],
    )
