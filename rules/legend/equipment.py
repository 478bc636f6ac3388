"""Money, belongings, armour and encumbrance."""

from rules.identity import numbered
from rules.legend import ledger
from rules.legend.character import Armour, StartingMoney
from rules.legend.entries.equipment import MOUNTS, TACK, VEHICLES, Gear, Weapon
from rules.legend.holdings import OwnedArmour, Possession
from rules.legend.money import SP, coins, lead_bits
from rules.legend.sheet import LegendSheet
from rules.legend.terms import share
from rules.legend.weapons import styles_for

STARTING_KIT = ("Clothes, and a spare set", "Keepsakes", "A week's food")
PLAIN_GIFTS = {"wine": "A flask of fine wine", "clothes": "Banquet clothes"}
SMALL_ITEMS_PER_ENC = 20
SUIT = 1  # the identity of a Noble's suit of armour


def _sized(sheet: LegendSheet, amount: int) -> int:
    """Armour's price and ENC go with the wearer's SIZ."""
    size = sheet.scores["SIZ"]
    if size >= 21:
        return 2 * amount
    return share(amount, 2) if 1 <= size <= 5 else amount


def armour_figures(
    sheet: LegendSheet, material: str, locations: int
) -> tuple[int, int]:
    """Today's price, and ENC."""
    entry = sheet.book.materials[material]
    price, enc = lead_bits(entry.cost) * locations, entry.enc * locations
    return _sized(sheet, price), _sized(sheet, enc)


def armour_price(sheet: LegendSheet, armour: Armour) -> int:
    return _sized(sheet, ledger.list_price(sheet, armour))


def armour_fault(sheet: LegendSheet, armour: Armour) -> str:
    if sheet.book.pieces[armour.piece].made_of(armour.material, sheet.book):
        return ""
    return f"No {armour.piece} is made of {armour.material}."


def apply_creation(sheet: LegendSheet) -> None:
    character, book, money = sheet.character, sheet.book, sheet.money
    known = _roll_money(sheet)
    for name in STARTING_KIT:
        _own(sheet, name, 1)
    _starting_weapon(sheet)
    _gift(sheet)
    for armour in character.armour:
        if fault := armour_fault(sheet, armour):
            sheet.problem("armour", fault)
        money.add(armour.name, 0 if armour.gift else -armour_price(sheet, armour))
    for name, count in character.gear.items():
        item = book.items[name]
        paid = ledger.receipts(sheet, name)
        money.add(name, -sum(each.count * lead_bits(each.each) for each in paid))
        _own(sheet, name, 0 if item.service else count * item.bundle)
    for name, custom in character.custom_gear.items():
        money.add(name, -custom.count * lead_bits(custom.cost))
        _own(sheet, name, custom.count)
    sheet.at_creation = {name: p.count for name, p in sheet.possessions.items()}
    if known and money.value < 0:
        over = coins(-money.value)
        sheet.problem("gear", f"You have spent {over} more than your starting money.")


def _own(sheet: LegendSheet, name: str, count: int) -> None:
    sheet.possessions.setdefault(name, Possession(name, 0, 0)).count += count


def _roll_money(sheet: LegendSheet) -> bool:
    character, ask = sheet.character, sheet.ask("money", "Starting money", "4D6")
    culture = sheet.book.cultures.get(character.culture.name)
    if not (culture and ask.total):
        return False
    rate = today = character.rules.money.get(culture.name, culture.money)
    received = character.ledger.money
    if (received.culture, received.roll) == (culture.name, ask.total):
        rate = received.rate
    if rate != today:
        sheet.remarks.append(
            f"Keeps the starting money received at 4D6 × {rate} SP, though the rate is"
            f" now {today}."
        )
    sheet.starting_money = StartingMoney(culture.name, ask.total, rate)
    tier = f" × {sheet.tier.money}" if sheet.tier.money > 1 else ""
    amount = ask.total * rate * sheet.tier.money * SP
    ask.outcome = f"{ask.total} × {rate}{tier} = {coins(amount)}"
    sheet.money.add(f"Starting money, {ask.total} × {rate}{tier}", amount)
    return True


def suitable_weapons(sheet: LegendSheet) -> list[Weapon]:
    """The weapons that one of the adventurer's combat styles wields."""
    return [weapon for weapon in sheet.book.weapons.values() if suits(sheet, weapon)]


def suits(sheet: LegendSheet, weapon: Weapon) -> bool:
    return any(styles_for(sheet, weapon, use) for use in weapon.uses)


def _starting_weapon(sheet: LegendSheet) -> None:
    name = sheet.character.starting_weapon
    if name:
        _own(sheet, name, 1)
        if not suits(sheet, sheet.book.weapons[name]):
            sheet.problem(
                "starting_weapon", f"None of your combat styles uses a {name}."
            )
    elif any(suits(sheet, weapon) for weapon in sheet.book.weapons.values()):
        sheet.decide("starting_weapon", "Choose your free weapon.")


