"""Attack and defence."""

from functools import partial

from attrs import evolve

from characters.controls.items import Button, Group, Odds, Option, Section, checked
from characters.dnet.play.rolling import dice_section, situation_fields
from characters.dnet.screen import DragonScreen
from characters.dnet.task_fields import TOTAL, odds_of
from rules.dnet import tasks
from rules.dnet.play.rolls import Fight
from rules.dnet.play.states import PassTime
from rules.values import YesNo


def build(screen: DragonScreen) -> list[Section]:
    sheet = screen.sheet
    moves = [
        Option(a.weapon.tag, a.weapon.name, f"{a.total} · damage {a.damage}")
        for a in sheet.attacks
    ]
    moves += [Option(name, name, str(total)) for name, total in sheet.combat.items()]
    move = screen.choose(
        "move", "Attack or defence", moves, kind="chips", bare=True, kept=True
    )
    modifiers, situation = situation_fields(screen)
    action = Fight(move=move.value, situation=situation)

    # A defence has inputs of its own, so that nothing is left over from an attack.
    whose = "their-" if action.defending else ""
    label = "The foe's attack" if action.defending else "The foe's defence"
    foe = screen.ask(f"{whose}foe", label, TOTAL, blank="0", kept=True)
    fields, action = [foe], evolve(action, foe=foe.value or 0)
    if action.at_range(sheet):
        ranges = [Option(name, f"{name} (+{td})") for name, td in tasks.RANGES.items()]
        distance = screen.choose(f"{whose}range", "Range", ranges)
        size = screen.ask(f"{whose}size", "Size modifier to the TD", TOTAL, blank="0")
        fields += [distance, size]
        action = evolve(action, range=distance.value, size=size.value or 0)
    if action.weapon(sheet):
        fields.append(
            screen.ask("margin", "Add the margin of success to damage", YesNo())
        )
        action = evolve(action, add_margin=bool(fields[-1].value))

    total, task = action.total(sheet), action.task(sheet)
    odds = odds_of(task)
    if action.defending and isinstance(odds, Odds):
        odds = Odds({"avoid": odds.chances["failure"], "hit": odds.chances["success"]})
    label = "Roll the foe's attack" if action.defending else "Roll to attack"
    roll = Button("roll", label, checked(action, move, *modifiers, *fields), "main")
    harder = task.td - (total.value if action.defending else action.foe)
    hint = total.explained() + (
        f". Range and size add {harder} to the TD" if harder else ""
    )
    return [
        Section(
            f"{total.name} {total} against {action.foe:+}",
            [odds, Group([roll])],
            hint,
            style="dock",
        ),
        Section(
            "Attack or defend",
            [move, Group([Button("round", "End the round", partial(PassTime, 1))])],
            "An attack or a defence is one action, and so is dodging two attacks.",
        ),
        Section("The foe", [Group(fields)]),
        dice_section(screen, modifiers),
    ]
