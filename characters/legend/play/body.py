"""Wounds, healing and fatigue."""

from functools import partial

from characters.controls.items import Body, Button, Group, Item, Note, Row, Section
from characters.legend.play import conditions
from characters.legend.play.rolling import PERCENTAGE
from characters.legend.screen import LegendScreen
from characters.legend.widgets import ask_location
from rules.actions import Action
from rules.legend.attributes import paces
from rules.legend.play import events, hazards, treatment, wounds
from rules.legend.play.working import worst_hurt
from rules.values import Whole, YesNo

AMOUNT = Whole(1, 999)


def build(screen: LegendScreen) -> list[Section]:
    sheet = screen.sheet
    amount = screen.ask("damage", "Damage", AMOUNT, once=True)
    where = ask_location(screen, "hit", blank="Roll for it", once=True)
    through = screen.ask("through", "Ignores armour", YesNo(), once=True)

    def wound() -> Action:
        return wounds.TakeDamage(amount.need(), where.get(""), bool(through.value))

    hit: list[Item] = [
        Body("figure"),
        Group([amount, where]),
        Group([through, Button("wound", "Take damage", wound, "main")]),
    ]
    pace = [
        (name, f"{m} m a round" if m > 0 else "Not now")
        for name, m in paces(sheet).items()
    ]
    return [
        Section("Take a hit", hit, anchor="hit"),
        *_grave(screen),
        *conditions.at_work(screen),
        *_healing(screen),
        _fatigue(screen),
        conditions.time_section(screen),
        conditions.hazard_section(screen),
        *([conditions.fiat_section(screen)] if screen.table.may_rule else []),
        Section("Pace", [Note(facts=pace)], style="folded"),
        Section("Real dice", [Group(screen.real_dice())], style="folded"),
    ]


def _grave(screen: LegendScreen) -> list[Section]:
    sheet, untested = screen.sheet, screen.character.play.untested
    skill = screen.ask("attack-skill", "The attacker's skill", PERCENTAGE, stride=5)
    roll = screen.ask("attack-roll", "What they rolled", Whole(1, 100), once=True)

    def endure(location: str) -> Action:
        if roll.get() is None:
            return wounds.Endure(location)
        return wounds.Endure(location, skill.need(), roll.value)

    rows: list[Item] = []
    for name, place in sheet.body.items():
        buttons, hint = [], ""
        if name in untested:
            buttons.append(
                Button(
                    f"endure:{name}",
                    "Test Resilience",
                    partial(endure, name),
                    "main",
                    place.name,
                )
            )
            hint = f"If Resilience loses: {wounds.stakes(place.spot, place.damage)}."
        if wounds.may_glance(sheet, name):
            glance = partial(wounds.GlancingBlow, name)
            buttons.append(
                Button(
                    f"glance:{name}",
                    "Hero Point: a glancing blow",
                    glance,
                    about=place.name,
                )
            )
        if buttons:
            rows.append(Row(f"{place.name}, {place.wound}", [Group(buttons)], hint))
    if not rows:
        return []
    hint = "With no attack roll to beat, the test is unopposed." if untested else ""
    items = [Group([skill, roll]) if untested else None, *rows]
    return [Section("Serious and Major Wounds", items, hint, anchor="grave")]


def _healing(screen: LegendScreen) -> list[Section]:
    sheet = screen.sheet
    hurt = worst_hurt(sheet.character.play, sheet.spots)
    if not hurt and screen.character.play.has("bleeding"):
        hurt = list(sheet.body)
    if not hurt or sheet.helpless == "dead":
        return []
    just_hurt = any(isinstance(event, events.Wounded) for event in screen.events)
    where = ask_location(screen, "treat", hurt, once=just_hurt)
    if where.lost:
        where.hint = "The location that you had chosen is healed."
    own = "Not you" if sheet.helpless else "Yours"
    healer = screen.ask("healer", "The healer's skill", PERCENTAGE, blank=own, stride=5)
    makeshift = screen.ask("makeshift", "No proper kit (-20%)", YesNo())
    points = screen.ask("healed", "Hit Points healed by magic", AMOUNT, once=True)
    potent = screen.ask("potent", "It can mend a Major Wound", YesNo(), once=True)

    aid = Button(
        "aid",
        "First Aid",
        lambda: treatment.FirstAid(where.need(), healer.get(), bool(makeshift.value)),
    )
    surgery = Button(
        "surgery", "Surgery", lambda: treatment.Surgery(where.need(), healer.get())
    )
    heal = Button(
        "heal",
        "Heal",
        lambda: treatment.HealByMagic(where.need(), points.need(), bool(potent.value)),
    )
    major = sheet.body[where.value].wound == "major"
    if major and "Healing" not in sheet.skills:
        healer.hint = "Surgery takes the Healing skill, which you lack."
    items = [
        Group([where, healer]),
        Group([makeshift, aid, surgery if major else None]),
        Group([points, potent if major else None, heal]),
    ]
    return [Section("Healing", items, anchor="healing")]


def _fatigue(screen: LegendScreen) -> Section:
    play = screen.character.play
    level = screen.book.fatigue_levels[play.fatigue]
    effects = " · ".join(f"{label}: {text}" for label, text in level.facts() if text)
    field = screen.attribute(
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
            partial(hazards.Exert, heavy),
        )
        for label, heavy in (("medium", False), ("heavy", True))
    ]
    return Section("Fatigue", [field, Group(buttons)], anchor="fatigue")