def gift_options(sheet: LegendSheet) -> list[str]:
    """What the Noble's gift can be, for the kinds that need a thing named."""
    book, kind = sheet.book, sheet.character.gift.kind
    if kind == "armour":
        roll = sheet.character.rolls.get("gift")
        return [n for n, m in book.materials.items() if not roll or m.ap <= roll.total]
    if kind == "mount":
        return [n for n, g in book.gear.items() if g.ridden]
    return list(book.weapons) if kind == "heirloom" else []


def _gift(sheet: LegendSheet) -> None:
    gift, profession = sheet.character.gift, sheet.profession
    if not (profession and profession.gift):
        if gift.kind:
            sheet.problem("gift", "Only a Noble starts with a family gift.")
    elif not gift.kind:
        sheet.decide("gift", "Choose your family's gift.")
    elif gift.kind in PLAIN_GIFTS:
        _own(sheet, PLAIN_GIFTS[gift.kind], 1)
    elif gift.kind == "jewellery":
        if worth := sheet.ask("gift", "Its worth, in hundreds of SP", "1D6").total:
            _own(sheet, f"Jewellery worth {worth}00 SP", 1)
    else:
        if gift.kind == "armour":
            sheet.ask("gift", "The most Armour Points it may have", "1D6")
        if not gift.item:
            sheet.decide("gift", f"Choose your family's {gift.kind}.")
        elif gift.item not in gift_options(sheet):
            sheet.problem("gift", f"{gift.item} cannot be your family's {gift.kind}.")
        elif gift.kind == "armour":
            covers = tuple(sheet.plan.locations)
            _wear(sheet, OwnedArmour(f"{gift.item} Suit", SUIT, gift.item, covers))
        else:
            _own(sheet, gift.item, 1)


def _wear(sheet: LegendSheet, piece: OwnedArmour) -> None:
    play = sheet.character.play
    sheet.pieces.append(piece)
    namesakes = sheet.namesakes[piece.name] = sheet.namesakes.get(piece.name, 0) + 1
    piece.lost = piece.tag in play.armour_lost or (
        namesakes <= play.armour_lost.get(piece.name, 0)
    )
    if piece.lost:
        return
    piece.carried = piece.tag not in play.stowed and piece.name not in play.stowed
    piece.enc = armour_figures(sheet, piece.material, len(piece.covers))[1]
    sheet.armour.append(piece)
    points = sheet.book.materials[piece.material].ap
    for location in piece.covers if piece.carried else ():
        best = sheet.worn.get(location)
        if location in sheet.plan.locations and (best is None or points > best[1]):
            sheet.worn[location] = (piece.name, points)


def apply_play(sheet: LegendSheet) -> None:
    character, book, play = sheet.character, sheet.book, sheet.character.play
    sheet.money.add("Gained and spent in play", lead_bits(play.coins))
    flagged = any(issue.where == "gear" for issue in sheet.problems)
    if sheet.money.value < 0 and lead_bits(play.coins) and not flagged:
        short = coins(-sheet.money.value)
        sheet.problem("gear", f"With what you spent in play, you are {short} short.")
    owned = character.armour + play.armour
    for armour, number in zip(owned, numbered((a.id for a in owned), SUIT + 1)):
        covers = book.pieces[armour.piece].locations
        _wear(sheet, OwnedArmour(armour.name, number, armour.material, covers, armour))
    for changes in (play.gear, play.other_gear):
        for name, change in changes.items():
            _own(sheet, name, change)
    sheet.possessions = {n: p for n, p in sheet.possessions.items() if p.count > 0}
    _weigh(sheet)


def _weigh(sheet: LegendSheet) -> None:
    character, items = sheet.character, sheet.book.items
    owned = [(p, items.get(p.name)) for p in sheet.possessions.values()]
    has_mount = any(
        isinstance(item, Gear) and item.category == MOUNTS and item.carries
        for _, item in owned
    )
    small = 0
    for possession, item in owned:
        name = possession.name
        if item:
            possession.enc = share(possession.count, item.bundle) * item.enc
        else:
            custom = character.custom_gear.get(name)
            each = character.play.other_gear_enc.get(name, custom.enc if custom else 0)
            possession.enc = possession.count * each
        elsewhere = (MOUNTS, VEHICLES, TACK) if has_mount else (MOUNTS, VEHICLES)
        possession.carried = name not in character.play.stowed and not (
            item and item.category in elsewhere
        )
        if possession.carried and not possession.enc:
            small += possession.count
    for thing in sheet.belongings():
        sheet.load.add(thing.name, thing.enc if thing.carried else 0)
    sheet.small_things = small
    sheet.load.add(f"{small} small things", small // SMALL_ITEMS_PER_ENC)
