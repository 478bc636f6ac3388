"""Skill tests, attacks and parries."""

from collections.abc import Callable

from characters.builder.controls import (
    Button,
    Field,
    Group,
    Item,
    Note,
    Odds,
    Option,
    Section,
    options,
)
from characters.builder.form import Form
from rules.errors import Refusal
from rules.legend import d100
from rules.legend.play import combat, tests
from rules.legend.sheet import Attack
from rules.legend.terms import SIZES
from rules.names import counted, labelled
from rules.sheet import Figure
from rules.values import Whole

MODIFIER = Whole(-500, 500)
PERCENTAGE = Whole(0, 999)


def difficulty_field(form: Form) -> Field:
    levels = [
        Option(n, f"{n} ({d.modifier:+}%)") for n, d in form.book.difficulties.items()
    ]
    return form.choose("difficulty", "Difficulty", levels, default="Routine")


def modifier_field(form: Form) -> Field:
    return form.ask("modifier", "Other modifiers", MODIFIER, blank="0", stride=5)


def _opponent(form: Form, label: str) -> tuple[list[Field], Figure | None]:
    """Fields for the other side of a test, and their skill if one is given."""
    others = form.table.opponents()
    who = (
        form.choose("opponent", "Opponent", others, blank="Someone else")
        if others
        else None
    )
    if who and who.value:
        skills = form.table.skills_of(who.value)
        skill = form.choose(
            "their-skill", label, options(sorted(skills)), default="Perception"
        )
        name = next(option.label for option in others if option.value == who.value)
        return [who, skill], Figure(
            f"{name}'s {skill.value}", ("", skills[skill.value]), form="{}%"
        )
    number = form.ask("against", label, PERCENTAGE, blank="None", stride=5)
    figure = (
        None
        if number.value is None
        else Figure("a skill of", ("", number.value), form="{}%")
    )
    return [*filter(None, [who]), number], figure


def _roll_buttons(
    form: Form, label: str, fields: list[Field], roll: Callable[[], str]
) -> list[Item]:
    def checked() -> str:
        for field in fields:
            field.get()
        return roll()

    def again() -> str:
        tests.spend_hero_points(form.sheet)
        return f"Spent a Hero Point to roll again. {checked()}"

    left = form.sheet.attributes["hero_points"]
    return [
        Button("roll", label, checked, "main"),
        Button("again", f"Hero Point re-roll ({left})", again, "quiet"),
    ]


def skills(form: Form) -> list[Section]:
    sheet = form.sheet
    names = sorted(sheet.skills)
    listed = [Option(name, name, str(sheet.skills[name])) for name in names]
    skill = form.choose(
        "skill", "Skill", listed, kind="chips", default="Perception", bare=True
    )
    difficulty, modifier = difficulty_field(form), modifier_field(form)
    helpers = [
        Option(n, f"{n} (+{d100.critical_range(sheet.skills[n].value)}%)")
        for n in names
        if n != skill.value
    ]
    augment = form.choose("augment", "Helped by", helpers, blank="Nothing")
    opposing, other = _opponent(form, "Opposing skill")
    chance = tests.chance(
        sheet,
        sheet.skills[skill.value],
        difficulty.value,
        modifier.value or 0,
        augment.value or "",
    )

    def roll() -> str:
        return (
            tests.oppose(chance, other, form.roller)[1]
            if other
            else tests.roll(chance, form.roller)[1]
        )

    odds = (
        d100.opposed_odds(chance.value, other.value)
        if other
        else d100.odds(chance.value)
    )
    buttons = _roll_buttons(form, "Roll", [modifier, *opposing], roll)
    title = f"{chance.name} {chance}" + (f" against {other}" if other else "")
    hint = chance.explained() if len(chance.parts) > 1 else ""
    return [
        Section(title, [Odds(odds), Group(buttons)], hint, style="dock"),
        Section(
            "Modifiers, opponent and real dice",
            [
                Group([difficulty, modifier, augment]),
                Group(opposing),
                Group(form.real_dice()),
            ],
            style="folded",
        ),
        Section("Tap a skill", [skill], style="columns"),
    ]


