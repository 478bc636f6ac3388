"""Attack and defence."""
from characters.builder.controls import (
    Button,
    Group,
    Odds,
    Option,
    Section,
    check_fields,
)
from characters.builder.form import Form
from characters.dnet.play.rolling import dice_section, situation_fields
from characters.dnet.task_fields import TOTAL, odds_of
from rules.dnet import play, tasks
from rules.dnet.derive import DEFENCES
from rules.dnet.tasks import Task
from rules.sheet import Figure
from rules.values import YesNo


def build(form: Form) -> list[Section]:
    sheet = form.sheet
    attacks = {f"weapon:{attack.weapon.name}": attack for attack in sheet.attacks}
    totals = {name: attack.total for name, attack in attacks.items()}
    totals |= sheet.combat
    move = form.choose(
        "move",
        "Attack or defence",
        [Option(n, t.name, str(t)) for n, t in totals.items()],
        kind="chips",
        bare=True,
    )
    chosen, weapon = totals[move.value], attacks.get(move.value)
    total = Figure(chosen.name, *chosen.parts, form="{:+}")
    situation, defending = situation_fields(form, total), move.value in DEFENCES
    foe = form.ask(
        "foe",
        "The foe's attack" if defending else "The foe's defence",
        TOTAL,
        blank="0",
    )
    ranged = move.value in ("Thrown", "Archery", "Dodge", "Catch") or bool(
        weapon and weapon.weapon.kind != "melee"
    )
    distance = form.choose(
        "range", "Range", [Option(n, f"{n} (+{td})") for n, td in tasks.RANGES.items()]
    )
    size = form.ask("size", "Size modifier to the TD", TOTAL, blank="0")
    margin = form.ask("margin", "Add the margin of success to damage", YesNo())
    harder = tasks.RANGES[distance.value] + (size.value or 0) if ranged else 0
    attack, defence = (
        (foe.value or 0, total.value) if defending else (total.value, foe.value or 0)
    )
    task = Task(attack, defence + harder)

    def run() -> str:
        check_fields([*situation, foe, size])
        if weapon:
            return play.attack(weapon, task, form.roller, bool(margin.value))
        result = task.attempt(form.roller)
        if defending:
            return (
                f"{total.name}. The foe's attack: {result.text}."
                f" {'You are hit' if result.success else 'It misses'}"
            )
        return f"{total.name}: {result.text}"

    chance = task.chance()
    odds = Odds({"avoid": 1 - chance, "hit": chance}) if defending else odds_of(task)
    label = "Roll the foe's attack" if defending else "Roll to attack"
    return [
        Section(
            f"{total.name} {total} against {foe.value or 0:+}",
            [odds, Group([Button("roll", label, run, "main")])],
            total.explained(),
            style="dock",
        ),
        Section(
            "Attack or defend",
            [move],
            "An attack or a defence is one action, and so is dodging two attacks.",
        ),
        Section(
            "The foe",
            [
                Group(
                    [
                        foe,
                        *([distance, size] if ranged else []),
                        margin if weapon else None,
                    ]
                )
            ],
        ),
        dice_section(form, situation),
    ]
