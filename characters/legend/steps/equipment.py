"""Starting money and what it buys."""

from functools import partial
from typing import Any

from characters.builder.controls import (
    Body,
    Button,
    Group,
    Item,
    Note,
    Option,
    Row,
    Section,
    options,
)
from characters.builder.form import Form
from characters.legend.widgets import armourer, rolls_named, shop
from rules.errors import Refusal
from rules.legend import equipment
from rules.legend.character import Armour, CustomItem, Gift
from rules.legend.money import Money, coins
from rules.names import key
from rules.values import Whole

COUNT = Whole(0, 9999)


def build(form: Form) -> list[Section]:
    character, sheet = form.character, form.sheet

    def buy(name: str) -> str:
        character.gear[name] = character.gear.get(name, 0) + 1
        return f"Bought {name}"

    weapons = {weapon.name: weapon for weapon in equipment.suitable_weapons(sheet)}
    if character.starting_weapon:
        weapons[character.starting_weapon] = form.book.weapons[
            character.starting_weapon
        ]
    weapon = form.attribute(
        character,
        "starting_weapon",
        label="One free weapon, to suit your combat styles",
        options=[
            Option(name, f"{name}: {w.uses[0].damage or 'no damage'}")
            for name, w in weapons.items()
        ],
        hint=str(weapons[character.starting_weapon].uses[0])
        if character.starting_weapon
        else "",
    )
    kit = "You start with two sets of clothes, some keepsakes and a week's food."
    return [
        Section("Starting kit", [*rolls_named(form, "money"), weapon], kit),
        *_gift(form),
        _armour(form),
        shop(
            form,
            lambda name: [Button(f"buy:{name}", "Buy", partial(buy, name), about=name)],
        ),
        _custom(form),
        Section(
            "Bought",
            _bought(form),
            f"{sheet.purse} left. You carry {sheet.load} ENC, and can manage"
            f" {sheet.capacity}.",
            "gear",
        ),
        Section("Your weapons", [Body("attacks")]),
    ]


def _gift(form: Form) -> list[Section]:
    character, gift = form.character, form.character.gift
    profession = form.book.professions.get(character.profession.name)
    if not (gift.kind or (profession and profession.gift)):
        return []

    def choose(kind: str | None) -> None:
        character.gift = Gift(kind or "")

    kind = form.attribute(gift, "kind", "gift.kind", label="Gift", blank="None")
    kind.write = choose
    offered = equipment.gift_options(form.sheet)
    things = options(dict.fromkeys([*offered, *filter(None, [gift.item])]))
    item = (
        form.attribute(gift, "item", "gift.item", label="Which", options=things)
        if things
        else None
    )
    return [
        Section(
            "Your family's gift",
            [kind, *rolls_named(form, "gift"), item],
            "A Noble has one of these.",
            "gift",
        )
    ]


def _armour(form: Form) -> Section:
    worn, sheet = form.character.armour, form.sheet

    def take(armour: Armour) -> str:
        worn.append(armour)
        return f"{'Was given' if armour.gift else 'Bought'} {armour.name}"

    def remove(armour: Armour) -> str:
        worn.remove(armour)
        return f"Removed {armour.name}"

    rows: list[Item] = [
        Row(
            armour.name,
            [
                Button(
                    f"remove:{index}:{armour.name}",
                    "✕",
                    partial(remove, armour),
                    "quiet",
                    f"Remove {armour.name}",
                )
            ],
            f"{form.book.materials[armour.material].ap} AP on"
            f" {form.book.pieces[armour.piece].facts()[0][1]}",
            "Gift" if armour.gift else coins(equipment.armour_price(sheet, armour)),
        )
        for index, armour in enumerate(worn)
    ]
    hint = (
        "Only the best piece on a location counts. Every 5 AP worn costs 1 Strike"
        f" Rank: you lose {sheet.armour_penalty}."
    )
    return Section("Armour", [*rows, *armourer(form, take)], hint, "armour")


def _custom(form: Form) -> Section:
    name = form.ask("custom", "Name", once=True)
    cost = form.ask("cost", "Cost", Money(), once=True, blank="0 SP")
    enc = form.ask("enc", "ENC", COUNT, once=True, blank="0")

    def add() -> str:
        known = (*form.character.custom_gear, *form.book.items)
        if any(key(name.need()) == key(other) for other in known):
            raise Refusal(f"{name.value} is already in the shop or your pack.")
        form.character.custom_gear[name.need()] = CustomItem(
            1, enc.get(0), cost.get("0 SP")
        )
        return f"Bought {name.value} for {cost.get('0 SP')}"

    return Section(
        "Something of your own",
        [Group([name, cost, enc, Button("add-custom", "Add item", add)])],
        style="folded",
    )


def _bought(form: Form) -> list[Item]:
    character = form.character

    def row(table: dict[str, Any], name: str, count: Item, each: str) -> Row:
        def remove() -> str:
            del table[name]
            return f"Put back {name}"

        return Row(
            name,
            [count, Button(f"return:{name}", "✕", remove, "quiet", f"Put back {name}")],
            each,
        )

    rows: list[Item] = []
    for name in character.gear:
        item = form.book.items[name]
        count = form.number_in(
            character.gear, name, f"gear.{name}", f"Number of {name}", COUNT, keep=True
        )
        each = (
            f"{item.cost} for {item.bundle}" if item.bundle > 1 else f"{item.cost} each"
        )
        rows.append(row(character.gear, name, count, each))
    for name, custom in character.custom_gear.items():
        count = form.attribute(
            custom, "count", f"custom_gear.{name}", label=f"Number of {name}", bare=True
        )
        rows.append(
            row(
                character.custom_gear,
                name,
                count,
                f"{custom.cost} and {custom.enc} ENC each",
            )
        )
    return rows or [Note("Nothing yet. What you buy in the shop appears here.")]
