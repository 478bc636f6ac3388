"""Coins and belongings in play."""

from attrs import frozen

from rules.actions import Action
from rules.errors import Refusal
from rules.legend import equipment
from rules.legend.money import coins, lead_bits
from rules.legend.play import events, states
from rules.legend.play.actor import Who
from rules.legend.state import Armour
from rules.names import key
from rules.values import Count, Flag, Line, Signed


def take_money(who: Who, amount: int) -> None:
    """The caller notes why."""
    if amount > 0 and amount > who.sheet.money.value:
        raise Refusal(f"That takes {coins(amount)}, and you have {who.sheet.purse}.")
    play = who.play
    play.coins = coins(lead_bits(play.coins) - amount)


@frozen
class ChangeMoney(Action):
    amount: Signed  # in Lead Bits

    def apply(self, who: Who) -> None:
        if not self.amount:
            raise Refusal("Give an amount above nothing.")
        take_money(who, -self.amount)
        who.note(events.MoneyChanged(self.amount))


def change_count(who: Who, name: str, change: int) -> int:
    sheet, play = who.sheet, who.play
    owned = sheet.possessions.get(name)
    left = (owned.count if owned else 0) + change
    if left < 0:
        raise Refusal(f"You have only {left - change} of {name}.")
    for changes in (play.gear, play.other_gear):
        changes.pop(name, None)
    if since_creation := left - sheet.at_creation.get(name, 0):
        (play.gear if name in sheet.book.items else play.other_gear)[
            name
        ] = since_creation
    return left


@frozen
class ChangeCount(Action):
    name: Line
    change: Signed

    def apply(self, who: Who) -> None:
        left = change_count(who, self.name, self.change)
        who.note(events.GearChanged(self.name, self.change, left))


@frozen
class Acquire(Action):
    name: Line
    paid: Flag = True

    def apply(self, who: Who) -> None:
        item = who.sheet.book.items[self.name]
        price = lead_bits(item.cost) if self.paid else None
        take_money(who, price or 0)
        if not item.service:
            change_count(who, self.name, item.bundle)
        who.note(events.Acquired(self.name, price))


@frozen
class AcquireOther(Action):
    """Something that the shop lacks."""

    name: Line
    enc: Count = 0
    price: Signed = 0

    def apply(self, who: Who) -> None:
        sheet = who.sheet
        known = (*sheet.possessions, *sheet.book.items)
        name = next((n for n in known if key(n) == key(self.name)), self.name)
        owned = sheet.possessions.get(name)
        if name not in sheet.book.items:
            if owned and self.enc not in (0, owned.enc // owned.count):
                raise Refusal(
                    f"You have {name} already, at another ENC. Give this one a name of"
                    " its own."
                )
            if not owned:
                who.play.other_gear_enc[name] = self.enc
        take_money(who, self.price)
        change_count(who, name, 1)
        who.note(events.Acquired(name, self.price or None))


@frozen
class AcquireArmour(Action):
    piece: Line
    material: Line
    gift: Flag = False

    def apply(self, who: Who) -> None:
        armour, sheet = Armour(
            self.piece, self.material, self.gift
        ), states.unenchanted(who)
        if fault := equipment.armour_fault(sheet, armour):
            raise Refusal(fault)
        price = None if self.gift else equipment.armour_price(sheet, armour)
        take_money(who, price or 0)
        who.play.armour.append(armour)
        who.note(events.Acquired(armour.name, price))


@frozen
class Mend(Action):
    """A damaged weapon, or the sundered armour on a location."""

    thing: Line

    def apply(self, who: Who) -> None:
        if who.play.weapon_damage.pop(self.thing, None):
            who.note(events.Mended(self.thing))
        elif who.play.sundered.pop(self.thing, None):
            who.note(events.Mended(f"armour on the {self.thing.replace('_', ' ')}"))
        else:
            raise Refusal("That has been mended already.")


@frozen
class GiveUpArmour(Action):
    tag: Line

    def apply(self, who: Who) -> None:
        piece = next((p for p in who.sheet.armour if p.tag == self.tag), None)
        if piece is None:
            raise Refusal("You have given that up already.")
        who.play.armour_lost[piece.tag] = 1
        who.note(events.ArmourGivenUp(piece.name))
