"""The tabs of playing a DragonNet character."""

from functools import partial

from characters.builder.controls import (
    Button,
    Field,
    Group,
    Item,
    Note,
    Odds,
    Option,
    Row,
    Section,
    options,
)
from characters.builder.form import Form
from characters.dnet.steps import gear_sections, next_step_odds
from characters.dnet.task_fields import TOTAL, odds_of, task_fields
from rules.chances import percent
from rules.dnet import play, tasks
from rules.dnet.book import TALENTS
from rules.dnet.derive import DEFENCES, next_level_cost, next_talent_cost
from rules.dnet.tasks import Task
from rules.names import join, key, labelled, sort_key, split
from rules.sheet import Figure
from rules.values import Whole, YesNo

AMOUNT = Whole(1, 999)
SMALL = Whole(0, 99)


def _skill_names(form: Form) -> list[str]:
    return sorted({*form.book.skills, *form.sheet.skills}, key=sort_key)


def _situation(form: Form, total: Figure) -> list[Field]:
    """Fields for what else bears on a roll. Their effect is added to `total`."""
    actions = form.ask(
        "actions",
        "Actions this round",
        Whole(1, 20),
        2,
        hint="One gives +5. Each over two gives -5 to all.",
    )
    modifier = form.ask("modifier", "Other modifiers", TOTAL, blank="0")
    total.add("Actions", tasks.action_modifier(actions.value or 2)).add(
        "Other modifiers", modifier.value or 0
    )
    return [actions, modifier]


def _checked(fields: list[Field]) -> None:
    for field in fields:
        field.get()


def _dice(form: Form, fields: list[Field]) -> Section:
    return Section(
        "Modifiers and real dice",
        [Group(fields), Group(form.real_dice())],
        "Type real dice plus first, then minus, then any re-rolls.",
        style="folded",
    )


def roll(form: Form) -> list[Section]:
    sheet = form.sheet
    listed = [Option(name, name, str(sheet.total(name))) for name in _skill_names(form)]
    skill = form.choose("skill", "Skill", listed, kind="chips", bare=True)
    talent = form.choose(
        "talent",
        "Talent",
        [Option(t, f"{t} {sheet.talents[t]}") for t in TALENTS],
        blank="The skill's usual",
    )
    alone = form.ask("alone", "The talent alone, with no skill", YesNo())
    total = sheet.total(skill.value, talent.value or "")
    if alone.value:
        total = Figure(total.parts[0][0], total.parts[0], form="{:+}")
    situation = _situation(form, total)
    task = task_fields(form, sheet.total("Meditation", "INT").value)
    attempt = task.at(total.value, task.td)

    def run() -> str:
        _checked([*situation, *task.fields])
        result = attempt.attempt(form.roller)
        return f"{total.name}: {result.text}" + (
            f". Graded: {tasks.grade(result.margin)}" if task.graded else ""
        )

    dock = [odds_of(attempt, task.graded), Group([Button("roll", "Roll", run, "main")])]
    return [
        Section(
            f"{total.name} {total} against TD {task.td}",
            dock,
            total.explained(),
            style="dock",
        ),
        Section("The task", [*task.items, Group([talent, alone])]),
        _dice(form, situation),
        Section("Tap a skill", [skill], style="columns"),
    ]


def fight(form: Form) -> list[Section]:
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
    situation, defending = _situation(form, total), move.value in DEFENCES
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
        _checked([*situation, foe, size])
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
        _dice(form, situation),
    ]


def body(form: Form) -> list[Section]:
    sheet, roller, state = form.sheet, form.roller, form.character.play
    damage = form.ask("damage", "Damage", AMOUNT, once=True)
    through = form.ask("through", "Ignores armour", YesNo(), once=True)
    hit = Button(
        "injure",
        "Take damage",
        lambda: play.injure(sheet, roller, damage.need(), not through.value),
        "main",
    )
    checks = [
        (f"{labelled(n)} check", f"{percent(t.chance())} to pass")
        for n, t in play.checks(sheet).items()
    ]
    sections = [
        Section(
            f"Injury: {state.injury}",
            [
                Note(facts=checks),
                Group([damage, through, hit]),
                form.attribute(state, "state", "play.state", kind="chips"),
            ],
            f"Your armour resists {sheet.resistance}. Each injury calls for both"
            " checks.",
        )
    ]
    if state.injury:
        medic = form.ask(
            "medic",
            "The medic's talent + Medicine + specialty",
            TOTAL,
            sheet.total("Medicine").value,
        )
        carer = form.ask(
            "carer", "The carer's Medicine + specialty", SMALL, sheet.level("Medicine")
        )
        healed = form.ask("healed", "Healed by other means", AMOUNT, once=True)
        medic.hint = (
            f"{percent(play.first_aid_task(sheet, medic.value or 0).chance())} to"
            " succeed"
        )
        treatment = play.treatment_task(sheet, carer.value or 0)
        carer.hint = (
            f"{percent(Task(treatment.total, treatment.td + 1).chance())} to heal 1 or"
            " more"
        )
        items = [
            Group(
                [
                    medic,
                    Button(
                        "aid",
                        "First aid",
                        lambda: play.first_aid(sheet, roller, medic.need()),
                    ),
                ]
            ),
            Group(
                [
                    carer,
                    Button(
                        "treat",
                        "Long-term treatment",
                        lambda: play.treat(sheet, roller, carer.need()),
                    ),
                ]
            ),
            Group(
                [
                    healed,
                    Button("heal", "Heal", lambda: play.heal(sheet, healed.need())),
                ]
            ),
        ]
        sections.append(Section("Healing", items))
    rest = Section(
        f"Fatigue: {state.fatigue}",
        [Group([Button("rest", "Rest", partial(play.rest, sheet))])],
    )
    return [*sections, rest, _dice(form, [])]


