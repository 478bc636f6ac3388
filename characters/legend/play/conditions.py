"""What is at work on an adventurer, time passing, and hazards."""

from functools import partial

from characters.controls.items import (
    Button,
    Group,
    Input,
    Item,
    Note,
    Option,
    Row,
    Section,
    options,
)
from characters.controls.time_inputs import ask_time
from characters.legend.screen import LegendScreen
from characters.legend.widgets import about, ask_location
from rules.actions import Action
from rules.durations import HOUR, MINUTE, ROUND, UNITS, span
from rules.errors import Refusal
from rules.legend.play import afflictions, clock, hazards, states
from rules.legend.state import WASTING, Condition, Effect
from rules.legend.terms import SIZES
from rules.names import labelled
from rules.values import Whole, YesNo

HOURS = Whole(1, 9999)
ALL_OVER = "all"
# A player can see to these; the rest are for the rules, or a GM, to end.
OWN_TO_END = ("impaled", "suffocating", *WASTING)


def next_round() -> Button:
    return Button("round", "End the round", partial(clock.PassTime, ROUND))


def _condition_row(screen: LegendScreen, condition: Condition) -> Row:
    name, buttons = f"{condition.name}:{condition.location}", []
    clear = partial(states.ClearCondition, condition.name, condition.location)
    if condition.name == "prone":
        buttons.append(Button("stand", "Stand up", states.StandUp))
    if screen.table.may_rule or condition.name in OWN_TO_END:
        buttons.append(Button(f"clear:{name}", "Clear", clear, "quiet", condition.name))
    return Row(
        condition.described(), buttons, screen.book.conditions[condition.name].summary
    )


def _effect_row(screen: LegendScreen, effect: Effect) -> Row:
    mine = screen.table.may_rule or not effect.hostile
    end = Button(
        f"end:{effect.tag}",
        "End",
        partial(states.EndEffect, effect.tag),
        "quiet",
        effect.label,
    )
    return Row(
        effect.described(), [end] if mine else [], "; ".join(map(str, effect.bonuses))
    )


def at_work(screen: LegendScreen) -> list[Section]:
    """Nothing, if there is nothing."""
    sheet, play = screen.sheet, screen.character.play
    rows: list[Item] = [_condition_row(screen, c) for c in sheet.conditions]
    rows += [_effect_row(screen, effect) for effect in play.effects]
    for infection in play.infections:
        cure = Button(
            f"cure:{infection.name}",
            "Cure",
            partial(afflictions.Cure, infection.name),
            "quiet",
            infection.name,
        )
        hint = f"Potency {infection.potency}."
        if screen.table.may_rule:
            soonest = min((due.seconds for due in infection.due), default=0)
            hint += f" It has {span(infection.seconds)} to run"
            hint += f", and next acts in {span(soonest)}." if soonest else "."
        rows.append(Row(infection.name, [cure] if screen.table.may_rule else [], hint))
    if not rows:
        return []
    minute = partial(_warned, screen, clock.PassTime(MINUTE), None)
    rows.append(Group([next_round(), Button("minute", "A minute passes", minute)]))
    return [Section("Conditions and effects", rows, anchor="at-work")]


def _warned(screen: LegendScreen, action: Action, sure: Input | None) -> Action:
    if (danger := action.danger(screen.sheet)) and not (sure and sure.get()):
        raise Refusal(
            f"{danger} To go on all the same, say so under Body, Time and rest."
        )
    return action


def time_section(screen: LegendScreen) -> Section:
    sheet = screen.sheet
    hours = screen.ask("hours", "Hours", HOURS, 8)
    kind = screen.choose(
        "rest", "Spent in", [Option(name, labelled(name)) for name in clock.RESTS]
    )
    time = ask_time(screen, "wait", "Or just", UNITS, "minutes")
    danger = clock.danger(sheet, max((hours.value or 0) * HOUR, time.shown, MINUTE))
    sure = (
        screen.ask("sure", "Let it pass all the same", YesNo(), once=True)
        if danger
        else None
    )
    rest = Button(
        "rest",
        "Rest",
        lambda: _warned(screen, clock.Rest(hours.need(), kind.need()), sure),
    )
    wait = Button(
        "wait",
        "Let time pass",
        lambda: _warned(screen, clock.PassTime(time.need()), sure),
    )
    rate = clock.healing_rate(sheet.skills["Resilience"].value)
    items = [
        Note(danger, style="warning") if danger else None,
        sure,
        Group([hours, kind, rest]),
        Group([*time.inputs, wait]),
    ]
    hint = (
        f"At rest, each wound heals 1 Hit Point in {rate} hours, Magic Points come back"
        " and fatigue lifts. Any time counts effects down."
    )
    return Section("Time and rest", items, hint, anchor="time")


