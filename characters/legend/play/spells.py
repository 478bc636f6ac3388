"""Casting, Heroic Abilities, and the points that fuel them."""

from collections.abc import Callable
from functools import partial

from attrs import fields, frozen

from characters.controls.items import (
    Button,
    Group,
    Input,
    Item,
    Note,
    Odds,
    Option,
    Row,
    Section,
    options,
)
from characters.legend.play import conditions
from characters.legend.play.rolling import modifier_field
from characters.legend.screen import LegendScreen
from rules.actions import Action
from rules.dice import Faces
from rules.legend import d100
from rules.legend.entries.powers import Power
from rules.legend.holdings import KnownSpell
from rules.legend.play import casting, odd_spells, sorcery
from rules.legend.play.magic_points import ChangeMagicPoints
from rules.legend.play.working import NOBODY, Aim
from rules.names import counted, labelled
from rules.values import Whole, YesNo

ONESELF = "self"


@frozen
class Casting:
    """The inputs that every spell shares."""

    section: Section
    modifier: Input
    aim: Callable[[], Aim]


def _casting(screen: LegendScreen) -> Casting:
    sheet, fellows = screen.sheet, screen.table.fellows()
    powers: list[Power] = [s.entry for s in sheet.spells]
    powers += [screen.book.abilities[a] for a in sheet.abilities]
    names = {power.name for power in powers}
    everyone = [
        Option(ONESELF, "Yourself"),
        *fellows,
        Option(NOBODY, "Someone with no sheet here"),
    ]
    target = screen.choose(
        "target", "On whom", everyone, blank="Yourself, unless it harms"
    )
    more = screen.ask("targets", "And on", kind="checks", options=fellows, once=True)
    weapons = dict.fromkeys(a.weapon.name for a in sheet.attacks if a.weapon)
    weapon = screen.choose(
        "enchant", "Weapon", options(weapons), blank="The best that suits"
    )
    places = [Option(name, place.name) for name, place in sheet.body.items()]
    location = screen.choose(
        "spot", "Location", places, blank="Worst hurt, or at random", once=True
    )
    willing = screen.ask("willing", "They do not resist", YesNo(), once=True)
    hinders = screen.ask("hinders", "Fate goes against them", YesNo(), once=True)
    wards = screen.ask(
        "wards", "Points of Shield against spells", Whole(0, 99), blank="0"
    )
    scores = screen.ask(
        "shape",
        "A new shape's STR, CON, SIZ and DEX",
        Faces(),
        blank="Such as 12 14 9 16",
    )
    to_styles = screen.ask("to-styles", "The aura helps combat styles", YesNo())
    language = screen.ask("language", "The language to pick up", once=True)
    on_another = target.value not in (None, ONESELF)

    def aim() -> Aim:
        chosen = [id for id in (target.get(), *more.get([])) if id]
        return Aim(
            targets=tuple("" if id == ONESELF else id for id in chosen),
            weapon=weapon.get(""),
            location=location.get(""),
            willing=bool(willing.value),
            hinders=bool(hinders.value),
            to_styles=bool(to_styles.value),
            language=language.get(""),
            wards=wards.get(0),
            scores=tuple(scores.get([])),
        )

    several = sheet.held("Sorcery") or names & {
        *casting.FOR_SEVERAL,
        *casting.FOR_A_CROWD,
    }
    items = [
        Group(
            [
                target,
                weapon if any(p.weapon for p in powers) and not on_another else None,
                location,
                willing if on_another else None,
                hinders if "Fate" in names else None,
                to_styles if "Heroic Aura" in names else None,
                language if "Linguist" in names else None,
                wards if "Shield" in names else None,
                scores if names & set(odd_spells.NEW_SHAPES) else None,
            ]
        ),
        more if several and on_another and len(fellows) > 1 else None,
    ]
    return Casting(
        Section("Target", items, anchor="target"), modifier_field(screen), aim
    )


def _about(spell: KnownSpell) -> str:
    return f"{spell.entry.summary} {', '.join(spell.entry.traits)}".strip()


def build(screen: LegendScreen) -> list[Section]:
    sheet, shared = screen.sheet, _casting(screen)
    points = screen.ask("magic-points", "Magic Points", Whole(1, 999), once=True)
    spend = Button("spend", "Spend", lambda: ChangeMagicPoints(-points.need()))
    regain = Button("regain", "Regain", lambda: ChangeMagicPoints(points.need()))
    title = (
        f"Magic Points: {sheet.now['magic_points']} of"
        f" {sheet.attributes['magic_points']}"
    )
    sections = [Section(title, [Group([points, spend, regain])])]
    if sheet.spells or sheet.abilities:
        sections.append(shared.section)
    for tradition, section in (
        ("common", _common),
        ("divine", _divine),
        ("sorcery", _sorcery),
    ):
        if spells := [spell for spell in sheet.spells if spell.tradition == tradition]:
            sections.append(section(screen, spells, shared))
    if not sheet.spells:
        sections.append(
            Section("Spells", [Note("You know no spells. Learn some under Advance.")])
        )
    if sheet.abilities:
        sections.append(_abilities(screen, shared))
    dice = [Group([shared.modifier, *screen.real_dice()])]
    return [
        *sections,
        *conditions.at_work(screen),
        Section("Modifiers and real dice", dice, style="folded"),
    ]


