"""Starting spells."""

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
)
from characters.controls.screen import set_or_drop
from characters.legend.screen import LegendScreen
from characters.legend.widgets import spell_slots
from rules.legend import magic
from rules.legend.character import Pact
from rules.legend.entries.spells import DIVINE_RANKS
from rules.legend.terms import COMMON_SPELL, DIVINE_SPELL, SORCERY_SPELL
from rules.names import join, sort_key
from rules.values import Whole


def build(screen: LegendScreen) -> list[Section]:
    sheet, character = screen.sheet, screen.character
    pacts = [
        name
        for name in sheet.held("Pact")
        if name in sheet.granted or name in character.free_points
    ]
    grimoires = [
        n
        for n in sheet.held("Sorcery")
        if n in sheet.granted or n in character.free_points
    ]
    sections = [
        *(_pact(screen, n) for n in pacts),
        *(_grimoire(screen, n) for n in grimoires),
    ]
    for kind, held in (("pacts", pacts), ("grimoires", grimoires)):
        table = getattr(character, kind)
        sections += [_orphan(table, kind, name) for name in table if name not in held]
    if character.rules.common_magic or character.common_magic:
        sections.append(_common(screen))
    if not pacts and not grimoires:
        text = (
            "These take a Pact or a Sorcery skill, from your profession or bought with"
            " free points."
        )
        sections.append(Section("Divine Magic and Sorcery", [Note(text)]))
    return sections


def _orphan(table: dict[str, object], kind: str, name: str) -> Section:
    def remove() -> str:
        del table[name]
        return f"Removed the spells of {name}"

    button = Button(f"forget:{name}", "Remove its spells", remove)
    return Section(
        name, [Group([button])], "Kept from an earlier choice.", f"{kind}.{name}"
    )


def _common(screen: LegendScreen) -> Section:
    sheet, known = screen.sheet, screen.character.common_magic
    offered = (
        magic.cultural_spells(sheet) if screen.character.rules.common_magic else []
    )
    names = {
        *known,
        *(
            s.name
            for s in offered
            if not s.specialised and magic.starting_magnitudes(sheet, s)
        ),
    }
    items: list[Item] = []
    for name in sorted(names, key=sort_key):
        spell = screen.book.common_spells.base(name)
        if spell is None:
            continue
        sizes = sorted(
            {*magic.starting_magnitudes(sheet, spell), *filter(None, [known.get(name)])}
        )
        field = screen.field(
            "select",
            f"common_magic.{name}",
            f"Magnitude of {name}",
            Whole(0, 99),
            known.get(name) or None,
            partial(set_or_drop, known, name),
            options=[Option(str(n), str(n)) for n in sizes],
            blank="–",
            bare=True,
        )
        items.append(Row(name, [field], spell.summary, marked=name in known))

    def add(base: str, magnitude: int, subject: Input) -> str:
        name = COMMON_SPELL.read(join(base, subject.need()), screen.names)
        known[name] = magnitude
        return f"Learnt {name}"

    for spell in offered:
        if spell.specialised:
            subject = screen.ask(
                f"subject.{spell.name}",
                f"{spell.name} what?",
                once=True,
                hint=spell.summary,
            )
            button = Button(
                f"add:{spell.name}",
                "Add",
                partial(add, spell.name, spell.magnitude, subject),
                about=spell.name,
            )
            items.append(Group([subject, button], spell.name, "folded"))
    hint = (
        f"Spend {magic.SPELL_POINTS} points on the spells of your culture. Each point"
        " is one Magnitude."
    )
    return Section(
        "Common Magic", items, hint, "common_magic", sifts=f"{len(names)} spells"
    )


def _pact(screen: LegendScreen, name: str) -> Section:
    sheet, pacts = screen.sheet, screen.character.pacts
    pact = pacts.get(name) or Pact()
    keep = partial(pacts.__setitem__, name, pact)
    rank, most = magic.pact_rank(sheet, name), magic.dedication_limit(sheet, name)

    def dedicate(points: int | None) -> None:
        pact.dedicated = points or 0
        keep()

    dedicated = screen.field(
        "number",
        f"dedicated.{name}",
        f"POW dedicated to {name}",
        Whole(0, 99),
        pact.dedicated or None,
        dedicate,
        bare=True,
        bounds=(0, most),
        blank="0",
    )
    offered = [
        spell for spell in screen.book.divine_spells.values() if spell.rank <= rank
    ]
    slots = spell_slots(
        screen,
        f"spells.{name}",
        pact.spells,
        min(pact.dedicated, 30),
        DIVINE_SPELL,
        offered,
        keep,
    )
    row = Row("Dedicated POW", [dedicated], f"Up to {most}, as {DIVINE_RANKS[rank]}.")
    hint = (
        "Each point of POW that you dedicate holds one spell and raises the Pact, but"
        " gives no Magic Point."
    )
    return Section(name, [row, *slots], hint, f"pacts.{name}")


def _grimoire(screen: LegendScreen, name: str) -> Section:
    grimoires = screen.character.grimoires
    spells = grimoires.get(name, [])
    keep = partial(set_or_drop, grimoires, name, spells)
    offered = screen.book.sorcery_spells.values()
    slots = spell_slots(
        screen,
        f"spells.{name}",
        spells,
        magic.GRIMOIRE_SPELLS,
        SORCERY_SPELL,
        offered,
        keep,
    )
    return Section(
        name,
        slots,
        f"Your grimoire holds up to {magic.GRIMOIRE_SPELLS} spells.",
        f"grimoires.{name}",
    )
