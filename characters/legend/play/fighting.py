"""Attacks, parries, damage and initiative."""

from characters.controls.items import (
    Button,
    Group,
    Input,
    Note,
    Odds,
    Option,
    Section,
    checked,
    options,
)
from characters.legend.play.conditions import next_round
from characters.legend.play.rolling import (
    PERCENTAGE,
    difficulty_field,
    modifier_field,
    opponent_field,
)
from characters.legend.screen import LegendScreen
from rules.legend import d100
from rules.legend.holdings import Attack
from rules.legend.play import combat, events
from rules.legend.sheet import LegendSheet
from rules.legend.terms import SIZES
from rules.names import counted, labelled
from rules.values import Whole


def _quiver(screen: LegendScreen, attack: Attack) -> Input | Note | None:
    if not attack.ammunition:
        return None
    kinds = [
        Option(shot.name, str(shot)) for shot in combat.ammunition(screen.sheet, attack)
    ]
    if not kinds:
        text = "You have no ammunition for it: find or buy some under Gear."
        return Note(text, style="warning")
    return screen.choose(
        f"ammunition.{attack.name}", "Each attack uses one of", kinds, kept=True
    )


def _their_weapon(foe: LegendSheet, attack: Attack, parrying: bool) -> Note:
    theirs = combat.best_answer(foe, attack, parrying)
    if theirs is None:
        return Note(f"{foe.title} cannot {'attack' if parrying else 'parry this'}.")
    chance = foe.chance(theirs.skill if parrying else theirs.parry, fighting=True)
    verb = "attacks" if parrying else "parries"
    return Note(
        f"{foe.title} {verb} with {theirs.name} {chance}, of Size"
        f" {theirs.size(not parrying)}."
    )


def _just_parried_by(screen: LegendScreen) -> str | None:
    exchanges = (e for e in screen.events if isinstance(e, events.Exchanged))
    return next((exchange.parried_by for exchange in exchanges), "") or None


def build(screen: LegendScreen) -> list[Section]:
    sheet = screen.sheet
    listed = [
        Option(
            a.name, a.name, f"{sheet.chance(a.skill, True)} · {a.damage or 'no damage'}"
        )
        for a in sheet.attacks
    ]
    weapon = screen.choose(
        "weapon", "Weapon", listed, kind="chips", bare=True, kept=True
    )
    sides = [Option("attack", "Attack"), Option("parry", "Parry")]
    side = screen.choose("side", "You", sides, kind="chips", bare=True)
    attack, parrying = combat.attack_named(sheet, weapon.value), side.value == "parry"
    quiver = None if parrying else _quiver(screen, attack)
    difficulty, modifier = difficulty_field(screen), modifier_field(screen)
    aim = usual = against = None
    if attack.use.ranged:
        aim = screen.ask("aim", "Actions spent aiming", Whole(0, 20), blank="0")
    else:
        arms = options(
            name for name, w in screen.book.weapons.items() if w.kind == "close"
        )
        usual = screen.choose(
            "usual", "Standing in for your usual", arms, blank="No, I know this weapon"
        )
    who, foe = opponent_field(screen, kept=True)
    if not foe:
        label = "Foe's attack skill" if parrying else "Foe's parry skill"
        against = screen.ask(
            "against", label, PERCENTAGE, blank="None", stride=5, kept=True
        )
    results = [Option(name, labelled(name)) for name in d100.LEVELS]
    theirs = screen.choose(
        "their-result",
        "Or the result that they rolled",
        results,
        blank="Not rolled",
        once=True,
    )
    size = screen.choose(
        "parry-size",
        "Parried by a weapon of Size",
        options(SIZES),
        blank="Not parried",
        default=_just_parried_by(screen),
        once=True,
    )

    shot = quiver if isinstance(quiver, Input) else None
    action = combat.Exchange(
        weapon=attack.name,
        parrying=parrying,
        ammunition=shot.value if shot else "",
        difficulty=difficulty.value,
        modifier=modifier.value or 0,
        aiming=aim and aim.value or 0,
        usual=usual and usual.value or "",
        opponent=who.value if who and foe else "",
        against=against.value if against else None,
        their_level=d100.LEVELS.index(theirs.value) if theirs.value else None,
    )
    chance = action.chance(sheet)
    exchange = checked(action, weapon, shot, modifier, aim, usual, who, against)
    damage = checked(combat.RollDamage(attack.name, size.value or ""), weapon)
    buttons = [
        Button("roll", labelled(side.value), exchange, "main"),
        Button("damage", "Damage", damage),
    ]
    manoeuvres = [
        (
            f"{m.name} (critical)" if m.critical else m.name,
            f"{m.summary} {m.limit}".strip(),
        )
        for m in combat.open_manoeuvres(sheet, attack, not parrying, d100.CRITICAL)
    ]
    actions = counted(sheet.now["combat_actions"].value, "Combat Action")
    return [
        Section(
            f"{attack.name} {chance}",
            [Odds(d100.odds(chance.value)), Group(buttons)],
            chance.explained() if len(chance.parts) > 1 else "",
            style="dock",
        ),
        Section("Weapon", [side, weapon, Note(str(attack.use)), quiver]),
        Section(
            "The foe",
            [
                Group([who, against, theirs, None if parrying else size]),
                _their_weapon(foe, attack, parrying) if foe else None,
            ],
        ),
        Section(
            "This round",
            [
                Group(
                    [
                        Button("initiative", "Roll initiative", combat.RollInitiative),
                        next_round(),
                    ]
                )
            ],
            f"Strike Rank {sheet.now['strike_rank']}. {actions}, and one more with a"
            " shield or a second weapon.",
        ),
        Section(
            "Modifiers and real dice",
            [Group([difficulty, modifier, aim, usual]), Group(screen.real_dice())],
            style="folded",
        ),
        Section("What the manoeuvres do", [Note(facts=manoeuvres)], style="folded"),
    ]
