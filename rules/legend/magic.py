"""Starting magic: Common spells, Pacts and grimoires."""

from collections import Counter

from rules.legend.entries.spells import DIVINE_RANKS, CommonSpell, Spell
from rules.legend.holdings import KnownSpell, Membership
from rules.legend.sheet import LegendSheet
from rules.legend.terms import COMMON_MAGIC, share
from rules.names import counted, key, split

SPELL_POINTS = 6
STARTING_MAGNITUDE = 3
GRIMOIRE_SPELLS = 4


def apply(sheet: LegendSheet) -> None:
    _common(sheet)
    character, rules = sheet.character, sheet.character.rules
    for base, table, exists, fill in (
        ("Pact", character.pacts, rules.divine_magic, _pact),
        ("Sorcery", character.grimoires, rules.sorcery, _grimoire),
    ):
        held, where = sheet.held(base), "pacts" if base == "Pact" else "grimoires"
        for name in held:
            if exists:
                fill(sheet, name)
            else:
                sheet.problem(f"free_points.{name}", f"The house rules have no {base}.")
        for name in table:  # type: ignore
            if name not in held:
                sheet.problem(
                    f"{where}.{name}", f"You do not have the {base} skill {name}."
                )
    if not rules.sorcery and "Manipulation" in character.free_points:
        sheet.problem("free_points.Manipulation", "The house rules have no Sorcery.")
    if sheet.has_scores and sum(sheet.dedicated.values()) > sheet.scores["POW"]:
        sheet.problem("pacts", "Your Pacts take more POW than you have.")


def magnitude_limit(sheet: LegendSheet) -> int:
    return share(sheet.scores["INT"], 3)


def starting_magnitudes(sheet: LegendSheet, spell: CommonSpell) -> range:
    most = STARTING_MAGNITUDE
    if sheet.has_scores:
        most = min(most, magnitude_limit(sheet))
    if not spell.progressive:
        most = min(most, spell.magnitude)
    return range(spell.magnitude, most + 1)


def cultural_spells(sheet: LegendSheet) -> list[CommonSpell]:
    culture = sheet.book.cultures.get(sheet.character.culture.name)
    own = culture.spells if culture else ()
    return [s for s in sheet.book.common_spells.values() if s.everyone or s.name in own]


def know(
    sheet: LegendSheet, tradition: str, name: str, source: str, magnitude: int = 1
) -> None:
    entry = sheet.book.shelves[f"{tradition}_spells"].base(name)
    assert entry
    sheet.spells.append(KnownSpell(name, entry, tradition, magnitude, source, source))


def _want_subject(sheet: LegendSheet, where: str, name: str, entry: Spell) -> None:
    if entry.specialised and not split(name)[1]:
        sheet.decide(where, f"Give {name} a subject.")


def _common(sheet: LegendSheet) -> None:
    character = sheet.character
    culture = sheet.book.cultures.get(character.culture.name)
    chosen = {name: size for name, size in character.common_magic.items() if size}
    for name, magnitude in chosen.items():
        where, spell = f"common_magic.{name}", sheet.book.common_spells.base(name)
        assert spell
        know(sheet, "common", name, COMMON_MAGIC, magnitude)
        _want_subject(sheet, where, name, spell)
        allowed = starting_magnitudes(sheet, spell)
        if culture and not spell.everyone and spell.name not in culture.spells:
            sheet.problem(where, f"{culture.name} folk do not teach {spell.name}.")
        elif not spell.progressive and magnitude != spell.magnitude:
            sheet.problem(where, f"{name} is always Magnitude {spell.magnitude}.")
        elif magnitude < spell.magnitude:
            sheet.problem(where, f"{name} starts at Magnitude {spell.magnitude}.")
        elif magnitude not in allowed:
            sheet.problem(
                where, f"You can start with Magnitude {allowed.stop - 1} at most."
            )
    if COMMON_MAGIC in sheet.skills and character.rules.common_magic:
        left = sheet.left["Spell points"] = SPELL_POINTS - sum(chosen.values())
        sheet.budget("common_magic", left, "Common Magic points")
    elif chosen:
        sheet.problem(
            "common_magic", "Under these rules nobody starts with Common spells."
        )


def cults_of(sheet: LegendSheet, pact: str) -> list[Membership]:
    """A cult of the player's own naming serves their first Pact."""
    held = sheet.held("Pact")
    first = not held or pact == held[0]
    return [
        member
        for member in sheet.memberships.values()
        if member.faction.divine
        and (
            key(member.faction.god) == key(split(pact)[1])
            if member.faction.god
            else first
        )
    ]


