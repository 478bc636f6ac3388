"""Casting spells and invoking Heroic Abilities, and what each result costs."""

import re

from attrs import evolve, fields, frozen

from rules.actions import Action
from rules.durations import MINUTE, ROUND
from rules.errors import Refusal
from rules.legend import d100, magic
from rules.legend.entries.powers import LASTING, Power
from rules.legend.entries.spells import CommonSpell, Spell
from rules.legend.holdings import KnownSpell
from rules.legend.play import (
    events,
    magic_points,
    odd_spells,
    rolls,
    sorcery,
    spellwork,
    states,
)
from rules.legend.play.actor import Who
from rules.legend.play.events import Attempt
from rules.legend.play.working import NOBODY, Aim, Working, weapon_for
from rules.legend.sheet import LegendSheet
from rules.legend.terms import COMMON_MAGIC, Modifier
from rules.names import counted, key, listed, split
from rules.sheet import Figure
from rules.values import Count, Line

REGAINING = (
    "",
    "At a shrine, from the day after it was cast.",
    "From the day after it was cast; after a failure, only at a shrine.",
    "An hour after it was cast; after a failure, only at a shrine.",
    "An hour after it was cast, and hourly; after a fumble, only at a temple.",
)
TRIGGER_MINUTES = 5
MOST_AMPLIFIED = 10
# These reach one target for each Magnitude, or everyone near.
FOR_SEVERAL = ("Laughter", "Disarm", "Mindlink", "Mindspeech")
FOR_A_CROWD = ("Crash of Thunder", "Fog", "Heroic Aura")


def known(
    sheet: LegendSheet, name: str, source: str, spent: bool = False
) -> KnownSpell:
    spells = [s for s in sheet.spells if (s.name, s.source) == (name, source)]
    if not spells:
        raise Refusal(f"You no longer know {name}.")
    return next((spell for spell in spells if spell.spent == spent), spells[0])


def _skill_for(spell: KnownSpell) -> str:
    if not spell.skill:
        raise Refusal(f"You lack the skill that casts {spell.name}.")
    return spell.skill


def casting_chance(sheet: LegendSheet, spell: KnownSpell, modifier: int = 0) -> Figure:
    return rolls.chance(sheet, _skill_for(spell), modifier=modifier)


def _test(who: Who, spell: KnownSpell, modifier: int) -> Attempt:
    chance = who.chance(_skill_for(spell)) + modifier
    return rolls.test(who, spell.skill, chance, f"{spell.name}, with", "Cast")


def magnitudes(spell: KnownSpell) -> range:
    """The Magnitudes that a Common spell can be cast at."""
    assert isinstance(spell.entry, CommonSpell)
    least = spell.entry.magnitude if spell.entry.progressive else spell.magnitude
    return range(min(least, spell.magnitude), spell.magnitude + 1)


def _prepared(
    who: Who, name: str, entry: Power, aim: Aim, most_targets: int = 1
) -> Working:
    """Refuses what could not work, before any die is rolled."""
    power = Power(**{f.name: getattr(entry, f.name) for f in fields(Power)})
    if entry.name == "Fate" and aim.hinders:
        power = evolve(power, harmful=True)
    # Dispelling is harmful to others, but with no target it is meant for oneself.
    hostile = power.harmful and entry.name not in odd_spells.ALSO_FOR_ONESELF
    targets = tuple(dict.fromkeys(aim.targets)) or (NOBODY if hostile else "",)
    if power.own and targets != ("",):
        raise Refusal(f"{name} works only on its user.")
    if len(targets) > most_targets and entry.name not in FOR_A_CROWD:
        raise Refusal(f"{name} reaches {counted(most_targets, 'target')}.")
    if entry.name in odd_spells.NEW_SHAPES and len(aim.scores) != len(
        odd_spells.PHYSICAL
    ):
        raise Refusal(f"For {name}, type the new shape's STR, CON, SIZ and DEX.")
    if "" in targets:
        weapon_for(who.figures.sheet, power, name, aim.weapon)
    return Working(
        name=name,
        power=evolve(power, summary="", secret=False),
        aim=evolve(aim, targets=targets),
        caster=who.id,
        species=who.figures.sheet.species.name,
    )


