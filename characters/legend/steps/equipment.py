"""Starting money and what it buys."""

from functools import partial

from characters.controls.items import (
    Body,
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
from characters.legend.widgets import armourer, rolls_named, shop
from rules.errors import Refusal, Unreadable
from rules.legend import equipment, ledger
from rules.legend.character import Armour, CustomItem, Gift
from rules.legend.holdings import OwnedArmour
from rules.legend.money import Money, coins
from rules.names import key, listed
from rules.values import Whole

COUNT = Whole(0, 9999)


def build(screen: LegendScreen) -> list[Section]:
    character, sheet = screen.character, screen.sheet

    def buy(name: str) -> str:
        character.gear[name] = character.gear.get(name, 0) + 1
        return f"Bought {name}"

    weapons = {weapon.name: weapon for weapon in equipment.suitable_weapons(sheet)}
    if character.starting_weapon:
        weapons[character.starting_weapon] = screen.book.weapons[
            character.starting_weapon
        ]
    weapon = screen.attribute(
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
    _hold_if_gone(screen, weapon, character.starting_weapon)
    kit = "You start with two sets of clothes, some keepsakes and a week's food."
    kit = " ".join([kit, *sheet.remarks])
    return [
        Section("Starting kit", [*rolls_named(screen, "money"), weapon], kit),
        *_gift(screen),
        _armour(screen),
        shop(
            screen,
            lambda name: [
                Button(
                    f"buy:{name}", "Buy", partial(buy, name), about=name, repeats=True
                )
            ],
        ),
        _custom(screen),
        Section(
            "Bought",
            _bought(screen),
            f"{sheet.purse} left. You carry {sheet.load} ENC, and can manage"
            f" {sheet.capacity}.",
            "gear",
        ),
        Section("Your weapons", [Body("attacks")]),
    ]


def _hold_if_gone(screen: LegendScreen, field: Input, name: str) -> None:
    def refuse(_: object) -> None:
        raise Unreadable(f"The {name} went in play, so this choice stands.")

    if ledger.is_parted_with(screen.sheet, name):
        field.write, field.hint = refuse, f"The {name} went in play."


def _gift(screen: LegendScreen) -> list[Section]:
    character, gift = screen.character, screen.character.gift
    profession = screen.sheet.profession
    if not (gift.kind or (profession and profession.gift)):
        return []

    def choose(kind: str | None) -> None:
        character.gift = Gift(kind or "")

    kind = screen.attribute(gift, "kind", "gift.kind", label="Gift", blank="None")
    kind.write = choose
    offered = equipment.gift_options(screen.sheet)
    things = options(dict.fromkeys([*offered, *filter(None, [gift.item])]))
    item = (
        screen.attribute(gift, "item", "gift.item", label="Which", options=things)
        if things
        else None
    )
    for field in filter(None, [kind, item]):
        _hold_if_gone(screen, field, gift.item)
    return [
        Section(
            "Your family's gift",
            [kind, *rolls_named(screen, "gift"), item],
            "A Noble has one of these.",
            "gift",
        )
    ]


def _armour(screen: LegendScreen) -> Section:
    worn, sheet = screen.character.armour, screen.sheet

    def take(armour: Armour) -> str:
        worn.append(armour)
        return f"{'Was given' if armour.gift else 'Bought'} {armour.name}"

    def row(piece: OwnedArmour, armour: Armour) -> Row:
        def remove() -> str:
            worn.remove(armour)
            return f"Removed {armour.name}"

        price = "Gift" if armour.gift else coins(equipment.armour_price(sheet, armour))
        if piece.lost:
            return Row(armour.name, [], "Given up in play", price)
        covers = screen.book.pieces[armour.piece].facts()[0][1]
        button = Button(
            f"remove:{piece.tag}", "✕", remove, "quiet", f"Remove {armour.name}"
        )
        hint = f"{screen.book.materials[armour.material].ap} AP on {covers}"
        return Row(armour.name, [button], hint, price)

    rows = [row(p, p.armour) for p in sheet.pieces if p.armour and p.armour in worn]
    hint = (
        "Only the best piece on a location counts. Every 5 AP worn costs 1 Strike"
        f" Rank: you lose {sheet.armour_penalty}."
    )
    return Section("Armour", [*rows, *armourer(screen, take)], hint, "armour")


def _custom(screen: LegendScreen) -> Section:
    name = screen.ask("custom", "Name", once=True)
    cost = screen.ask("cost", "Cost", Money(), once=True, blank="0 SP")
    enc = screen.ask("enc", "ENC", COUNT, once=True, blank="0")

    def add() -> str:
        known = (*screen.character.custom_gear, *screen.book.items)
        if any(key(name.need()) == key(other) for other in known):
            raise Refusal(f"{name.value} is already in the shop or your pack.")
        screen.character.custom_gear[name.need()] = CustomItem(
            1, enc.get(0), cost.get("0 SP")
        )
        return f"Bought {name.value} for {cost.get('0 SP')}"

    return Section(
        "Something of your own",
        [Group([name, cost, enc, Button("add-custom", "Add item", add)])],
        style="folded",
    )


def _bought_row(screen: LegendScreen, name: str, where: str, each: str) -> Row:
    sheet = screen.sheet

    def put_back() -> str:
        gone = ledger.put_back(sheet, name)
        return f"Put back {name}" + (
            f", but for {gone} that went in play" if gone else ""
        )

    gone, bought = ledger.used_up(sheet, name), ledger.bought(sheet, name)
    count = screen.field(
        "number",
        where,
        f"Number of {name}",
        COUNT,
        bought or None,
        lambda number: ledger.set_bought(sheet, name, number or 0),
        bounds=(gone, COUNT.high),
        bare=True,
        blank="0",
    )
    button = Button(f"return:{name}", "✕", put_back, "quiet", f"Put back {name}")
    hint = f"{each}. {gone} went in play" if gone else each
    return Row(name, [count, None if 0 < gone == bought else button], hint)


def _bought(screen: LegendScreen) -> list[Item]:
    rows: list[Item] = []
    for name in screen.character.gear:
        item = screen.book.items[name]
        prices = (
            listed(dict.fromkeys(r.each for r in ledger.receipts(screen.sheet, name)))
            or item.cost
        )
        each = f"{prices} for {item.bundle}" if item.bundle > 1 else f"{prices} each"
        rows.append(_bought_row(screen, name, f"gear.{name}", each))
    for name, custom in screen.character.custom_gear.items():
        each = f"{custom.cost} and {custom.enc} ENC each"
        rows.append(_bought_row(screen, name, f"custom_gear.{name}", each))
    return rows or [Note("Nothing yet. What you buy in the shop appears here.")]