def pacts_of(sheet: LegendSheet, faction: str) -> list[str]:
    """The Pacts that end with membership of a cult: its god's, or for a cult of no
    particular god, one that no other cult serves."""
    member = sheet.memberships.get(faction)
    return [
        pact
        for pact in sheet.held("Pact")
        for cults in [cults_of(sheet, pact)]
        if member and member in cults and (member.faction.god or len(cults) == 1)
    ]


def pact_rank(sheet: LegendSheet, pact: str) -> int:
    """Anyone with a Pact is an Initiate at least."""
    return max([1, *(member.rank for member in cults_of(sheet, pact))])


def dedication_limit(sheet: LegendSheet, pact: str) -> int:
    return share(sheet.scores["POW"] * pact_rank(sheet, pact), 4)


def theology(sheet: LegendSheet, pact: str) -> str:
    """The Lore that casts a Pact's spells: the god's own, or else the profession's."""
    god, taught = key(split(pact)[1]), sheet.character.profession.magic
    lores = sheet.held("Lore")
    candidates = [lore for lore in lores if key(split(lore)[1]) == god]
    candidates += [lore for lore in lores if lore in taught and pact in taught]
    return candidates[0] if candidates else ""


def _pact(sheet: LegendSheet, name: str) -> None:
    pact, where = sheet.character.pacts.get(name), f"pacts.{name}"
    dedicated, spells = (pact.dedicated, pact.spells) if pact else (0, [])
    sheet.dedicated[name] = dedicated
    sheet.skills[name].add("Dedicated POW", dedicated)
    rank, most = pact_rank(sheet, name), dedication_limit(sheet, name)
    lore = theology(sheet, name)
    if not dedicated:
        sheet.decide(where, f"Dedicate some POW to {name}.")
    elif sheet.has_scores and dedicated > most:
        sheet.problem(where, f"At your rank, {name} takes {most} POW at most.")
    if len(spells) > dedicated:
        sheet.problem(
            where,
            f"Each Divine spell takes a point of dedicated POW: {name} has"
            f" {dedicated}.",
        )
    elif len(spells) < dedicated and lore:
        more = counted(dedicated - len(spells), "more Divine spell")
        sheet.decide(where, f"Choose {more} for {name}.")
    if spells and not lore:
        sheet.problem(
            where,
            f"Divine spells are cast with Lore ({split(name)[1]}), which you lack.",
        )
    for spell in spells:
        entry = sheet.book.divine_spells.base(spell)
        assert entry
        know(sheet, "divine", spell, name)
        _want_subject(sheet, where, spell, entry)
        if entry.rank > rank:
            sheet.problem(
                where, f"{spell} needs the rank of {DIVINE_RANKS[entry.rank]}."
            )


def _grimoire(sheet: LegendSheet, name: str) -> None:
    spells, where = sheet.character.grimoires.get(name, []), f"grimoires.{name}"
    if not spells:
        sheet.decide(where, f"Choose up to {GRIMOIRE_SPELLS} spells for {name}.")
    elif len(spells) > GRIMOIRE_SPELLS:
        sheet.problem(
            where, f"A starting grimoire holds {GRIMOIRE_SPELLS} spells at most."
        )
    for spell, copies in Counter(spells).items():
        know(sheet, "sorcery", spell, name)
        _want_subject(sheet, where, spell, sheet.spells[-1].entry)
        if copies > 1:
            sheet.problem(where, f"{spell} is in the grimoire twice.")
    memorised = {spell.name for spell in sheet.spells if spell.tradition == "sorcery"}
    if sheet.has_scores and len(memorised) > sheet.scores["INT"]:
        sheet.problem(
            where, "You can memorise one Sorcery spell for each point of INT."
        )


def set_magnitudes(sheet: LegendSheet) -> None:
    """Finishes Divine spells, once play has had its say on the Pacts."""
    play = sheet.character.play
    spent = Counter((pact, name) for pact in play.spent for name in play.spent[pact])
    spent.update(("", name) for name in play.spent_spells)
    for spell in sheet.spells:
        if spell.tradition == "divine":
            spell.magnitude = share(sheet.skills[spell.source].value, 10)
            spell.skill = theology(sheet, spell.source)
            for mark in ((spell.source, spell.name), ("", spell.name)):
                if spent[mark] and not spell.spent:
                    spell.spent = True
                    spent[mark] -= 1
        elif spell.skill not in sheet.skills:
            spell.skill = ""
