"""Timed modifiers: those at work, and a GM's own."""

from functools import partial

from characters.controls.items import Button, Group, Input, Item, Row, Section, options
from characters.controls.time_inputs import ask_time
from characters.dnet.play.rolling import skill_names
from characters.dnet.screen import DragonScreen
from rules.actions import Action
from rules.dnet.book import TALENTS
from rules.dnet.character import UNITS, Effect
from rules.dnet.play import states
from rules.values import Whole


def effect_fields(screen: DragonScreen, example: str) -> list[Input]:
    """A name, a modifier, and what it is to."""
    figures = options([*TALENTS, screen.sheet.resistance.name, *skill_names(screen)])
    return [
        screen.ask("effect", "Name", blank=example),
        screen.ask("effect-modifier", "Modifier", Whole(-99, 99), blank="0"),
        screen.choose("effect-to", "To", figures, blank="Every task"),
    ]


def at_work(screen: DragonScreen) -> list[Section]:
    rows: list[Item] = []
    for effect in screen.character.play.effects:
        end = Button(
            f"end:{effect.name}",
            "End",
            partial(states.EndEffect, effect.name),
            "quiet",
            effect.name,
        )
        rows.append(
            Row(
                effect.described(),
                [end] if screen.table.may_rule or effect.modifier >= 0 else [],
            )
        )
    if not rows:
        return []
    time = ask_time(screen, "wait", "Or", UNITS, "minutes")
    passing: list[Item] = [
        Button("round", "End the round", partial(states.PassTime, 1)),
        *time.inputs,
        Button("wait", "Let time pass", lambda: states.PassTime(time.need())),
    ]
    return [Section("Effects", [*rows, Group(passing)], anchor="at-work")]


def fiat_section(screen: DragonScreen) -> Section:
    name, modifier, to = effect_fields(screen, "Prone")
    time = ask_time(screen, "lasts", "For", UNITS, "rounds", blank="Until ended")

    def add() -> Action:
        return states.AddEffect(
            Effect(name.need(), modifier.get(0), to.get(""), time.get())
        )

    items = [
        Group([name, modifier, to, *time.inputs, Button("add-own", "Add it", add)])
    ]
    return Section("Set a condition", items, style="folded")