def fight(form: Form) -> list[Section]:
    sheet, roller = form.sheet, form.roller
    attacks: dict[str, Attack] = {attack.name: attack for attack in sheet.attacks}
    listed = [
        Option(name, name, f"{a.skill} · {a.damage or 'no damage'}")
        for name, a in attacks.items()
    ]
    weapon = form.choose("weapon", "Weapon", listed, kind="chips", bare=True)
    side = form.choose(
        "side",
        "You",
        [Option("attack", "Attack"), Option("parry", "Parry")],
        kind="chips",
        bare=True,
    )
    attack, attacking = attacks[weapon.value], side.value == "attack"
    difficulty, modifier = difficulty_field(form), modifier_field(form)
    aim = form.ask("aim", "Actions spent aiming", Whole(0, 20), blank="0")
    opposing, other = _opponent(
        form, "Foe's parry skill" if attacking else "Foe's attack skill"
    )
    results = [Option(name, labelled(name)) for name in d100.LEVELS]
    theirs = form.choose(
        "their-result",
        "Or the result that they rolled",
        results,
        blank="Failure, or no defence",
        once=True,
    )
    arms = [name for name, w in form.book.weapons.items() if w.kind == "close"]
    usual = form.choose(
        "usual",
        "Standing in for your usual",
        options(arms),
        blank="No, I know this weapon",
    )
    size = form.choose(
        "parry-size", "Parried by a weapon of Size", options(SIZES), blank="Not parried"
    )
    chance = tests.chance(sheet, attack.skill, difficulty.value, modifier.value or 0)
    if usual.value and attack.weapon:
        penalty = combat.substitution_penalty(
            form.book.weapons[usual.value], attack.weapon
        )
        trained = max(0, attack.skill.value - sheet.scores["STR"] - sheet.scores["DEX"])
        chance.add("Unfamiliar weapon", max(penalty, -trained))
    aims = attack.use.ranged and attacking
    chance.add(
        "Aiming", combat.aiming_bonus(attack.skill.value, aim.value or 0) if aims else 0
    )

    def exchange() -> str:
        if attack.use.ranged and not attacking:
            raise Refusal("Parry with a close combat weapon or a shield.")
        level, text = tests.roll(chance, roller)
        lines, other_level = [
            f"{'Attack' if attacking else 'Parry'} with {text}"
        ], d100.FAILURE
        if theirs.value:
            other_level = d100.LEVELS.index(theirs.value)
        elif other:
            other_level, text = tests.roll(other, roller)
            lines.append(f"Against {text}")
        lines.append(combat.exchange_result(level, other_level))
        if combat.manoeuvres_won(level, other_level):
            allowed = combat.open_manoeuvres(sheet, attack, attacking, level)
            lines[-1] += ", from: " + ", ".join(manoeuvre.name for manoeuvre in allowed)
        return ". ".join(lines)

    buttons = _roll_buttons(
        form, labelled(side.value), [modifier, aim, *opposing], exchange
    )
    buttons.insert(
        1,
        Button(
            "damage",
            "Damage",
            lambda: combat.roll_damage(attack, roller, size.value or ""),
        ),
    )
    initiative = Button(
        "initiative", "Roll initiative", lambda: combat.initiative(sheet, roller)
    )
    actions = counted(sheet.now["combat_actions"].value, "Combat Action")
    manoeuvres = [
        (m.name + " (critical)" * m.critical, f"{m.summary} {m.limit}".strip())
        for m in combat.open_manoeuvres(sheet, attack, attacking, d100.CRITICAL)
    ]
    hint = chance.explained() if len(chance.parts) > 1 else ""
    return [
        Section(
            f"{attack.name} {chance}",
            [Odds(d100.odds(chance.value)), Group(buttons)],
            hint,
            style="dock",
        ),
        Section("Weapon", [side, weapon, Note(str(attack.use))]),
        Section("The foe", [Group([*opposing, theirs, size if attacking else None])]),
        Section(
            "This round",
            [Group([initiative])],
            f"Strike Rank {sheet.now['strike_rank']}. {actions}, and one more with a"
            " shield or a second weapon.",
        ),
        Section(
            "Modifiers and real dice",
            [
                Group([difficulty, modifier, aim if aims else usual]),
                Group(form.real_dice()),
            ],
            style="folded",
        ),
        Section("What the manoeuvres do", [Note(facts=manoeuvres)], style="folded"),
    ]
