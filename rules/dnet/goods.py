"""What a DragonNet character can hand over. The book has no money, so coins are just
counted."""

import re
from typing import Any

from attrs import frozen

from rules.actions import Action
from rules.dnet.book import Armour, Item, Weapon
from rules.dnet.play import events
from rules.dnet.play.states import Who
from rules.dnet.sheet import DragonSheet
from rules.errors import Refusal
from rules.goods import (
    Amount,
    Lot,
    counted_name,
    merged,
    named_count,
    need_enough,
    without_bullet,
)
from rules.names import counted
from rules.schema import build, plain, record_of
from rules.values import Whole

KINDS = {"weapons": Weapon, "armour": Armour, "items": Item}
MOST_AT_ONCE = 100
MOST_COINS = 999_999_999
_COINS = re.compile(
    r"([\d, ]+?) ?(coins?|[gs]p|(gold|silver)( coins?| pieces?)?)?", re.IGNORECASE
)


def _lot(thing: Item, broken: bool = False) -> Lot:
    """It goes as worn as it is."""
    figures = {n: str(v) for n, v in plain(thing).items() if n not in ("name", "id")}
    figures["list"] = next(name for name, kind in KINDS.items() if type(thing) is kind)
    return Lot(name=thing.name, figures=figures | ({"broken": "yes"} if broken else {}))


@frozen
class PartWith(Action):
    lot: Lot

    def apply(self, who: Who) -> None:
        lot, sheet, goods = self.lot, who.sheet, DragonGoods()
        need_enough(goods.owned(sheet), lot, goods.describe(lot), who.name)
        if not lot.name:
            who.play.coins -= lot.count
        alike = [t for t in sheet.gear if _lot(t, t.tag in sheet.broken).is_like(lot)]
        gone = {thing.id for thing in alike[: lot.count]}
        for thing in alike[: lot.count]:
            who.play.forget_wear(thing.tag)
        for name in KINDS:
            things = getattr(who.character, name)
            things[:] = [thing for thing in things if thing.id not in gone]
        who.note(events.HandedOver(goods.describe(lot), False))


@frozen
class Get(Action):
    lot: Lot

    def apply(self, who: Who) -> None:
        lot, character = self.lot, who.character
        if lot.count > (MOST_AT_ONCE if lot.name else MOST_COINS - who.play.coins):
            raise Refusal(f"That is more than {who.name} can take at once.")
        if not lot.name:
            who.play.coins += lot.count
        figures = {n: v for n, v in lot.figures.items() if n not in ("list", "broken")}
        where = lot.figures.get("list") if lot.figures.get("list") in KINDS else "items"
        for _ in range(lot.count) if lot.name else ():
            id = 1 + max((thing.id for thing in character.things()), default=0)
            data = record_of(KINDS[str(where)]).tidy(
                figures | {"name": lot.name, "id": id}
            )
            thing: Item = build(data, KINDS[str(where)])
            getattr(character, str(where)).append(thing)
            who.play.forget_wear(thing.tag)
            who.play.broken += [thing.tag] if "broken" in lot.figures else []
        who.note(events.HandedOver(DragonGoods().describe(lot), True))


@frozen
class PayLivingCosts(Action):
    amount: Amount

    def apply(self, who: Who) -> None:
        paid = min(self.amount, who.play.coins)
        who.play.coins -= paid
        who.note(events.Lodged(paid, self.amount - paid))


class DragonGoods:
    def owned(self, sheet: DragonSheet) -> list[Lot]:
        coins = sheet.character.play.coins
        things = [_lot(thing, thing.tag in sheet.broken) for thing in sheet.gear]
        return merged([*([Lot(count=coins)] if coins else []), *things])

    def made_with(self, sheet: DragonSheet) -> list[Lot]:
        creature = sheet.character.creature
        kits = (
            [sheet.book.gear.find(a.name) for a in creature.attacks] if creature else []
        )
        return [_lot(kit.thing()) for kit in kits if kit]

    def giving(self, lot: Lot) -> Action:
        return PartWith(lot)

    def getting(self, lot: Lot) -> Action:
        return Get(lot)

    def read(self, text: str, book: Any) -> Lot:
        text = without_bullet(text)
        if _COINS.fullmatch(text):
            return Lot(count=self.read_money(text))
        name, count = counted_name(text)
        kit = book.gear.find(name) or book.gear.find(name.removesuffix("s"))
        return _lot(kit.thing() if kit else Item(name=name)).times(count)

    def read_money(self, text: str) -> int:
        found = _COINS.fullmatch(text.strip())
        return Whole(0, MOST_COINS).read(found[1] if found else text)

    def describe(self, lot: Lot) -> str:
        broken = " (broken)" if "broken" in lot.figures else ""
        return named_count(lot) + broken if lot.name else counted(lot.count, "coin")

    def least_share(self, amount: int, people: int) -> int:
        return amount // people
