"""Attacks, parries, damage and initiative."""


from characters.builder.controls import (
    Button,
    Group,
    Note,
    Odds,
    Option,
    Section,
    options,
)
from characters.builder.form import Form
from characters.legend.play.rolling import (
    difficulty_field,
    modifier_field,
    opponent_fields,
    roll_buttons,
)
from rules.errors import Refusal
from rules.legend import d100
from rules.legend.play import combat, purse, tests
from rules.legend.sheet import Attack, Possession
from rules.legend.terms import SIZES
from rules.names import counted, labelled
from rules.values import Whole


def _quiver(attack: Attack, shot: Possession | None) -> str:
    if shot:
        return f". Each attack uses one of your {shot}."
    needs = attack.ammunition
    return f". You have no {needs[0]}: find or buy some under Gear." if needs else ""


def build(form: Form) -> list[Section]:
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
    opposing, other = opponent_fields(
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

    shot = combat.ammunition(sheet, attack) if attacking else None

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
        if shot and form.posted.get("act") == ["roll"] and not form.secret:
            lines.append(purse.change_count(sheet, shot.name, -1))
        return ". ".join(lines)

    buttons = roll_buttons(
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
        Section("Weapon", [side, weapon, Note(f"{attack.use}{_quiver(attack, shot)}")]),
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
