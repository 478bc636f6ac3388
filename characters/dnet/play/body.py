"""Injury, healing and rest."""

from functools import partial

from characters.controls.items import Button, Group, Note, Section
from characters.dnet.play import effects
from characters.dnet.play.rolling import AMOUNT, SMALL, dice_section
from characters.dnet.screen import DragonScreen
from characters.dnet.task_fields import TOTAL
from rules.dnet.character import STATES
from rules.dnet.odds import task_percent
from rules.dnet.play import health, states
from rules.names import labelled
from rules.values import YesNo


def build(screen: DragonScreen) -> list[Section]:
    sheet, play = screen.sheet, screen.character.play
    damage = screen.ask("damage", "Damage", AMOUNT, once=True)
    through = screen.ask("through", "Ignores armour", YesNo(), once=True)
    hit = Button(
        "injure",
        "Take damage",
        lambda: health.TakeDamage(damage.need(), bool(through.value)),
        "main",
    )
    checks = [
        (f"{labelled(name)} check", f"{task_percent(task.total, task.td)} to pass")
        for name, task in health.checks(sheet).items()
    ]
    hint = f"Your armour resists {sheet.resistance}. Each injury calls for both checks."
    title = ", ".join(filter(None, [f"Injury: {play.injury}", sheet.plight().lower()]))
    sections = [
        Section(title, [Note(facts=checks), Group([damage, through, hit])], hint)
    ]
    sections += effects.at_work(screen)
    if play.injury and play.state != "dead":
        sections.append(_healing(screen))
    sections.append(
        Section(
            f"Fatigue: {play.fatigue}",
            [Group([Button("rest", "Rest", health.Rest)])],
            anchor="rest",
        )
    )
    if screen.table.may_rule:
        fiat = effects.fiat_section(screen)
        others = [
            Button(f"state:{state}", labelled(state), partial(states.SetState, state))
            for state in STATES
            if state != play.state
        ]
        fiat.items = [Group(others), *fiat.items]
        sections.append(fiat)
    return [*sections, dice_section(screen, [])]


def _healing(screen: DragonScreen) -> Section:
    sheet = screen.sheet
    medic = screen.ask(
        "medic",
        "The medic's talent + Medicine + specialty",
        TOTAL,
        sheet.total("Medicine").value,
    )
    carer = screen.ask(
        "carer", "The carer's Medicine + specialty", SMALL, sheet.level("Medicine")
    )
    healed = screen.ask("healed", "Healed by other means", AMOUNT, once=True)
    aid, care = health.FirstAid(medic.value or 0).task(sheet), health.Treat(
        carer.value or 0
    ).task(sheet)
    medic.hint = f"{task_percent(aid.total, aid.td)} to succeed"
    carer.hint = f"{task_percent(care.total, care.td + 1)} to heal 1 or more"
    items = [
        Group(
            [medic, Button("aid", "First aid", lambda: health.FirstAid(medic.need()))]
        ),
        Group(
            [
                carer,
                Button(
                    "treat", "Long-term treatment", lambda: health.Treat(carer.need())
                ),
            ]
        ),
        Group([healed, Button("heal", "Heal", lambda: health.Heal(healed.need()))]),
    ]
    return Section("Healing", items, anchor="healing")
