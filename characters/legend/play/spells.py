"""Casting, Heroic Abilities, and the points that fuel them."""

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
    check_fields,
    options,
)
from characters.builder.form import Form
from characters.legend.play.rolling import modifier_field
from rules.errors import Refusal
from rules.legend import d100
from rules.legend.play import casting
from rules.legend.sheet import KnownSpell
from rules.names import counted, labelled
from rules.values import Whole


def _about(spell: KnownSpell) -> str:
    return f"{spell.entry.summary} {', '.join(spell.entry.traits)}".strip()


def build(form: Form) -> list[Section]:
    sheet, modifier = form.sheet, modifier_field(form)
    spend = form.ask("magic-points", "Magic Points", Whole(1, 999), once=True)

    def regain() -> str:
        spent = sheet.attributes["magic_points"].value - sheet.now["magic_points"].value
        if spend.need() > spent:
            raise Refusal(f"You have spent only {counted(spent, 'Magic Point')}.")
        form.character.play.magic_points_spent = spent - spend.value
        return f"Regained {counted(spend.value, 'Magic Point')}"

    points = Group(
        [
            spend,
            Button(
                "spend",
                "Spend",
                lambda: casting.spend_magic_points(sheet, spend.need()),
            ),
            Button("regain", "Regain", regain),
        ]
    )
    sections = [
        Section(
            f"Magic Points: {sheet.now['magic_points']} of"
            f" {sheet.attributes['magic_points']}",
            [points],
        )
    ]
    for tradition, section in (
        ("common", _common),
        ("divine", _divine),
        ("sorcery", _sorcery),
    ):
        if spells := [spell for spell in sheet.spells if spell.tradition == tradition]:
            sections.append(section(form, spells, modifier))
    if not sheet.spells:
        sections.append(
            Section("Spells", [Note("You know no spells. Learn some under Advance.")])
        )
    if sheet.abilities:
        sections.append(_abilities(form))
    return [
        *sections,
        Section(
            "Modifiers and real dice",
            [Group([modifier, *form.real_dice()])],
            style="folded",
        ),
    ]


def _chance(form: Form, spell: KnownSpell, modifier: Field) -> str:
    return (
        str(casting.casting_chance(form.sheet, spell, modifier.value or 0))
        if spell.skill
        else ""
    )


def _common(form: Form, spells: list[KnownSpell], modifier: Field) -> Section:
    def cast(spell: KnownSpell, magnitude: Field) -> str:
        return casting.cast_common(
            form.sheet, form.roller, spell, int(magnitude.need()), modifier.get(0)
        )

    rows: list[Item] = []
    for spell in spells:
        sizes = options(str(size) for size in reversed(casting.magnitudes(spell)))
        magnitude = form.choose(
            f"magnitude.{spell.name}", f"Magnitude of {spell.name}", sizes, bare=True
        )
        button = Button(
            f"cast:{spell.name}",
            "Cast",
            partial(cast, spell, magnitude),
            about=spell.name,
        )
        rows.append(
            Row(
                str(spell),
                [magnitude if len(sizes) > 1 else None, button],
                _about(spell),
                _chance(form, spell, modifier),
            )
        )
    return Section(
        "Common Magic",
        rows,
        "A spell costs its Magnitude: 1 less on a critical, and only 1 on a failure.",
    )


def _divine(form: Form, spells: list[KnownSpell], modifier: Field) -> Section:
    sheet, roller = form.sheet, form.roller

    def cast(spell: KnownSpell) -> str:
        return casting.cast_divine(sheet, roller, spell, modifier.get(0))

    rows: list[Item] = []
    for index, spell in enumerate(spells):
        if spell.spent:
            button = Button(
                f"pray:{index}:{spell.name}",
                "Regain",
                partial(casting.regain_divine, sheet, roller, spell),
                about=spell.name,
            )
            rows.append(
                Row(
                    str(spell),
                    [button],
                    casting.regaining_terms(sheet, spell),
                    str(sheet.skills[spell.source]),
                )
            )
        else:
            button = Button(
                f"invoke:{index}:{spell.name}",
                "Cast",
                partial(cast, spell),
                about=spell.name,
            )
            rows.append(
                Row(str(spell), [button], _about(spell), _chance(form, spell, modifier))
            )
    return Section(
        "Divine Magic",
        rows,
        "These cost no Magic Points. A success or a fumble spends the spell.",
    )


def _sorcery(form: Form, spells: list[KnownSpell], modifier: Field) -> Section:
    sheet = form.sheet
    listed = list(
        {
            spell.name: Option(spell.name, spell.name, _about(spell))
            for spell in spells
        }.values()
    )
    chosen = form.ask(
        "sorcery",
        "Spells to cast together",
        kind="checkcards",
        options=listed,
        bare=True,
    )
    points = {
        name: form.ask(f"manipulate.{name}", labelled(name), Whole(0, 99), blank="0")
        for name in casting.COMPONENTS
    }
    items: list[Item] = [chosen, Group(list(points.values()), "Points of Manipulation")]
    if picked := [spell for spell in spells if spell.name in (chosen.value or ())]:
        plan = casting.plan(
            sheet,
            picked,
            {n: f.value or 0 for n, f in points.items()},
            modifier.value or 0,
        )

        def cast() -> str:
            check_fields([modifier, *points.values()])
            return casting.cast_sorcery(sheet, form.roller, plan)

        facts = [
            ("Manipulation", f"{plan.points} of {plan.most_points} points"),
            ("Magnitude", str(plan.magnitude)),
            ("Range", plan.reach),
            ("Duration", counted(plan.minutes, "minute")),
            ("Targets", str(plan.targets)),
            ("Effect", f"{plan.strength} steps of 10%"),
            (
                "Costs",
                f"{counted(plan.cost, 'Magic Point')} and"
                f" {counted(plan.actions, 'Combat Action')}",
            ),
        ]
        items += [
            Note(
                facts=facts, style="warning" if plan.points > plan.most_points else ""
            ),
            Odds(d100.odds(plan.skill.value)),
            Group([Button("sorcery", f"Cast at {plan.skill}", cast, "main")]),
        ]
    return Section(
        "Sorcery",
        items,
        "Tick a spell to plan its casting. A critical costs nothing, and a failure 1"
        " Magic Point.",
    )


def _abilities(form: Form) -> Section:
    def invoke(name: str) -> str:
        return f"Invoked {name}. {casting.spend_magic_points(form.sheet, 1)}"

    rows = [
        Row(
            name,
            [Button(f"ability:{name}", "Invoke", partial(invoke, name), about=name)],
            form.book.abilities[name].summary,
        )
        for name in form.sheet.abilities
    ]
    return Section("Heroic Abilities", rows, "Each use costs 1 Magic Point.")
