"""Advancing in magic, Heroic Abilities and factions."""
from functools import partial

from characters.builder.controls import (
    Button,
    Field,
    Group,
    Item,
    Note,
    Option,
    Row,
    Section,
    options,
)
from characters.builder.form import Form
from characters.legend.widgets import about, subject_options
from rules.legend import standing
from rules.legend.play import mysteries
from rules.legend.terms import COMMON_SPELL, DIVINE_SPELL, SORCERY_SPELL
from rules.names import listed, split
from rules.values import Ref, Whole

FEW = Whole(1, 99)


def sections(form: Form) -> list[Section]:
    return [_spells(form), _pacts(form), _abilities(form), _factions(form)]


def _ask_spell(form: Form, name: str, label: str, ref: Ref) -> Field:
    shelf = form.book.shelves[ref.shelves[0]]
    field = form.ask(
        name,
        label,
        ref,
        kind="pick",
        options=subject_options(shelf.values()),
        once=True,
    )
    field.hint = about(shelf.get(split(field.shown)[0]))
    return field


def _spells(form: Form) -> Section:
    sheet = form.sheet
    common = _ask_spell(form, "common", "Common spell", COMMON_SPELL)
    magnitude = form.ask("magnitude", "To Magnitude", FEW, 1)
    learn = Button(
        "learn-common",
        "Learn",
        lambda: mysteries.learn_common(sheet, common.need(), magnitude.need()),
        about="the Common spell",
    )
    items: list[Item] = [Group([common, magnitude, learn])]
    for base, ref, action in (
        ("Pact", DIVINE_SPELL, mysteries.learn_divine),
        ("Sorcery", SORCERY_SPELL, mysteries.learn_sorcery),
    ):
        for source in sheet.held(base):
            spell = _ask_spell(form, f"spell.{source}", f"Spell for {source}", ref)
            run = partial(
                lambda act, skill, field: act(sheet, skill, field.need()),
                action,
                source,
                spell,
            )
            items.append(
                Group(
                    [
                        spell,
                        Button(f"learn:{source}", "Learn", run, about=f"for {source}"),
                    ]
                )
            )
    higher = {
        f"{s.name}, {s.source}": s for s in sheet.spells if s.tradition != "common"
    }
    if higher:
        which = form.choose("release", "Make room by letting go of", options(higher))
        items.append(
            Group(
                [
                    which,
                    Button(
                        "release",
                        "Let go",
                        lambda: mysteries.release(sheet, higher[which.need()]),
                        "quiet",
                    ),
                ]
            )
        )
    hint = (
        "In Improvement Rolls: 1 for each Magnitude of a Common spell, 1 to 3 for a"
        " Divine spell by rank, 2 for Sorcery."
    )
    return Section("Learn spells", items, hint)


def _pacts(form: Form) -> Section:
    sheet, held = form.sheet, form.sheet.held("Pact")
    gods = [split(name)[1] for name in (*held, "Pact (The Thunderer)")]
    god = form.ask(
        "god",
        "God",
        default=gods[0] if held else None,
        suggestions=list(dict.fromkeys(gods)),
    )
    points = form.ask("dedicate", "POW to dedicate", FEW, once=True)
    items: list[Item] = [
        Group(
            [
                god,
                points,
                Button(
                    "dedicate",
                    "Dedicate",
                    lambda: mysteries.dedicate(sheet, god.need(), points.need()),
                ),
            ]
        )
    ]
    if held:
        pact = form.choose("pact", "Pact", options(held))
        quest = form.choose(
            "quest",
            "Deed",
            [Option(q, f"{q} (+{d})") for q, d in mysteries.QUESTS.items()],
        )
        items.append(
            Group(
                [
                    pact,
                    quest,
                    Button(
                        "quest",
                        "Deepen the Pact",
                        lambda: mysteries.deepen_pact(
                            sheet, form.roller, pact.need(), quest.need()
                        ),
                    ),
                ]
            )
        )
    return Section("Begin or deepen a Pact", items)


def _abilities(form: Form) -> Section:
    sheet = form.sheet
    name = form.choose(
        "ability",
        "Heroic Ability",
        options(n for n in form.book.abilities if n not in sheet.abilities),
    )
    if not name.value:
        return Section("Gain a Heroic Ability", [Note("You have them all.")])
    ability = form.book.abilities[name.value]
    unmet = standing.unmet_needs(sheet, ability)
    name.hint = about(ability) + (f". You still need {listed(unmet)}." if unmet else "")
    button = Button(
        "gain",
        f"Gain for {ability.cost} Hero Points",
        partial(mysteries.gain_ability, sheet, name.value),
    )
    return Section("Gain a Heroic Ability", [name, Group([button])])


def _factions(form: Form) -> Section:
    sheet = form.sheet
    items: list[Item] = []
    for name, member in sheet.memberships.items():
        faction, rank = member.faction, member.rank + 1
        buttons = [
            Button(
                f"leave:{name}",
                "Leave",
                partial(mysteries.leave, sheet, name),
                "quiet",
                name,
            )
        ]
        hint = "There is no higher rank."
        if rank < len(faction.titles):
            buttons.insert(
                0,
                Button(
                    f"rise:{name}",
                    f"Become {faction.titles[rank]}",
                    partial(mysteries.promote, sheet, name),
                ),
            )
            lacks = mysteries.lacking(sheet, faction)
            hint = (
                f"You still need {listed(lacks)}." if lacks else "You qualify to rise."
            )
            hint += f" {faction.needs(rank).duty}"
        items.append(Row(str(member), buttons, hint))
    others = [name for name in form.book.factions if name not in sheet.memberships]
    if others:
        which = form.choose("faction", "Faction", options(others))
        entry = form.book.factions[which.value]
        which.hint = f"{entry.summary} {entry.needs(0).duty}"
        items.append(
            Group(
                [
                    which,
                    Button(
                        "join", "Join", partial(mysteries.promote, sheet, which.value)
                    ),
                ]
            )
        )
    return Section(
        "Guilds, orders and cults",
        items,
        "A faction teaches its own skills at half price from rank 1, and free from"
        " rank 3.",
    )
