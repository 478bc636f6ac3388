"""Coins and belongings in play."""

from rules.errors import Refusal
from rules.legend import equipment
from rules.legend.character import Armour
from rules.legend.money import coins, lead_bits
from rules.legend.sheet import LegendSheet
from rules.names import key


def change_money(sheet: LegendSheet, amount: int) -> None:
    if amount < 0 and -amount > sheet.money.value:
        raise Refusal(f"That takes {coins(-amount)}, and you have {sheet.purse}.")
    play = sheet.character.play
    play.coins = coins(lead_bits(play.coins) + amount)


def pay(sheet: LegendSheet, amount: int, sign: int) -> str:
    if not amount:
        raise Refusal("Give an amount above nothing.")
    change_money(sheet, sign * amount)
    return f"{'Gained' if sign > 0 else 'Spent'} {coins(amount)}"


def change_count(sheet: LegendSheet, name: str, change: int) -> str:
    play, owned = sheet.character.play, sheet.possessions.get(name)
    left = (owned.count if owned else 0) + change
    if left < 0:
        raise Refusal(f"You have only {left - change} of {name}.")
    changes = play.gear if name in sheet.book.items else play.other_gear
    changes[name] = changes.get(name, 0) + change
    if not changes[name]:
        del changes[name]
    what = name if abs(change) == 1 else f"{name} × {abs(change)}"
    return f"{'Gained' if change > 0 else 'Used'} {what}: {left or 'none'} in hand"


def acquire(sheet: LegendSheet, name: str, paid: bool) -> str:
    item = sheet.book.items[name]
    change_money(sheet, -lead_bits(item.cost) if paid else 0)
    if not item.service:
        change_count(sheet, name, item.bundle)
    return f"Bought {name} for {item.cost}" if paid else f"Found {name}"


def acquire_other(sheet: LegendSheet, name: str, enc: int, price: int) -> str:
    name = next(
        (n for n in (*sheet.possessions, *sheet.book.items) if key(n) == key(name)),
        name,
    )
    change_money(sheet, -price)
    change_count(sheet, name, 1)
    if enc and name not in sheet.book.items:
        sheet.character.play.other_gear_enc[name] = enc
    return f"Bought {name} for {coins(price)}" if price else f"Found {name}"


def acquire_armour(sheet: LegendSheet, armour: Armour) -> str:
    if fault := equipment.armour_fault(sheet, armour):
        raise Refusal(fault)
    price = 0 if armour.gift else equipment.armour_price(sheet, armour)
    change_money(sheet, -price)
    sheet.character.play.armour.append(armour)
    return (
        f"Found {armour.name}"
        if armour.gift
        else f"Bought {armour.name} for {coins(price)}"
    )


def lose_armour(sheet: LegendSheet, name: str) -> str:
    lost = sheet.character.play.armour_lost
    lost[name] = lost.get(name, 0) + 1
    return f"Gave up {name}"
