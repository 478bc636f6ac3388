"""What a random adventurer carries."""

from random import Random

from rules.dice import Roller
from rules.legend import equipment
from rules.legend.advice import PRACTISED
from rules.legend.character import GIFTS, Armour
from rules.legend.entries.skills import Style
from rules.legend.money import SP, lead_bits
from rules.legend.sheet import LegendSheet

TRAVEL_GEAR = ("Waterskin", "Bedroll", "Flint and Tinder", "Knife", "Cloak, Common")
# Each with the percentage of the purse that it may take.
ARMOUR_ORDER = {
    ("Helm", "Coif"): 30,
    ("Hauberk", "Cuirass", "Breastplate"): 70,
    ("Greaves",): 60,
    ("Vambraces",): 90,
}

FOR_THE_ROAD = 40 * SP


def _kits(sheet: LegendSheet) -> list[tuple[str, ...]]:
    """The usual arms of each style held, the best style first."""
    styles = sorted(sheet.skills.values(), key=lambda skill: -skill.value)
    return [s.entry.kit for s in styles if isinstance(s.entry, Style) and s.entry.kit]


def choose_free_things(sheet: LegendSheet, roller: Roller) -> None:
    character, random, gift = sheet.character, roller.random, sheet.character.gift
    if not character.starting_weapon:
        usual = (sheet.book.weapons[kit[0]] for kit in _kits(sheet))
        fitting = next((w for w in usual if equipment.suits(sheet, w)), None)
        weapons = [fitting] if fitting else equipment.suitable_weapons(sheet)
        character.starting_weapon = weapons[0].name if weapons else ""
    if sheet.book.professions[character.profession.name].gift:
        gift.kind = gift.kind or random.choice(GIFTS)
        if gift.kind == "armour" and "gift" not in character.rolls:
            character.rolls["gift"] = roller.roll("1D6", "Armour Points")
        if not gift.item and (options := equipment.gift_options(sheet)):
            heirloom = character.starting_weapon if gift.kind == "heirloom" else ""
            gift.item = heirloom or random.choice(options[-3:])


def go_shopping(sheet: LegendSheet, random: Random) -> None:
    """Buys arms, armour and the tools of the trade, unless the player has shopped."""
    character, book = sheet.character, sheet.book
    if character.gear or character.armour or character.custom_gear:
        return
    profession = book.professions[character.profession.name]
    purse = sheet.money.value
    room = sheet.capacity - 2 - sum(p.enc for p in sheet.armour)
    room -= sum(book.items[n].enc for n in sheet.possessions if n in book.items)

    def buy(name: str, count: int = 1) -> None:
        nonlocal purse, room
        item = book.items[name]
        price = count * lead_bits(item.cost)
        if name not in sheet.possessions and name not in character.gear:
            if price <= purse and count * item.enc <= room:
                character.gear[name] = count
                purse, room = purse - price, room - count * item.enc

    def buy_ammunition() -> None:
        for name in [character.starting_weapon, *character.gear]:
            for ammunition in (
                book.weapons[name].ammunition[:1] if name in book.weapons else ()
            ):
                buy(ammunition, 2)

    buy_ammunition()
    styles = sorted(sheet.skills_of("style"), key=lambda skill: -skill.value)
    practised = sum(style.value >= PRACTISED for style in styles)
    fights = profession.martial or practised > 0
    for kit in _kits(sheet)[:1]:
        for name in kit:
            buy(name)
    buy_ammunition()
    if fights and not sheet.armour:  # before anything that can be done without
        spare = min(purse // 5, FOR_THE_ROAD)
        left, room = _buy_armour(sheet, purse - spare, room - 2, 5)
        purse, room = left + spare, room + 2
    for kit in _kits(sheet)[1 : max(practised, 2 if profession.martial else 1)]:
        # A bow is no use without the price of its arrows.
        if sum(lead_bits(book.items[name].cost) for name in kit) + 20 * SP <= purse:
            for name in kit:
                buy(name)
            buy_ammunition()
    for name in (*profession.gear, *random.sample(TRAVEL_GEAR, 3)):
        buy(name)
    if not (fights or sheet.armour):
        _buy_armour(sheet, purse * random.randrange(40, 90) // 100, room, 2)


def _buy_armour(
    sheet: LegendSheet, purse: int, room: int, most_points: int
) -> tuple[int, int]:
    """The best that leaves enough for something on the head. Gives what is left."""
    book = sheet.book
    most_points += sheet.tier.rank // 3
    materials = sorted(book.materials.values(), key=lambda material: -material.ap)
    for pieces, part in ARMOUR_ORDER.items():
        options = [
            Armour(piece, material.name)
            for material in materials
            for piece in pieces
            if material.ap <= most_points
            and book.pieces[piece].made_of(material.name, book)
        ]
        figures = [
            equipment.armour_figures(
                sheet, a.material, len(book.pieces[a.piece].locations)
            )
            for a in options
        ]
        budget = max(purse * part // 100, min((p for p, _ in figures), default=0))
        for armour, (price, enc) in zip(options, figures):
            if price <= min(budget, purse) and enc <= room:
                sheet.character.armour.append(armour)
                purse, room = purse - price, room - enc
                break
    return purse, room
