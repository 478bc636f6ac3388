"""Advancement in magic, Heroic Abilities and factions."""

from rules.dice import Roller
from rules.errors import Refusal
from rules.legend import magic, standing
from rules.legend.character import Gain
from rules.legend.entries.origins import YEARS_BEFORE, Faction
from rules.legend.entries.spells import DIVINE_RANKS, Spell
from rules.legend.play import tests
from rules.legend.play.learning import spend_rolls
from rules.legend.sheet import KnownSpell, LegendSheet
from rules.legend.terms import COMMON_MAGIC
from rules.names import counted, join, key, listed, split

FACTION_SKILLS = 5
ROLLS_FOR_SORCERY = 2
QUESTS = {
    "A great quest, fulfilled": "1D10+1",
    "A great quest, failed": "1D6",
    "A lesser quest, fulfilled": "1D4+1",
    "A lesser quest, failed": "1D2",
    "Acting as the god would, at great cost": "1",
}


def _need_subject(name: str, entry: Spell | None) -> None:
    if entry and entry.specialised and not split(name)[1]:
        raise Refusal(f"Give {name} a subject.")


def learn_common(sheet: LegendSheet, name: str, magnitude: int) -> str:
    entry = sheet.book.common_spells.base(name)
    assert entry
    _need_subject(name, entry)
    if COMMON_MAGIC not in sheet.skills:
        raise Refusal("Learn the Common Magic skill first.")
    magnitude = (
        max(magnitude, entry.magnitude) if entry.progressive else entry.magnitude
    )
    known = next(
        (
            s.magnitude
            for s in sheet.spells
            if (s.name, s.tradition) == (name, "common")
        ),
        0,
    )
    if magnitude <= known:
        raise Refusal(f"You already know {name} {known}.")
    if magnitude > magic.magnitude_limit(sheet):
        raise Refusal(
            f"Your INT allows Magnitude {magic.magnitude_limit(sheet)} at most."
        )
    cost = spend_rolls(sheet, magnitude - known)
    sheet.character.advancement.append(Gain(common_spell=name, points=magnitude))
    return f"Learnt {name} {magnitude}, in {counted(magnitude, 'day')} and for {cost}"


def learn_divine(sheet: LegendSheet, pact: str, name: str) -> str:
    entry = sheet.book.divine_spells.base(name)
    assert entry
    _need_subject(name, entry)
    if not magic.theology(sheet, pact):
        raise Refusal(f"Learn Lore ({split(pact)[1]}) first.")
    for cult in magic.cults_of(sheet, pact):
        if cult.faction.teaches and entry.name not in [
            split(n)[0] for n in cult.faction.teaches
        ]:
            raise Refusal(f"{cult.name} teaches only {listed(cult.faction.teaches)}.")
    if entry.rank > magic.pact_rank(sheet, pact):
        raise Refusal(f"{name} needs the rank of {DIVINE_RANKS[entry.rank]}.")
    if sum(spell.source == pact for spell in sheet.spells) >= sheet.dedicated.get(
        pact, 0
    ):
        raise Refusal(
            "All your dedicated POW holds spells. Dedicate more, or release one."
        )
    days = min(entry.rank, 3)
    cost = spend_rolls(sheet, days)
    sheet.character.advancement.append(Gain(skill=pact, divine_spell=name))
    return f"Learnt {name}, in {counted(days, 'day')} of prayer and for {cost}"


def learn_sorcery(sheet: LegendSheet, grimoire: str, name: str) -> str:
    _need_subject(name, sheet.book.sorcery_spells.base(name))
    known = [spell for spell in sheet.spells if spell.tradition == "sorcery"]
    if any((spell.name, spell.source) == (name, grimoire) for spell in known):
        raise Refusal(f"You already know {name}.")
    if len({name, *(spell.name for spell in known)}) > sheet.scores["INT"]:
        raise Refusal("You can memorise one Sorcery spell for each point of INT.")
    cost = spend_rolls(sheet, ROLLS_FOR_SORCERY)
    sheet.character.advancement.append(Gain(skill=grimoire, sorcery_spell=name))
    return f"Learnt {name}, in a week and for {cost}"


def release(sheet: LegendSheet, spell: KnownSpell) -> str:
    gain = Gain(skill=spell.source, points=-1)
    setattr(gain, f"{spell.tradition}_spell", spell.name)
    sheet.character.advancement.append(gain)
    if spell.spent:
        sheet.character.play.spent_spells.remove(spell.name)
    return f"Let go of {spell.name}"


