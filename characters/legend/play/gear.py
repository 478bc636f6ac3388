"""Coins, belongings and armour in play."""

from functools import partial

from characters.builder.controls import Button, Field, Group, Item, Row, Section
from characters.builder.form import Form, set_at
from characters.legend.widgets import armourer, shop
from rules.legend.money import Money, lead_bits
from rules.legend.play import purse
from rules.legend.sheet import Possession
from rules.values import Whole, YesNo


def build(form: Form) -> list[Section]:
    sheet = form.sheet
    amount = form.ask("amount", "Amount", Money(), once=True, blank="12 SP 5 CP")

    def pay(sign: int) -> str:
        return purse.pay(sheet, lead_bits(amount.need()), sign)

    def buttons(name: str) -> list[Button]:
        return [
            Button(
                f"{label}:{name}",
                label,
                partial(purse.acquire, sheet, name, label == "Buy"),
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
    load += (
        " Overloaded: physical tests are at -20%, and Movement is halved."
        * sheet.overloaded
    )
    armour: list[Item] = [
        Row(
            piece.name,
            [
                _carried(form, piece, "Worn"),
                Button(
                    f"lose:{index}:{piece.name}",
                    "✕",
                    partial(purse.lose_armour, sheet, piece.name),
                    "quiet",
                    f"Give up {piece.name}",
                ),
            ],
            f"{piece.enc} ENC",
        )
        for index, piece in enumerate(
            {piece.name: piece for piece in sheet.armour}.values()
        )
    ]
    store = shop(form, buttons)
    store.style = "folded"
    return [
        Section(f"Purse: {sheet.purse}", [coins]),
        Section(
            "Belongings",
            [_row(form, thing) for thing in sheet.possessions.values()],
            load,
        ),
        Section(
            "Armour", [*armour, *armourer(form, partial(purse.acquire_armour, sheet))]
        ),
        store,
        _other(form),
    ]


def _carried(form: Form, thing: Possession, label: str) -> Field:
    stowed = form.character.play.stowed

    def write(carried: bool | None) -> None:
        set_at(stowed, thing.name, None if carried else thing.name)

    name = f"{label.lower()}.{thing.name}"
    return form.field(
        "toggle",
        name,
        f"{thing.name} {label.lower()}",
        YesNo(),
        thing.name not in stowed,
        write,
        blank=label,
    )


def _row(form: Form, thing: Possession) -> Row:
    def change(label: str, about: str, by: int) -> Button:
        run = partial(purse.change_count, form.sheet, thing.name, by)
        return Button(
            f"{about}:{thing.name}", label, run, "quiet", f"{about} {thing.name}"
        )

    items = [
        _carried(form, thing, "Carried") if thing.enc else None,
        change("−", "One less", -1),
        change("+", "One more", 1),
    ]
    return Row(str(thing), items, f"{thing.enc} ENC" if thing.enc else "")


def _other(form: Form) -> Section:
    name = form.ask("other", "Name", once=True)
    cost = form.ask("cost", "Cost", Money(), once=True, blank="0 SP")
    enc = form.ask("enc", "ENC", Whole(0, 9999), once=True, blank="0")

    def add() -> str:
        return purse.acquire_other(
            form.sheet, name.need(), enc.get(0), lead_bits(cost.get("0"))
        )

    return Section(
        "Something the shop lacks",
        [Group([name, cost, enc, Button("add-other", "Add item", add)])],
        style="folded",
    )