def _fall(screen: LegendScreen) -> Group:
    metres = screen.ask("metres", "Metres", Whole(1, 9999), once=True)
    soft = screen.ask("soft", "On to something soft", YesNo(), once=True)
    tumble = screen.ask("tumble", "With an Acrobatics test", YesNo())
    fall = Button(
        "fall",
        "Fall",
        lambda: hazards.Fall(metres.need(), bool(tumble.value), bool(soft.value)),
    )
    return Group(
        [metres, soft, tumble if "Acrobatics" in screen.sheet.skills else None, fall],
        "A fall",
    )


def _fire(screen: LegendScreen) -> Group:
    kinds = [
        Option(n, f"{labelled(n)}: {dice}")
        for n, dice in (hazards.HEAT | hazards.COLD).items()
    ]
    intensity = screen.choose("intensity", "Intensity", kinds, default="small fire")
    places = [
        Option(ALL_OVER, "All over"),
        *(Option(n, p.name) for n, p in screen.sheet.body.items()),
    ]
    where = screen.choose("burnt", "Location", places, blank="Roll for it")
    through = screen.ask("seeps", "Armour is no help", YesNo())

    def burn() -> Action:
        immersed = where.get() == ALL_OVER
        return hazards.Burn(
            intensity.need(),
            "" if immersed else where.get(""),
            immersed,
            bool(through.value),
        )

    return Group(
        [intensity, where, through, Button("burn", "Take one round of it", burn)],
        "Fire or cold",
    )


def _poison(screen: LegendScreen) -> Group:
    names = [Option(name, name) for name in screen.book.afflictions]
    name = screen.choose("affliction", "Which", names)
    entry = screen.book.afflictions[name.value]
    potency = screen.ask(
        "potency",
        "Potency",
        Whole(1, 999),
        blank=str(entry.potency),
        once=True,
        stride=5,
    )
    where = ask_location(screen, "bitten", blank="Roll for it")
    local = any(stage.local for stage in entry.stages)
    take = Button(
        "afflict",
        "Be exposed to it",
        lambda: afflictions.Afflict(name.need(), where.get(""), potency.get(0)),
    )
    return Group(
        [name, potency, where if local else None, take, Note(about(entry))],
        "Poison or disease",
    )


def hazard_section(screen: LegendScreen) -> Section:
    wet = screen.ask("under-water", "Under water", YesNo(), once=True)

    def lose_air(prepared: bool) -> Action:
        return hazards.LoseAir(prepared, bool(wet.value))

    air: list[Item] = [
        wet,
        Button("breath", "After a deep breath", partial(lose_air, True)),
        Button("gasp", "Without warning", partial(lose_air, False)),
    ]
    privation = [
        Button(
            f"waste:{name}",
            f"{labelled(name)}, after {span(onset)}",
            partial(states.SetCondition, name),
        )
        for name, onset in hazards.privation_onsets(screen.sheet).items()
    ]
    items = [
        _fall(screen),
        _fire(screen),
        Group(air, "No air"),
        Group(privation, "No shelter, water or food"),
        _poison(screen),
    ]
    return Section("Hazards", items, style="folded")


def fiat_section(screen: LegendScreen) -> Section:
    kinds = [Option(name, labelled(name)) for name in screen.book.conditions]
    name = screen.choose("condition", "Condition", kinds)
    kind = screen.book.conditions[name.value]
    where = ask_location(
        screen,
        "affected",
        blank="The whole body" if kind.disables and not kind.located else "Choose…",
    )
    time = ask_time(screen, "lasts", "For", UNITS, "rounds", blank="Until cleared")
    actions = screen.ask("actions", "For Combat Actions", Whole(1, 99), 1)
    size = screen.choose("impaled", "By a weapon of Size", options(SIZES))

    def condition() -> Action:
        if name.need() == "stunned":
            return states.SetCondition("stunned", actions=actions.need())
        modifier = states.impaled_by(size.need()) if name.value == "impaled" else 0
        return states.SetCondition(
            name.value, where.get(""), time.get(), modifier=modifier
        )

    details: list[Item] = [actions] if name.value == "stunned" else [*time.inputs]
    details.append(size if name.value == "impaled" else None)
    own = screen.ask("own", "Name", once=True, blank="Drunk")
    modifier = screen.ask(
        "own-modifier", "Modifier, %", Whole(-500, 500), once=True, blank="0", stride=5
    )
    skill = screen.choose(
        "own-skill",
        "To",
        options(sorted(screen.sheet.skills)),
        blank="Every skill",
        once=True,
    )
    own_time = ask_time(
        screen, "own-lasts", "For", UNITS, "minutes", blank="Until ended"
    )
    add = Button(
        "add-own",
        "Add it",
        lambda: states.AddOwnCondition(
            own.need(), modifier.get(0), skill.get(""), own_time.get()
        ),
    )
    items = [
        Group(
            [
                name,
                where if kind.located or kind.disables else None,
                *details,
                Button("set", "Set it", condition),
            ],
            "From the book",
        ),
        Group([own, modifier, skill, *own_time.inputs, add], "Of your own"),
    ]
    return Section("Set a condition", items, style="folded")