def _resisted_with(name: str, entry: Spell) -> str:
    skills = entry.trait("Resist")
    if skills is None:
        return ""
    if "/" in skills:
        return (
            "Resilience"
            if split(name)[1].upper() in odd_spells.PHYSICAL
            else "Persistence"
        )
    return next(
        (s for s in ("Evade", "Resilience") if key(s) == key(skills)), "Persistence"
    )


def _timed(working: Working, entry: Spell) -> Working:
    """By a Common or Divine spell's traits."""
    if minutes := re.match(r"\d{1,6}", entry.trait("Duration") or ""):
        return evolve(working, lasts=True, seconds=int(minutes[0]) * MINUTE)
    if entry.trait("Trigger") is not None:
        return evolve(working, lasts=True, seconds=TRIGGER_MINUTES * MINUTE)
    kept_up = any(
        entry.trait(name) is not None for name in ("Duration", "Concentration")
    )
    return evolve(
        working, lasts=kept_up or any(c.does in LASTING for c in entry.effects)
    )


def _ready(who: Who, spell: KnownSpell, aim: Aim, most_targets: int) -> Working:
    """Kept with the figures, since a forecast casts one spell again and again."""
    _skill_for(spell)
    kept = who.figures.workings
    mark = (who.id, spell.name, spell.source, aim, most_targets)
    working: Working | None = kept.get(mark)
    if working is None:
        working = _prepared(who, spell.name, spell.entry, aim, most_targets)
        working = kept[mark] = _timed(working, spell.entry)
    return working


def _cast(
    who: Who,
    working: Working,
    spell: KnownSpell,
    made: Attempt,
    magnitude: int,
    strength: int,
) -> None:
    source = who.figures.sheet.skills.get(spell.source)
    release(
        who,
        evolve(
            working,
            magnitude=magnitude,
            strength=strength,
            resist=_resisted_with(spell.name, spell.entry)
            if working.power.harmful
            else "",
            source=spell.source,
            devotion=source.value if source else 0,
            chance=max(0, made.chance),
            roll=made.roll,
        ),
    )


def release(who: Who, working: Working) -> None:
    for id in working.aim.targets:
        if id == NOBODY:
            who.note(events.Cast(working.name, "", working.magnitude))
            spellwork.reach_nobody(who, working)
            continue
        target = who.fellow(id)
        who.note(
            events.Cast(working.name, target.name if id else "", working.magnitude)
        )
        if working.power.harmful:
            description = (
                f"{who.name} casts {working.name} {working.magnitude} on {target.name}."
            )
            who.harm(target, spellwork.Receive(working), description)
        else:
            spellwork.Receive(working).apply(target)


@frozen
class CastCommon(Action):
    name: Line
    magnitude: Count
    modifier: Modifier = 0
    aim: Aim = Aim()

    def prepare(self, who: Who) -> tuple[KnownSpell, Working]:
        sheet, magnitude = who.figures.sheet, self.magnitude
        states.need_able(who, "cast")
        spell = known(sheet, self.name, COMMON_MAGIC)
        assert isinstance(spell.entry, CommonSpell)
        if magnitude not in magnitudes(spell):
            raise Refusal(f"You cannot cast {spell.name} at Magnitude {magnitude}.")
        magic_points.afford(who, magnitude)
        several = magnitude if spell.name in FOR_SEVERAL else 1
        return spell, _ready(who, spell, self.aim, several)

    def apply(self, who: Who) -> None:
        (spell, working), magnitude = self.prepare(who), self.magnitude
        assert isinstance(spell.entry, CommonSpell)
        made = _test(who, spell, self.modifier)
        cost = (max(1, magnitude - 1), magnitude, 1, magnitude)[made.level]
        amplify = who.play.under("Amplify")
        if amplify and spell.entry.progressive:
            magnitude = max(
                magnitude, min(magnitude + amplify.magnitude, MOST_AMPLIFIED)
            )
        if made.level <= d100.SUCCESS:
            _cast(who, working, spell, made, magnitude, magnitude)
        magic_points.spend_up_to(who, cost)


@frozen
class CastDivine(Action):
    name: Line
    pact: Line
    modifier: Modifier = 0
    aim: Aim = Aim()

    def prepare(self, who: Who) -> tuple[KnownSpell, Working]:
        states.need_able(who, "cast")
        spell = known(who.figures.sheet, self.name, self.pact)
        if spell.spent:
            raise Refusal(f"{spell.name} is spent. Regain it first.")
        several = spell.magnitude if spell.name in FOR_SEVERAL else 1
        return spell, _ready(who, spell, self.aim, several)

    def apply(self, who: Who) -> None:
        spell, working = self.prepare(who)
        made = _test(who, spell, self.modifier)
        if made.level in (d100.SUCCESS, d100.FUMBLE):
            who.play.spent.setdefault(self.pact, []).append(spell.name)
            who.note(events.SpellSpent(spell.name, True))
        if made.level <= d100.SUCCESS:
            _cast(who, working, spell, made, spell.magnitude, spell.magnitude)


