"""Advancement in magic, Heroic Abilities and factions."""

from attrs import frozen

from rules.actions import Action
from rules.errors import Refusal
from rules.legend import magic, standing
from rules.legend.character import Gain
from rules.legend.entries.origins import YEARS_BEFORE, Faction
from rules.legend.entries.spells import DIVINE_RANKS, Spell
from rules.legend.play import casting, events, rolls
from rules.legend.play.learning import gain, spend_rolls
from rules.legend.play.states import Who, unenchanted
from rules.legend.sheet import LegendSheet
from rules.legend.terms import COMMON_MAGIC
from rules.names import counted, join, key, listed, split
from rules.values import Count, Line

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


@frozen
class LearnCommon(Action):
    name: Line
    magnitude: Count = 1

    def apply(self, who: Who) -> None:
        sheet, name = unenchanted(who), self.name
        entry = sheet.book.common_spells.base(name)
        assert entry
        _need_subject(name, entry)
        if COMMON_MAGIC not in sheet.skills:
            raise Refusal("Learn the Common Magic skill first.")
        magnitude = (
            max(self.magnitude, entry.magnitude)
            if entry.progressive
            else entry.magnitude
        )
        held = (s for s in sheet.spells if (s.name, s.tradition) == (name, "common"))
        known = next((spell.magnitude for spell in held), 0)
        if magnitude <= known:
            raise Refusal(f"You already know {name} {known}.")
        if magnitude > magic.magnitude_limit(sheet):
            raise Refusal(
                f"Your INT allows Magnitude {magic.magnitude_limit(sheet)} at most."
            )
        gain(who, Gain(common_spell=name, points=magnitude))
        who.note(events.Learnt(f"{name} {magnitude}", days=magnitude))
        spend_rolls(who, magnitude - known)


@frozen
class LearnDivine(Action):
    pact: Line
    name: Line

    def apply(self, who: Who) -> None:
        sheet, pact, name = who.sheet, self.pact, self.name
        entry = sheet.book.divine_spells.base(name)
        assert entry
        _need_subject(name, entry)
        if not magic.theology(sheet, pact):
            raise Refusal(f"Learn Lore ({split(pact)[1]}) first.")
        for cult in magic.cults_of(sheet, pact):
            taught = [split(spell)[0] for spell in cult.faction.teaches]
            if taught and entry.name not in taught:
                raise Refusal(
                    f"{cult.name} teaches only {listed(cult.faction.teaches)}."
                )
        if entry.rank > magic.pact_rank(sheet, pact):
            raise Refusal(f"{name} needs the rank of {DIVINE_RANKS[entry.rank]}.")
        held = [spell for spell in sheet.spells if spell.source == pact]
        if len(held) >= sheet.dedicated.get(pact, 0):
            raise Refusal(
                "All your dedicated POW holds spells. Dedicate more, or release one."
            )
        days = min(entry.rank, 3)
        gain(who, Gain(skill=pact, divine_spell=name))
        who.note(events.Learnt(name, days))
        spend_rolls(who, days)


@frozen
class LearnSorcery(Action):
    grimoire: Line
    name: Line

    def apply(self, who: Who) -> None:
        sheet, name = unenchanted(who), self.name
        _need_subject(name, sheet.book.sorcery_spells.base(name))
        known = [spell for spell in sheet.spells if spell.tradition == "sorcery"]
        if any((spell.name, spell.source) == (name, self.grimoire) for spell in known):
            raise Refusal(f"You already know {name}.")
        if len({name, *(spell.name for spell in known)}) > sheet.scores["INT"]:
            raise Refusal("You can memorise one Sorcery spell for each point of INT.")
        gain(who, Gain(skill=self.grimoire, sorcery_spell=name))
        who.note(events.Learnt(name, days=7))
        spend_rolls(who, ROLLS_FOR_SORCERY)


@frozen
class Release(Action):
    name: Line
    source: Line

    def apply(self, who: Who) -> None:
        spell = casting.known(who.sheet, self.name, self.source, spent=True)
        step = Gain(skill=spell.source, points=-1)
        setattr(step, f"{spell.tradition}_spell", spell.name)
        gain(who, step)
        if spell.spent:
            casting.unspend(who, spell)
        who.note(events.Forgotten(spell.name))


@frozen
class Dedicate(Action):
    god: Line
    points: Count

    def apply(self, who: Who) -> None:
        sheet, pact = unenchanted(who), join("Pact", self.god)
        if not sheet.character.rules.divine_magic:
            raise Refusal("The house rules have no Divine Magic.")
        pact = next(
            (name for name in sheet.held("Pact") if key(name) == key(pact)), pact
        )
        most = magic.dedication_limit(sheet, pact)
        if sheet.dedicated.get(pact, 0) + self.points > most:
            raise Refusal(f"At your rank, {pact} takes {most} POW at most.")
        if self.points > sheet.attributes["magic_points"].value:
            raise Refusal("You do not have that much POW left to dedicate.")
        gain(who, Gain(skill=pact, dedicated=self.points))
        who.note(events.Dedicated(pact, self.points))


@frozen
class DeepenPact(Action):
    pact: Line
    quest: Line

    def apply(self, who: Who) -> None:
        points = who.roller.total(QUESTS[self.quest], "Pact")
        now = unenchanted(who).skills[self.pact].value + points
        gain(who, Gain(skill=self.pact, points=points, how="Quests"))
        who.note(events.Raised(self.pact, points, now, "Quests"))


@frozen
class GainAbility(Action):
    name: Line

    def apply(self, who: Who) -> None:
        sheet = unenchanted(who)
        ability = sheet.book.abilities[self.name]
        if self.name in sheet.abilities:
            raise Refusal(f"You already have {self.name}.")
        if unmet := standing.unmet_needs(sheet, ability):
            raise Refusal(f"{self.name} needs {listed(unmet)}.")
        gain(who, Gain(ability=self.name))
        who.note(events.Learnt(self.name))
        rolls.ChangeHeroPoints(-ability.cost).apply(who)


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


@frozen
class Rise(Action):
    """Joins a faction, which may be given a name, or goes up a rank in it."""

    faction: Line
    name: Line = ""

    def apply(self, who: Who) -> None:
        sheet = unenchanted(who)
        faction = sheet.book.factions[self.faction]
        rank = next_rank(sheet, faction)
        if rank >= len(faction.titles):
            raise Refusal("There is no higher rank.")
        if lacks := lacking(sheet, faction):
            raise Refusal(f"To become {faction.titles[rank]} you need {listed(lacks)}.")
        member = sheet.memberships.get(self.faction)
        gain(who, Gain(faction=self.faction, points=rank, name=self.name))
        name = member.name if member else self.name or self.faction
        who.note(events.RankChanged(name, faction.titles[rank]))


@frozen
class Leave(Action):
    faction: Line

    def apply(self, who: Who) -> None:
        sheet = who.sheet
        member, pacts = sheet.memberships[self.faction], magic.pacts_of(
            sheet, self.faction
        )
        gain(who, Gain(faction=self.faction, points=-1))
        who.note(events.RankChanged(member.name, ""))
        for pact in pacts:
            who.note(events.Forgotten(pact))