def dedicate(sheet: LegendSheet, god: str, points: int) -> str:
    if not sheet.character.rules.divine_magic:
        raise Refusal("The house rules have no Divine Magic.")
    pact = join("Pact", god)
    pact = next((name for name in sheet.held("Pact") if key(name) == key(pact)), pact)
    most = magic.dedication_limit(sheet, pact)
    if sheet.dedicated.get(pact, 0) + points > most:
        raise Refusal(f"At your rank, {pact} takes {most} POW at most.")
    if points > sheet.attributes["magic_points"].value:
        raise Refusal("You do not have that much POW left to dedicate.")
    sheet.character.advancement.append(Gain(skill=pact, dedicated=points))
    return f"Dedicated {points} POW to {pact}"


def deepen_pact(sheet: LegendSheet, roller: Roller, pact: str, quest: str) -> str:
    points = roller.total(QUESTS[quest], "Pact")
    sheet.character.advancement.append(Gain(skill=pact, points=points, how="Quests"))
    return f"{quest}: {pact} +{points}"


def gain_ability(sheet: LegendSheet, name: str) -> str:
    ability = sheet.book.abilities[name]
    if name in sheet.abilities:
        raise Refusal(f"You already have {name}.")
    if unmet := standing.unmet_needs(sheet, ability):
        raise Refusal(f"{name} needs {listed(unmet)}.")
    tests.spend_hero_points(sheet, ability.cost)
    sheet.character.advancement.append(Gain(ability=name))
    return f"Gained {name}, for {counted(ability.cost, 'Hero Point')}"


def next_rank(sheet: LegendSheet, faction: Faction) -> int:
    member = sheet.memberships.get(faction.name)
    return member.rank + 1 if member else 0


def lacking(sheet: LegendSheet, faction: Faction) -> list[str]:
    """What still stands between the adventurer and the faction's next rank."""
    rank = next_rank(sheet, faction)
    if not rank:
        return []
    needs, lacks = faction.needs(rank), []
    good = [
        skill
        for skill in sheet.skills.values()
        if skill.value >= needs.skills_at
        and (not faction.skills or any(map(skill.matches, faction.skills)))
        and (rank > 1 or skill.entry.name != "Pact")
    ]
    if len(good) < FACTION_SKILLS:
        lacks.append(
            f"{counted(FACTION_SKILLS - len(good), 'more faction skill')} at"
            f" {needs.skills_at}%"
        )
    pacts = sheet.matching(join("Pact", faction.god))
    dedicated = max(needs.dedicated, int(faction.divine))
    if max((sheet.dedicated.get(p.name, 0) for p in pacts), default=0) < dedicated:
        lacks.append(f"{dedicated} POW dedicated to {join('Pact', faction.god)}")
    if max((pact.value for pact in pacts), default=0) < needs.pact_at:
        lacks.append(f"Pact at {needs.pact_at}%")
    if len({*needs.abilities} & {*sheet.abilities}) < needs.abilities_needed:
        lacks.append(f"{needs.abilities_needed} of {listed(needs.abilities)}")
    if (years := YEARS_BEFORE[rank] - sheet.memberships[faction.name].years) > 0:
        lacks.append(f"{counted(years, 'more year')} in your rank")
    others = [m for m in sheet.memberships.values() if m.faction is not faction]
    if rank > 1 and any(member.rank > 1 for member in others):
        lacks.append("no rank above the first in any other faction")
    return lacks


def promote(sheet: LegendSheet, name: str) -> str:
    faction = sheet.book.factions[name]
    rank = next_rank(sheet, faction)
    if rank >= len(faction.titles):
        raise Refusal("There is no higher rank.")
    if lacks := lacking(sheet, faction):
        raise Refusal(f"To become {faction.titles[rank]} you need {listed(lacks)}.")
    sheet.character.advancement.append(Gain(faction=name, points=rank))
    return f"Became {faction.titles[rank]}, {name}"


def leave(sheet: LegendSheet, name: str) -> str:
    sheet.character.advancement.append(Gain(faction=name, points=-1))
    member, pacts = sheet.memberships[name], magic.pacts_of(sheet, name)
    return f"Left {member.name}" + (f", which ends {listed(pacts)}" if pacts else "")