def regaining_terms(sheet: LegendSheet, spell: KnownSpell) -> str:
    return REGAINING[magic.pact_rank(sheet, spell.source)]


def unspend(who: Who, spell: KnownSpell) -> None:
    play = who.play
    own = play.spent.get(spell.source, [])
    (own if spell.name in own else play.spent_spells).remove(spell.name)


@frozen
class RegainDivine(Action):
    name: Line
    pact: Line

    def apply(self, who: Who) -> None:
        states.need_able(who)
        spell = known(who.sheet, self.name, self.pact, spent=True)
        if not spell.spent:
            raise Refusal(f"{spell.name} is not spent.")
        level = rolls.roll(who, rolls.chance(who.sheet, self.pact)).level
        whole_pact = [s for s in who.sheet.spells if s.spent and s.source == self.pact]
        for regained in {d100.CRITICAL: whole_pact, d100.SUCCESS: [spell]}.get(
            level, []
        ):
            unspend(who, regained)
            who.note(events.SpellSpent(regained.name, False))


@frozen
class CastSorcery(Action):
    names: tuple[Line, ...]
    points: sorcery.Manipulation = sorcery.Manipulation()
    modifier: Modifier = 0
    aim: Aim = Aim()

    def prepare(self, who: Who) -> tuple[sorcery.Plan, list[Working]]:
        states.need_able(who, "cast")
        plan = sorcery.plan(who.figures.sheet, self.names, self.points, who=who)
        plan.skill.add("Other modifiers", self.modifier)
        if plan.points > plan.most_points:
            raise Refusal(
                f"That takes {plan.points} points of Manipulation, "
                f"and you have {plan.most_points}."
            )
        magic_points.afford(who, plan.cost)
        return plan, [
            _prepared(who, s.name, s.entry, self.aim, plan.targets) for s in plan.spells
        ]

    def apply(self, who: Who) -> None:
        plan, workings = self.prepare(who)
        made = rolls.roll(who, plan.skill, f"{listed(self.names)}, with", "Cast")
        for spell, working in (
            zip(plan.spells, workings) if made.level <= d100.SUCCESS else ()
        ):
            lasts = spell.entry.name not in sorcery.OVER_AT_ONCE
            working = evolve(working, lasts=lasts, seconds=plan.minutes * MINUTE)
            _cast(who, working, spell, made, plan.magnitude, plan.strength)
        magic_points.spend_up_to(who, (0, plan.cost, 1, plan.cost)[made.level])


@frozen
class Invoke(Action):
    name: Line
    aim: Aim = Aim()

    def prepare(self, who: Who) -> Working:
        sheet, reborn = who.figures.sheet, self.name == "Reincarnation"
        if self.name not in sheet.abilities:
            raise Refusal(f"You do not have {self.name}.")
        if not reborn:
            states.need_able(who)
            magic_points.afford(who, 1)
        elif any(gain.how == self.name for gain in who.character.advancement):
            raise Refusal("Reincarnation works only once.")
        ability = sheet.book.abilities[self.name]
        rounds = (
            sheet.scores["CON"] if key("CON rounds") in key(ability.duration) else 1
        )
        at_once = ability.effects and not any(
            c.does in LASTING for c in ability.effects
        )
        if self.name == "Linguist" and not self.aim.language:
            raise Refusal("Type the language that you pick up.")
        return evolve(
            _prepared(who, self.name, ability, self.aim),
            strength=sheet.scores["CHA"] if self.name == "Heroic Aura" else 1,
            lasts=not at_once,
            seconds=0 if ability.once else rounds * ROUND,
        )

    def apply(self, who: Who) -> None:
        release(who, self.prepare(who))
        magic_points.spend_up_to(who, 0 if self.name == "Reincarnation" else 1)


# `prepare` refuses whatever could not be done, and changes nothing.
AnyCasting = CastCommon | CastDivine | CastSorcery | Invoke
