"""Coins, belongings and armour in play."""

from functools import partial

from characters.controls.items import Button, Group, Input, Row, Section
from characters.controls.screen import set_at
from characters.legend.screen import LegendScreen
from characters.legend.widgets import armourer, shop
from rules.actions import Action
from rules.legend.holdings import OwnedArmour, Possession
from rules.legend.money import Money, lead_bits
from rules.legend.play import purse
from rules.names import labelled
from rules.values import Whole, YesNo


def build(screen: LegendScreen) -> list[Section]:
    sheet = screen.sheet
    amount = screen.ask("amount", "Amount", Money(), once=True, blank="12 SP 5 CP")

    def pay(sign: int) -> Action:
        return purse.ChangeMoney(sign * lead_bits(amount.need()))

    def buttons(name: str) -> list[Button]:
        return [
            Button(
                f"{label}:{name}",
                label,
                partial(purse.Acquire, name, label == "Buy"),
                style,
                name,
            )
            for label, style in (("Buy", "plain"), ("Find", "quiet"))
        ]

    coins = Group(
        [
            amount,
            Button("earn", "Gain", partial(pay, 1)),
            Button("pay", "Spend", partial(pay, -1)),
        ]
    )
    load = f"You carry {sheet.load} ENC, and can manage {sheet.capacity}."
    if sheet.overloaded:
        load += " Overloaded: physical tests are at -20%, and Movement is halved."
    armour = [_armour_row(screen, piece) for piece in sheet.armour]
    store = shop(screen, buttons)
    store.style = "folded"
    return [
        Section(f"Purse: {sheet.purse}", [coins]),
        Section(
            "Belongings",
            [_row(screen, thing) for thing in sheet.possessions.values()],
            load,
        ),
        Section(
            "Armour",
            [
                *armour,
                *armourer(
                    screen, lambda a: purse.AcquireArmour(a.piece, a.material, a.gift)
                ),
            ],
        ),
        *_repairs(screen),
        store,
        _other(screen),
    ]


def _repairs(screen: LegendScreen) -> list[Section]:
    play = screen.character.play
    harmed = {
        name: (name, f"{lost} Hit Points lost")
        for name, lost in play.weapon_damage.items()
    }
    harmed |= {
        name: (f"Armour: {labelled(name).lower()}", f"{lost} AP sundered")
        for name, lost in play.sundered.items()
    }
    rows = [
        Row(
            label,
            [Button(f"mend:{name}", "Mend", partial(purse.Mend, name), about=label)],
            hint,
        )
        for name, (label, hint) in harmed.items()
    ]
    return [Section("Damaged", rows)] if rows else []


def _carried(
    screen: LegendScreen, thing: Possession | OwnedArmour, mark: str, label: str
) -> Input:
    stowed = screen.character.play.stowed

    def write(carried: bool | None) -> None:
        set_at(stowed, mark, None if carried else mark)

    return screen.field(
        "toggle",
        f"{label.lower()}.{mark}",
        f"{thing.name} {label.lower()}",
        YesNo(),
        mark not in stowed,
        write,
        blank=label,
    )


def _armour_row(screen: LegendScreen, piece: OwnedArmour) -> Row:
    give_up = partial(purse.GiveUpArmour, piece.tag)
    button = Button(f"lose:{piece.tag}", "✕", give_up, "quiet", f"Give up {piece.name}")
    return Row(
        piece.name,
        [_carried(screen, piece, piece.tag, "Worn"), button],
        f"{piece.enc} ENC",
    )


def _row(screen: LegendScreen, thing: Possession) -> Row:
    def change(label: str, about: str, by: int) -> Button:
        run = partial(purse.ChangeCount, thing.name, by)
        return Button(
            f"{about}:{thing.name}",
            label,
            run,
            "quiet",
            f"{about} {thing.name}",
            repeats=by > 0,
        )

    items = [
        _carried(screen, thing, thing.name, "Carried") if thing.enc else None,
        change("−", "One less", -1),
        change("+", "One more", 1),
    ]
    return Row(str(thing), items, f"{thing.enc} ENC" if thing.enc else "")


def _other(screen: LegendScreen) -> Section:
    name = screen.ask("other", "Name", once=True)
    cost = screen.ask("cost", "Cost", Money(), once=True, blank="0 SP")
    enc = screen.ask("enc", "ENC", Whole(0, 9999), once=True, blank="0")

    def add() -> Action:
        return purse.AcquireOther(name.need(), enc.get(0), lead_bits(cost.get("0")))

    return Section(
        "Something the shop lacks",
        [Group([name, cost, enc, Button("add-other", "Add item", add)])],
        style="folded",
    )
