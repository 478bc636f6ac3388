"""Casting."""
from characters.controls.items import Button, Group, Input, Option, Section, checked
from characters.dnet.play import effects
from characters.dnet.play.rolling import SMALL, dice_section, situation_fields
from characters.dnet.screen import DragonScreen
from characters.dnet.task_fields import TOTAL, odds_of
from rules.dnet import tasks
from rules.dnet.play.rolls import Cast
from rules.names import key, split
from rules.values import Whole, YesNo


def build(screen: DragonScreen) -> list[Section]:
    sheet = screen.sheet

    def ability(skill: str) -> Input:
        names = [skill, *sheet.specialties(skill)]
        return screen.choose(
            key(skill),
            skill,
            [
                Option(n, f"{split(n)[1] or 'No specialty'} {sheet.total(n)}")
                for n in names
            ],
        )

    source, conductor = ability("Magical Source"), ability("Magical Conductor")
    modifiers, situation = situation_fields(screen)
    potency = screen.choose(
        "potency",
        "Effect",
        [Option(n, f"{n} (TD {td})") for n, td in tasks.POTENCIES.items()],
    )
    working = screen.choose(
        "working",
        "Working",
        [Option(n, f"{n} (+{td})") for n, td in tasks.WORKINGS.items()],
    )
    external = screen.ask("external", "On something outside yourself (+5)", YesNo())
    numbers = [
        screen.ask("strength", "Potency, against dispelling", SMALL, 0),
        screen.ask("targets", "Targets", Whole(1, 99), 1),
        screen.ask("resistance", "WIL of the extra targets", TOTAL, 0),
        screen.ask("rounds", "Rounds", Whole(1, 200), 1),
    ]
    strength, targets, resistance, rounds = (field.value for field in numbers)
    name, modifier, to = leaves = effects.effect_fields(screen, "Stone skin")
    target = screen.choose(
        "target", "On whom", screen.table.fellows(), blank="Yourself"
    )
    action = Cast(
        source=source.value,
        conductor=conductor.value,
        potency=potency.value,
        working=working.value,
        external=bool(external.value),
        strength=strength or 0,
        targets=targets or 1,
        resistance=resistance or 0,
        rounds=rounds or 1,
        situation=situation,
        name=name.value or "",
        modifier=modifier.value or 0,
        to=to.value or "",
        target=target.value or "",
    )
    total, task = action.total(sheet), action.task(sheet)
    cast = checked(action, source, conductor, target, *modifiers, *numbers, *leaves)
    hint = f"{total.explained()}. Failing costs 1 fatigue for each 5 short."
    return [
        Section(
            f"Magic {total} against TD {task.td}",
            [odds_of(task), Group([Button("cast", "Cast", cast, "main")])],
            hint,
            style="dock",
        ),
        Section(
            "The spell",
            [
                Group([source, conductor]),
                Group([potency, working, external]),
                Group(numbers),
            ],
        ),
        Section(
            "What it leaves",
            [Group([*leaves, target if target.options else None])],
            "If it succeeds, a spell can leave a modifier for its rounds.",
        ),
        *effects.at_work(screen),
        dice_section(screen, modifiers),
    ]
