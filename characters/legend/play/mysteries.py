"""Advancing in magic, Heroic Abilities and factions."""
from collections.abc import Callable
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
from characters.legend.screen import LegendScreen
from characters.legend.widgets import about, subject_options
from rules.actions import Action
from rules.legend import standing
from rules.legend.play import mysteries
from rules.legend.terms import COMMON_SPELL, DIVINE_SPELL, SORCERY_SPELL
from rules.names import listed, split
from rules.values import Ref, Whole

FEW = Whole(1, 99)


def sections(screen: LegendScreen) -> list[Section]:
    return [_spells(screen), _pacts(screen), _abilities(screen), _factions(screen)]


def _ask_spell(screen: LegendScreen, name: str, label: str, ref: Ref) -> Input:
    shelf = screen.book.shelves[ref.shelves[0]]
    field = screen.ask(
        name,
        label,
        ref,
        kind="pick",
        options=subject_options(shelf.values()),
        once=True,
    )
    field.hint = about(shelf.get(split(field.shown)[0]))
    return field


def _learn(action: Callable[[str, str], Action], source: str, spell: Input) -> Action:
    return action(source, spell.need())


def _spells(screen: LegendScreen) -> Section:
    sheet = screen.sheet
    common = _ask_spell(screen, "common", "Common spell", COMMON_SPELL)
    magnitude = screen.ask("magnitude", "To Magnitude", FEW, 1)
    learn = Button(
        "learn-common",
        "Learn",
        lambda: mysteries.LearnCommon(common.need(), magnitude.need()),
        about="the Common spell",
    )
    items: list[Item] = [Group([common, magnitude, learn])]
    for base, ref, action in (
        ("Pact", DIVINE_SPELL, mysteries.LearnDivine),
        ("Sorcery", SORCERY_SPELL, mysteries.LearnSorcery),
    ):
        for source in sheet.held(base):
            spell = _ask_spell(screen, f"spell.{source}", f"Spell for {source}", ref)
            run = partial(_learn, action, source, spell)
            items.append(
                Group(
                    [
                        spell,
                        Button(f"learn:{source}", "Learn", run, about=f"for {source}"),
                    ]
                )
            )
    higher = {
        f"{s.name}, {s.source}": (s.name, s.source)
        for s in sheet.spells
        if s.tradition != "common"
    }
    if higher:
        which = screen.choose("release", "Make room by letting go of", options(higher))
        items.append(
            Group(
                [
                    which,
                    Button(
                        "release",
                        "Let go",
                        lambda: mysteries.Release(*higher[which.need()]),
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


def _pacts(screen: LegendScreen) -> Section:
    held = screen.sheet.held("Pact")
    gods = [split(name)[1] for name in (*held, "Pact (The Thunderer)")]
    god = screen.ask(
        "god",
        "God",
        default=gods[0] if held else None,
        suggestions=list(dict.fromkeys(gods)),
    )
    points = screen.ask("dedicate", "POW to dedicate", FEW, once=True)
    items: list[Item] = [
        Group(
            [
                god,
                points,
                Button(
                    "dedicate",
                    "Dedicate",
                    lambda: mysteries.Dedicate(god.need(), points.need()),
                ),
            ]
        )
    ]
    if held:
        pact = screen.choose("pact", "Pact", options(held))
        quest = screen.choose(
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
                        lambda: mysteries.DeepenPact(pact.need(), quest.need()),
                    ),
                ]
            )
        )
    return Section("Begin or deepen a Pact", items)


def _abilities(screen: LegendScreen) -> Section:
    sheet = screen.sheet
    name = screen.choose(
        "ability",
        "Heroic Ability",
        options(n for n in screen.book.abilities if n not in sheet.abilities),
    )
    if not name.value:
        return Section("Gain a Heroic Ability", [Note("You have them all.")])
    ability = screen.book.abilities[name.value]
    unmet = standing.unmet_needs(sheet, ability)
    name.hint = about(ability) + (f". You still need {listed(unmet)}." if unmet else "")
    button = Button(
        "gain",
        f"Gain for {ability.cost} Hero Points",
        lambda: mysteries.GainAbility(name.need()),
    )
    return Section("Gain a Heroic Ability", [name, Group([button])])


def _factions(screen: LegendScreen) -> Section:
    sheet = screen.sheet
    items: list[Item] = []
    for name, member in sheet.memberships.items():
        faction, rank = member.faction, member.rank + 1
        buttons = [
            Button(
                f"leave:{name}",
                "Leave",
                partial(mysteries.Leave, name),
                "quiet",
                name,
            )
        ]
        hint = "There is no higher rank."
        if rank < len(faction.titles):
            buttons.insert(
                0,
                Button(
                    f"rise:{rank}:{name}",
                    f"Become {faction.titles[rank]}",
                    partial(mysteries.Rise, name),
                ),
            )
            lacks = mysteries.lacking(sheet, faction)
            hint = (
                f"You still need {listed(lacks)}." if lacks else "You qualify to rise."
            )
            hint += f" {faction.needs(rank).duty}"
        items.append(Row(str(member), buttons, hint))
    others = [name for name in screen.book.factions if name not in sheet.memberships]
    if others:
        which = screen.choose("faction", "Faction", options(others))
        entry = screen.book.factions[which.value]
        which.hint = f"{entry.summary} {entry.needs(0).duty}"
        own = screen.ask("faction-name", "Its name, if it has its own", once=True)
        join = Button("join", "Join", lambda: mysteries.Rise(which.need(), own.get("")))
        items.append(Group([which, own, join]))
    return Section(
        "Guilds, orders and cults",
        items,
        "A faction teaches its own skills at half price from rank 1, and free from"
        " rank 3.",
    )
