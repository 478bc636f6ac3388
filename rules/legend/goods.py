"""What a Legend adventurer can hand over."""

import re
from contextlib import suppress
from typing import Any

from attrs import frozen

from rules.actions import Action
from rules.errors import Refusal, Unreadable
from rules.goods import (
    Amount,
    Lot,
    counted_name,
    merged,
    named_count,
    need_enough,
    without_bullet,
)
from rules.legend.holdings import OwnedArmour, Possession
from rules.legend.money import COINS, SP, Money, coins, lead_bits
from rules.legend.play import events, purse
from rules.legend.play.actor import Who
from rules.legend.sheet import LegendSheet
from rules.legend.state import Armour
from rules.names import key
from rules.values import Whole

ENC = Whole(0, 9999)
SUIT = ("Helm", "Coif", "Hauberk", "Cuirass", "Greaves", "Vambraces")
COIN_WORDS = {"gp": "GC", "gold": "GC", "silver": "SP", "coins": "SP", "copper": "CP"}
MOST_PIECES = 100  # of armour, at once


def _piece(piece: str, material: str) -> Lot:
    return Lot(
        name=f"{material} {piece}", figures={"piece": piece, "material": material}
    )


def _possession(sheet: LegendSheet, thing: Possession) -> Lot:
    each = 0 if thing.name in sheet.book.items else thing.enc // thing.count
    return Lot(
        name=thing.name, count=thing.count, figures={"enc": str(each)} if each else {}
    )


def _pieces(sheet: LegendSheet) -> list[tuple[OwnedArmour, Lot]]:
    return [(p, _piece(p.armour.piece, p.material)) for p in sheet.armour if p.armour]


@frozen
class PartWith(Action):
    lot: Lot

    def apply(self, who: Who) -> None:
        lot, goods = self.lot, LegendGoods()
        need_enough(goods.owned(who.sheet), lot, goods.describe(lot), who.name)
        if not lot.name:
            purse.take_money(who, lot.count)
        elif "piece" in lot.figures:
            # What is not being worn goes first.
            alike = [piece for piece, each in _pieces(who.sheet) if each.is_like(lot)]
            for piece in sorted(alike, key=lambda piece: piece.carried)[: lot.count]:
                who.play.armour_lost[piece.tag] = 1
        else:
            purse.change_count(who, lot.name, -lot.count)
        who.note(events.HandedOver(goods.describe(lot), False))


@frozen
class Get(Action):
    lot: Lot

    def apply(self, who: Who) -> None:
        lot, sheet = self.lot, who.sheet
        if not lot.name:
            purse.take_money(who, -lot.count)
        elif "piece" in lot.figures:
            piece, material = lot.figures["piece"], lot.figures.get("material", "")
            if piece not in sheet.book.pieces or material not in sheet.book.materials:
                raise Refusal(f"The rules that {who.name} goes by have no {lot.name}.")
            if lot.count > MOST_PIECES:
                raise Refusal(f"Take {MOST_PIECES} pieces of armour at most.")
            who.play.armour += [Armour(piece, material, True) for _ in range(lot.count)]
        else:
            name = next(
                (n for n in sheet.possessions if key(n) == key(lot.name)), lot.name
            )
            if name not in sheet.book.items and name not in sheet.possessions:
                who.play.other_gear_enc[name] = ENC.read(lot.figures.get("enc", "0"))
            purse.change_count(who, name, lot.count)
        who.note(events.HandedOver(LegendGoods().describe(lot), True))


@frozen
class PayLivingCosts(Action):
    """Whoever cannot pay it all pays what they have."""

    amount: Amount

    def apply(self, who: Who) -> None:
        paid = min(self.amount, max(0, who.sheet.money.value))
        purse.take_money(who, paid)
        who.note(events.Lodged(paid, self.amount - paid))


class LegendGoods:
    def owned(self, sheet: LegendSheet) -> list[Lot]:
        money = [Lot(count=sheet.money.value)] if sheet.money.value > 0 else []
        things = [_possession(sheet, thing) for thing in sheet.possessions.values()]
        return merged([*money, *things, *(lot for _, lot in _pieces(sheet))])

    def made_with(self, sheet: LegendSheet) -> list[Lot]:
        creature, book = sheet.character.creature, sheet.book
        if creature is None:
            return []
        weapons = {a.weapon for a in creature.attacks} - sheet.possessions.keys() - {""}
        lots = [Lot(name=name) for name in sorted(weapons)]
        left = (
            set(sheet.worn)
            if creature.wears and 6 <= sheet.scores["SIZ"] <= 20
            else set()
        )
        for name in SUIT:
            piece = book.pieces[name]
            if left >= set(piece.locations) and piece.made_of(creature.wears, book):
                left -= set(piece.locations)
                lots.append(_piece(name, creature.wears))
        return lots

    def giving(self, lot: Lot) -> Action:
        return PartWith(lot)

    def getting(self, lot: Lot) -> Action:
        return Get(lot)

    def read(self, text: str, book: Any) -> Lot:
        text = without_bullet(text)
        with suppress(Unreadable):
            return Lot(count=lead_bits(text))
        name, count = counted_name(text)
        if coin := COIN_WORDS.get(re.sub(" (piece|coin|crown)s?$", "", name.lower())):
            return Lot(count=count * COINS[coin])
        for spelling in (name, name.removesuffix("s")):
            if item := book.weapons.find(spelling) or book.gear.find(spelling):
                return Lot(name=item.name, count=count)
        for piece in book.pieces:
            for material in book.materials:
                if key(name) == key(f"{material} {piece}"):
                    return _piece(piece, material).times(count)
        return Lot(name=name, count=count)

    def read_money(self, text: str) -> int:
        return lead_bits(Money().read(text))

    def describe(self, lot: Lot) -> str:
        return named_count(lot) if lot.name else coins(lot.count)

    def least_share(self, amount: int, people: int) -> int:
        """In whole Silver Pieces, if there is one for each."""
        each = amount // people
        return each - each % SP if each >= SP else each