def _chance(screen: LegendScreen, spell: KnownSpell, shared: Casting) -> str:
    if not spell.skill:
        return ""
    return str(casting.casting_chance(screen.sheet, spell, shared.modifier.value or 0))


def _common(screen: LegendScreen, spells: list[KnownSpell], shared: Casting) -> Section:
    def cast(spell: KnownSpell, magnitude: Input) -> Action:
        return casting.CastCommon(
            spell.name, int(magnitude.need()), shared.modifier.get(0), shared.aim()
        )

    rows: list[Item] = []
    for spell in spells:
        sizes = options(str(size) for size in reversed(casting.magnitudes(spell)))
        magnitude = screen.choose(
            f"magnitude.{spell.name}", f"Magnitude of {spell.name}", sizes, bare=True
        )
        button = Button(
            f"cast:{spell.name}",
            "Cast",
            partial(cast, spell, magnitude),
            about=spell.name,
        )
        items = [magnitude if len(sizes) > 1 else None, button]
        rows.append(
            Row(str(spell), items, _about(spell), _chance(screen, spell, shared))
        )
    hint = "A spell costs its Magnitude: 1 less on a critical, and only 1 on a failure."
    return Section("Common Magic", rows, hint)


def _divine(screen: LegendScreen, spells: list[KnownSpell], shared: Casting) -> Section:
    sheet = screen.sheet

    def cast(spell: KnownSpell) -> Action:
        return casting.CastDivine(
            spell.name, spell.source, shared.modifier.get(0), shared.aim()
        )

    rows: list[Item] = []
    for index, spell in enumerate(spells):
        name = f"{index}:{spell.source}:{spell.name}"
        label = (
            f"{spell}, {spell.source}" if len(sheet.held("Pact")) > 1 else str(spell)
        )
        if spell.spent:
            pray = partial(casting.RegainDivine, spell.name, spell.source)
            button = Button(f"pray:{name}", "Regain", pray, about=spell.name)
            hint, chance = casting.regaining_terms(sheet, spell), str(
                sheet.skills[spell.source]
            )
        else:
            button = Button(
                f"invoke:{name}", "Cast", partial(cast, spell), about=spell.name
            )
            hint, chance = _about(spell), _chance(screen, spell, shared)
        rows.append(Row(label, [button], hint, chance))
    hint = "These cost no Magic Points. A success or a fumble spends the spell."
    return Section("Divine Magic", rows, hint)


def _plan_facts(plan: sorcery.Plan) -> Note:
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
    return Note(facts=facts, style="warning" if plan.points > plan.most_points else "")


def _sorcery(
    screen: LegendScreen, spells: list[KnownSpell], shared: Casting
) -> Section:
    listed = {s.name: Option(s.name, s.name, _about(s)) for s in spells if s.skill}
    chosen = screen.ask(
        "sorcery",
        "Spells to cast together",
        kind="checkcards",
        options=list(listed.values()),
        bare=True,
    )
    inputs = [
        screen.ask(
            f"manipulate.{field.name}", labelled(field.name), Whole(0, 99), blank="0"
        )
        for field in fields(sorcery.Manipulation)
    ]
    items: list[Item] = [chosen, Group(inputs, "Points of Manipulation")]

    def cast() -> Action:
        points = sorcery.Manipulation(*(each.get(0) for each in inputs))
        return casting.CastSorcery(
            tuple(chosen.need()), points, shared.modifier.get(0), shared.aim()
        )

    if names := [name for name in listed if name in (chosen.value or ())]:
        points = sorcery.Manipulation(*(each.value or 0 for each in inputs))
        plan = sorcery.plan(screen.sheet, names, points, shared.modifier.value or 0)
        button = Button("sorcery", f"Cast at {plan.skill}", cast, "main")
        items += [_plan_facts(plan), Odds(d100.odds(plan.skill.value)), Group([button])]
    hint = (
        "Tick a spell to plan its casting. A critical costs nothing, and a failure 1"
        " Magic Point."
    )
    return Section("Sorcery", items, hint)


def _abilities(screen: LegendScreen, shared: Casting) -> Section:
    def invoke(name: str) -> Action:
        return casting.Invoke(name, shared.aim())

    rows = [
        Row(
            name,
            [Button(f"ability:{name}", "Invoke", partial(invoke, name), about=name)],
            screen.book.abilities[name].summary,
        )
        for name in screen.sheet.abilities
    ]
    return Section("Heroic Abilities", rows, "Each use costs 1 Magic Point.")
