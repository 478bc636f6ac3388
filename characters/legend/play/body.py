"""Wounds, healing, fatigue and rest."""

from functools import partial

from characters.builder.controls import Body, Button, Group, Item, Note, Option, Section
from characters.builder.form import Form
from characters.legend.play.rolling import PERCENTAGE
from characters.legend.widgets import ask_location
from rules.legend.attributes import paces
from rules.legend.play import health, tests
from rules.names import labelled
from rules.sheet import Figure
from rules.values import Whole, YesNo

AMOUNT = Whole(1, 999)
HOURS = Whole(1, 9999)


def build(form: Form) -> list[Section]:
    sheet, roller = form.sheet, form.roller
    amount = form.ask("damage", "Damage", AMOUNT, once=True)
    where = ask_location(form, "hit", blank="Roll for it", once=True)
    through = form.ask("through", "Ignores armour", YesNo(), once=True)

    def wound() -> str:
        return health.wound(
            sheet, roller, amount.need(), where.value or "", not through.value
        )

    hurt = [name for name, place in sheet.body.items() if place.damage]
    grave = [name for name in hurt if sheet.body[name].wound != "minor"]
    return [
        Section(
            "Take a hit",
            [
                Body("figure"),
                Group([amount, where]),
                Group([through, Button("wound", "Take damage", wound, "main")]),
            ],
        ),
        *([_grave(form, grave)] if grave else []),
        *([_healing(form, hurt)] if hurt else []),
        _fatigue(form),
        _rest(form),
        Section(
            "Pace",
            [
                Note(
                    facts=[
                        (name, f"{m} m a round" if m > 0 else "Not in this armour")
                        for name, m in paces(sheet).items()
                    ]
                )
            ],
            style="folded",
        ),
        Section("Real dice", [Group(form.real_dice())], style="folded"),
    ]


def _grave(form: Form, locations: list[str]) -> Section:
    sheet = form.sheet
    where = ask_location(form, "grave", locations)
    skill = form.ask("attack-skill", "The attacker's skill", PERCENTAGE, stride=5)
    roll = form.ask("attack-roll", "What they rolled", Whole(1, 100), once=True)
    facts = [
        (
            f"{labelled(name)}, {sheet.body[name].wound}",
            f"{now} If Resilience loses: {failed}.".strip(),
        )
        for name in locations
        for now, failed in [health.stakes(sheet, name)]
    ]
    buttons = [
        Button(
            "endure",
            "Test Resilience",
            lambda: health.endure(
                sheet, form.roller, where.need(), skill.need(), roll.need()
            ),
        )
    ]
    if sheet.body[where.value].wound == "major":
        buttons.append(
            Button(
                "glance",
                "Spend a Hero Point: a glancing blow",
                partial(health.glancing_blow, sheet, where.value),
            )
        )
    return Section(
        "Serious and Major Wounds",
        [
            Note(facts=facts, style="warning"),
            Group([where, skill, roll]),
            Group(buttons),
        ],
    )


def _healing(form: Form, locations: list[str]) -> Section:
    sheet, roller = form.sheet, form.roller
    where = ask_location(form, "treat", locations)
    healer = form.ask(
        "healer", "The healer's skill", PERCENTAGE, blank="Yours", stride=5
    )
    makeshift = form.ask("makeshift", "No proper kit (-20%)", YesNo())
    points = form.ask("healed", "Hit Points healed by magic", AMOUNT, once=True)
    potent = form.ask("potent", "It can mend a Major Wound", YesNo(), once=True)

    def aid() -> str:
        if healer.get() is None:
            skill = tests.chance(sheet, sheet.skills["First Aid"]).add(
                "On yourself", -10
            )
        else:
            skill = Figure("First Aid", ("Healer", healer.value), form="{}%")
        return health.first_aid(
            sheet,
            roller,
            where.need(),
            skill.add("No kit", -20 * bool(makeshift.value)),
        )

    def operate() -> str:
        skill = Figure("Healing", ("Healer", healer.need()), form="{}%")
        return health.surgery(sheet, roller, where.need(), skill)

    def magic() -> str:
        return health.heal(sheet, where.need(), points.need(), bool(potent.value))

    major = sheet.body[where.value].wound == "major"
    items: list[Item] = [
        Group([where, healer]),
        Group(
            [
                makeshift,
                Button("aid", "First Aid", aid),
                Button("surgery", "Surgery", operate) if major else None,
            ]
        ),
        Group([points, potent if major else None, Button("heal", "Heal", magic)]),
    ]
    return Section("Healing", items)


def _fatigue(form: Form) -> Section:
    sheet, play = form.sheet, form.character.play
    level = form.book.fatigue_levels[play.fatigue]
    effects = " · ".join(f"{label}: {text}" for label, text in level.facts() if text)
    field = form.attribute(
        play,
        "fatigue",
        "play.fatigue",
        kind="chips",
        bare=True,
        hint=f"{effects}. {level.summary}",
    )
    buttons = [
        Button(
            f"exert:{label}",
            f"Test after {label} effort",
            partial(health.resist_fatigue, sheet, form.roller, heavy),
        )
        for label, heavy in (("medium", False), ("heavy", True))
    ]
    return Section("Fatigue", [field, Group(buttons)])


def _rest(form: Form) -> Section:
    sheet = form.sheet
    hours = form.ask("hours", "Hours", HOURS, 8)
    kind = form.choose(
        "rest", "Spent in", [Option(name, labelled(name)) for name in health.RESTS]
    )
    button = Button(
        "rest", "Let time pass", lambda: health.rest(sheet, hours.need(), kind.need())
    )
    rate = health.healing_rate(sheet.skills["Resilience"].value)
    hint = (
        f"Each wound heals 1 Hit Point in {rate} hours. Rest also brings back Magic"
        " Points and lifts fatigue."
    )
    return Section("Rest", [Group([hours, kind, button])], hint)
