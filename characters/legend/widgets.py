"""Controls that several of Legend's pages use."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from characters.controls.items import (
    Button,
    Group,
    Input,
    Item,
    Note,
    Option,
    Row,
    Section,
    options,
)
from characters.legend.screen import LegendScreen
from rules.actions import Action
from rules.book import Entry
from rules.dice import Roll, parse
from rules.legend import equipment
from rules.legend.character import Armour
from rules.legend.holdings import Ask
from rules.legend.money import coins
from rules.legend.terms import SKILL
from rules.names import key, labelled, search_words, split
from rules.values import Ref, Whole, YesNo

MOST_RESULTS = 70
ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "A further")
SUGGESTED = "Suggested for you"


def subject_options(entries: Iterable[Any]) -> list[Option]:
    return [Option(e.name, e.name, wants_subject=e.specialised) for e in entries]


def about(entry: Entry | None) -> str:
    """An entry's summary and figures, on one line."""
    facts = (
        [f"{label}: {text}" for label, text in entry.facts() if text] if entry else []
    )
    return " ".join([entry.summary if entry else "", " · ".join(facts)]).strip()


def roll_row(screen: LegendScreen, ask: Ask) -> Row:
    """A roll of creation, which Muster makes or the player types."""
    character, dice = screen.character, parse(ask.dice)
    stored = character.rolls.get(ask.name)

    def roll() -> str:
        character.set_roll(ask.name, screen.roller.roll(ask.dice, ask.label))
        verb = "Re-rolled" if stored else "Rolled"
        return f"{verb} {character.rolls[ask.name].total} for {ask.label.lower()}"

    def type_in(total: int | None) -> None:
        total = 100 if total == 0 and ask.dice == "1D100" else total
        character.set_roll(ask.name, None if total is None else Roll(total))

    field = screen.field(
        "number",
        f"rolls.{ask.name}",
        f"{ask.label}, typed",
        Whole(0, 999),
        stored.total if stored else None,
        type_in,
        bare=True,
        lazy=True,
        blank=ask.dice,
    )
    button = Button(
        f"roll:{ask.name}", "Re-roll" if stored else "Roll", roll, about=ask.label
    )
    hint = ask.outcome or f"{ask.dice}: {dice.low} to {dice.high}" + (
        ", if you like" if ask.optional else ""
    )
    return Row(ask.label, [field, button], hint)


def rolls_named(screen: LegendScreen, *prefixes: str) -> list[Item]:
    return [
        roll_row(screen, a)
        for n, a in screen.sheet.asks.items()
        if n.startswith(prefixes)
    ]


def spell_slots(
    screen: LegendScreen,
    name: str,
    spells: list[str],
    count: int,
    ref: Ref,
    offered: Iterable[Any],
    keep: Callable[[], None],
) -> list[Item]:
    """A choice of spell for each of `count` places. `keep` stores a new list."""
    shelf, choices = screen.book.shelves[ref.shelves[0]], subject_options(offered)
    names = [f"{name}.{index}" for index in range(max(count, len(spells)))]
    places = [spell or None for spell in screen.seated(names, spells)]

    def write(index: int, spell: str | None) -> None:
        places[index] = spell
        spells[:] = [spell for spell in places if spell]
        keep()

    fields: list[Item] = []
    for index, spell in enumerate(list(places)):
        entry = shelf.base(spell) if spell else None
        own = (
            subject_options([entry])
            if entry and entry.name not in [c.value for c in choices]
            else []
        )
        fields.append(
            screen.field(
                "pick",
                f"{name}.{index}",
                f"{ORDINALS[min(index, 5)]} spell",
                ref,
                spell,
                partial(write, index),
                options=choices + own,
                blank="Choose…",
                hint=about(entry),
            )
        )
    return fields


def ask_skill(
    screen: LegendScreen, name: str, label: str, entries: Iterable[Any]
) -> Input:
    field = screen.ask(
        name,
        label,
        SKILL,
        kind="pick",
        once=True,
        options=subject_options(entries),
    )
    entry = screen.book.learnable.get(split(field.shown)[0])
    field.hint, field.suggestions = (
        (entry.summary, entry.suggestions) if entry else ("", ())
    )
    return field


def ask_location(
    screen: LegendScreen, name: str, places: Iterable[str] = (), **more: Any
) -> Input:
    return screen.choose(
        name,
        "Location",
        [Option(p, labelled(p)) for p in places or screen.sheet.body],
        **more,
    )


def shop(screen: LegendScreen, buttons: Callable[[str], list[Button]]) -> Section:
    sheet, items = screen.sheet, screen.book.items
    categories = [SUGGESTED, *dict.fromkeys(item.category for item in items.values())]
    search = screen.ask(
        "search", "Search the shop", kind="search", blank="Rope, sword, horse…"
    )
    category = screen.choose("category", "Or browse", options(categories))
    if search.value:
        words = search_words(search.value)
        found = [
            name
            for name, item in items.items()
            if all(
                w in key(" ".join([name, *item.aliases, item.category])) for w in words
            )
        ]
    elif category.value == SUGGESTED:
        styles = [screen.book.styles[style.name] for style in sheet.skills_of("style")]
        arms = [name for style in styles for name in style.kit]
        shot = [
            a
            for n in (*arms, *sheet.possessions)
            for a in getattr(items.get(n), "ammunition", ())[:1]
        ]
        profession = screen.book.professions.get(screen.character.profession.name)
        basics = ("Backpack", "Bedroll", "Waterskin", "Flint and Tinder", "Rope, 10m")
        found = list(
            dict.fromkeys(
                [*arms, *shot, *(profession.gear if profession else ()), *basics]
            )
        )
    else:
        found = [
            name for name, item in items.items() if item.category == category.value
        ]
    rows: list[Item] = [Group([search, category])]
    for name in found[:MOST_RESULTS]:
        item, owned = items[name], sheet.possessions.get(name)
        figures = [f"{label} {text}" for label, text in item.facts()[1:] if text]
        hint = " · ".join([*figures, item.summary])
        rows.append(
            Row(
                f"{name} (have {owned.count})" if owned else name,
                buttons(name),
                hint,
                item.cost,
            )
        )
    if len(found) > MOST_RESULTS or not found:
        rows.append(
            Note(
                "Type more to narrow this down."
                if found
                else "The shop has nothing by that name."
            )
        )
    return Section("Shop", rows, f"You have {sheet.purse}.")


def armourer(
    screen: LegendScreen, take: Callable[[Armour], str | Action]
) -> list[Item]:
    book, sheet = screen.book, screen.sheet
    piece = screen.choose("piece", "Piece", options(book.pieces), default="Hauberk")
    entry = book.pieces[piece.value]
    materials = [
        Option(name, f"{name}: {m.ap} AP, {coins(price)}, {enc} ENC")
        for name, m in book.materials.items()
        if entry.made_of(name, book)
        for price, enc in [equipment.armour_figures(sheet, name, len(entry.locations))]
    ]
    material = screen.choose("material", "Material", materials)
    gift = screen.ask("unpaid", "A gift, not paid for", YesNo(), once=True)
    piece.hint = f"Covers {entry.facts()[0][1]}."

    def add() -> str | Action:
        return take(Armour(piece.need(), material.need(), bool(gift.value)))

    return [
        Group([piece, material]),
        Group([gift, Button("add-armour", "Add armour", add)]),
    ]
