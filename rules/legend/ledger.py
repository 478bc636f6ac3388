"""What was paid and what is owned are facts, like a die. Here they are recorded."""

from collections.abc import Iterator

from rules.errors import Refusal
from rules.legend.character import Adventurer, Armour, Receipt
from rules.legend.money import coins, lead_bits
from rules.legend.sheet import LegendSheet


def receipts(sheet: LegendSheet, name: str) -> Iterator[Receipt]:
    """What the lots bought at creation cost. Any not yet recorded go at today's price,
    and the last bought are the first put back."""
    left = sheet.character.gear[name]
    for receipt in sheet.character.ledger.gear.get(name, ()):
        if count := min(left, receipt.count):
            left -= count
            yield Receipt(count, receipt.each)
    if left:
        yield Receipt(left, sheet.book.items[name].cost)


def list_price(sheet: LegendSheet, armour: Armour) -> int:
    if armour.price:
        return lead_bits(armour.price)
    locations = sheet.book.pieces[armour.piece].locations
    return lead_bits(sheet.book.materials[armour.material].cost) * len(locations)


def is_recorded(character: Adventurer) -> bool:
    return not (
        character.play.spent_spells
        or character.gear.keys() - character.ledger.gear.keys()
        or ("money" in character.rolls and not character.ledger.money.culture)
        or not all(piece.id for piece in character.armour + character.play.armour)
    )


def record(sheet: LegendSheet) -> None:
    character, play = sheet.character, sheet.character.play
    character.ledger.money = sheet.starting_money
    character.ledger.gear = {name: _merged(sheet, name) for name in character.gear}
    for piece in sheet.pieces:
        if piece.armour:
            piece.armour.id = piece.id
    for armour in character.armour:
        if not armour.gift:
            armour.price = coins(list_price(sheet, armour))

    play.armour_lost = {piece.tag: 1 for piece in sheet.pieces if piece.lost}
    play.stowed = [name for name in play.stowed if name in sheet.possessions]
    play.stowed += [piece.tag for piece in sheet.armour if not piece.carried]
    # Having used more than one ever had would swallow the next purchase.
    for changes in (play.gear, play.other_gear):
        for name, change in list(changes.items()):
            changes[name] = max(change, -sheet.at_creation.get(name, 0))
            if not changes[name]:
                del changes[name]

    play.spent, play.spent_spells = {}, []
    for spell in sheet.spells:
        if spell.spent:
            play.spent.setdefault(spell.source, []).append(spell.name)


def _merged(sheet: LegendSheet, name: str) -> list[Receipt]:
    merged: list[Receipt] = []
    for receipt in receipts(sheet, name):
        if merged and merged[-1].each == receipt.each:
            merged[-1].count += receipt.count
        else:
            merged.append(receipt)
    return merged


def bought(sheet: LegendSheet, name: str) -> int:
    character = sheet.character
    if name in character.gear:
        return character.gear[name]
    return character.custom_gear[name].count


def is_parted_with(sheet: LegendSheet, name: str) -> bool:
    """Whether a thing that came free has gone in play, and so cannot be swapped."""
    owned = sheet.possessions.get(name)
    return (owned.count if owned else 0) < min(1, sheet.at_creation.get(name, 0))


def used_up(sheet: LegendSheet, name: str) -> int:
    """How many of the lots bought at creation are gone, and so cannot be put back."""
    item, owned = sheet.book.items.get(name), sheet.possessions.get(name)
    if item and item.service:
        return 0
    in_hand = owned.count if owned else 0
    return max(0, bought(sheet, name) - in_hand // (item.bundle if item else 1))


def set_bought(sheet: LegendSheet, name: str, count: int) -> None:
    if count < (gone := used_up(sheet, name)):
        raise Refusal(f"{gone} of these went in play, and cannot be put back.")
    if name in sheet.character.gear:
        sheet.character.gear[name] = count
    else:
        sheet.character.custom_gear[name].count = count


def put_back(sheet: LegendSheet, name: str) -> int:
    """Returns all that is still in hand to the shop. Gives how many stay paid for."""
    gone = used_up(sheet, name)
    if gone and gone == bought(sheet, name):
        raise Refusal(f"Your {name} went in play, so there is nothing to put back.")
    if gone:
        set_bought(sheet, name, gone)
    elif name in sheet.character.gear:
        del sheet.character.gear[name]
    else:
        del sheet.character.custom_gear[name]
    return gone