def magic(form: Form) -> list[Section]:
    sheet = form.sheet

    def ability(skill: str) -> Field:
        names = [skill, *sheet.specialties(skill)]
        return form.choose(
            key(skill),
            skill,
            [
                Option(n, f"{split(n)[1] or 'No specialty'} {sheet.total(n, 'PSY')}")
                for n in names
            ],
        )

    source, conductor = ability("Magical Source"), ability("Magical Conductor")
    totals = [sheet.total(field.value, "PSY").value for field in (source, conductor)]
    total = Figure(
        "Magic",
        ("Composite of Source and Conductor", tasks.composite(totals, 0).total),
        form="{:+}",
    )
    situation = _situation(form, total)
    potency = form.choose(
        "potency",
        "Effect",
        [Option(n, f"{n} (TD {td})") for n, td in tasks.POTENCIES.items()],
    )
    working = form.choose(
        "working",
        "Working",
        [Option(n, f"{n} (+{td})") for n, td in tasks.WORKINGS.items()],
    )
    external = form.ask("external", "On something outside yourself (+5)", YesNo())
    numbers = [
        form.ask("strength", "Potency, against dispelling", SMALL, 0),
        form.ask("targets", "Targets", Whole(1, 99), 1),
        form.ask("resistance", "WIL of the extra targets", TOTAL, 0),
        form.ask("rounds", "Rounds", Whole(1, 200), 1),
    ]
    strength, targets, resistance, rounds = (field.value for field in numbers)
    td = tasks.spell_td(
        potency.value,
        working.value,
        bool(external.value),
        strength or 0,
        targets or 1,
        resistance or 0,
        rounds or 1,
    )
    task = Task(total.value, td)

    def cast() -> str:
        _checked([*situation, *numbers])
        return play.cast(sheet, form.roller, task)

    hint = f"{total.explained()}. Failing costs 1 fatigue for each 5 short."
    return [
        Section(
            f"Magic {total} against TD {td}",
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
        _dice(form, situation),
    ]


def gear(form: Form) -> list[Section]:
    sheet, state = form.sheet, form.character.play
    loses = form.choose(
        "loses",
        "A damaged thing loses",
        [Option(n, labelled(n)) for n in ("quality", "impact", "resistance")],
    )
    rows: list[Item] = []
    for item in sheet.gear:
        buttons = [
            Button(
                f"check:{item.name}",
                "Check",
                partial(play.check_quality, sheet, form.roller, item, loses.value),
                about=item.name,
            )
        ]
        if item.name in state.broken or item.name in state.wear:
            buttons.append(
                Button(
                    f"repair:{item.name}",
                    "Repair",
                    partial(play.repair, sheet, item.name),
                    "quiet",
                    item.name,
                )
            )
        odds = ", ".join(
            f"{name} {percent(chance)}"
            for name, chance in tasks.quality_odds(item.quality).items()
        )
        rows.append(Row(sheet.describe(item), buttons, labelled(odds)))
    editors = gear_sections(form)
    for section in editors:
        section.style = "folded"
    checks = Section(
        "Quality checks",
        [*rows, loses] if rows else [Note("You have no gear. Add some below.")],
    )
    return [checks, *editors, _dice(form, [])]


def advance(form: Form) -> list[Section]:
    sheet = form.sheet
    points = form.ask("award", "Awarded by the GM", AMOUNT, once=True)
    award = Group(
        [points, Button("award", "Add EP", lambda: play.award(sheet, points.need()))]
    )
    skills = [
        Row(
            name,
            [
                Button(
                    f"raise:{name}",
                    f"{next_level_cost(sheet, name)} EP",
                    partial(play.raise_skill, sheet, name),
                    about=f"to raise {name}",
                )
            ],
            next_step_odds(sheet.total(name).value),
            str(sheet.level(name)),
            marked=bool(sheet.level(name)),
        )
        for name in _skill_names(form)
    ]
    talents = [
        Row(
            t,
            [
                Button(
                    f"raise:{t}",
                    f"{next_talent_cost(sheet, t)} EP",
                    partial(play.raise_talent, sheet, t),
                    about=f"to raise {t}",
                )
            ],
            figure=str(sheet.talents[t]),
        )
        for t in TALENTS
    ]
    skill = form.choose(
        "of", "Skill", options(n for n in sorted(form.book.skills) if sheet.level(n))
    )
    ideas = form.book.skills[skill.value].specialties if skill.value else ()
    specialty = form.ask("specialty", "Specialty", once=True, suggestions=ideas)
    add = Button(
        "specialise",
        "Buy",
        lambda: play.raise_skill(sheet, join(skill.need(), specialty.need())),
        about="the specialty",
    )
    return [
        Section(
            f"{sheet.attributes['experience_points_left']} EP to spend",
            [award],
            "A GM gives 0, 1, 2, 4 or 8 for each of goals, heroics, danger, ingenuity"
            " and growth.",
        ),
        Section("Raise a talent", talents, style="folded"),
        Section("A new specialty", [Group([skill, specialty, add])], style="folded"),
        Section("Raise a skill or specialty", skills),
    ]
