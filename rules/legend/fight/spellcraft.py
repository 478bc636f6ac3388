"""Which spell a fighter's tactics would cast."""

from collections.abc import Iterator

from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import Move
from rules.legend.holdings import KnownSpell
from rules.legend.play import odd_spells
from rules.legend.play.working import worst_hurt

HARMS = ("Frostbite", "Hand of Death", "Lightning Strike", "Sever Spirit", "Wrack")
HINDERS = ("Fear", "Palsy", "Smother", "Crash of Thunder", "Befuddle", "Demoralise")
HELPS = ("Shield", "Damage Resistance", "Damage Enhancement", "True")
HEALS = ("Heal Wound", "Heal Body")


def use_of(spell: KnownSpell) -> str:
    """harm, hinder, help or heal; or nothing, for a spell that tactics never cast."""
    entry, does = spell.entry, {change.does for change in spell.entry.effects}
    if not spell.skill or entry.name in odd_spells.ALSO_FOR_ONESELF:
        return ""
    if entry.name in HARMS or "wound" in does:
        return "harm"
    if entry.name in HEALS or "heal" in does:
        return "heal"
    in_a_fight = does & {"attack", "parry", "damage", "armour", "foe's defence"}
    if entry.harmful:
        return "hinder" if entry.name in HINDERS or in_a_fight else ""
    return "help" if entry.name in HELPS or in_a_fight else ""


def _repertoire(who: Fighter) -> list[tuple[str, KnownSpell]]:
    figures = who.figures
    if figures.repertoire is None:
        uses = [(use_of(spell), spell) for spell in figures.sheet.spells]
        figures.repertoire = [(use, spell) for use, spell in uses if use]
    return figures.repertoire


def _prefers(who: Fighter, spell: KnownSpell) -> bool:
    """To a blow, with a foe in reach: if it is the better skill."""
    if who.tactics.spells == "always":
        return True
    arms = who.weapon
    return not arms or who.figures.skills[spell.skill] > arms.skill


def is_caster(who: Fighter) -> bool:
    """Whether they might cast something in place of a blow."""
    for use, spell in _repertoire(who):
        wish = who.tactics.healing if use == "heal" else who.tactics.spells
        if wish == "always" or (wish != "never" and _prefers(who, spell)):
            return True
    return False


def _patient(who: Fighter) -> tuple[Fighter, str] | None:
    """A friend whom a Serious Wound has felled or lamed; or else the healer."""
    for friend in (*who.fight.fallen[who.side], who):
        body, lost = friend.figures.body, friend.play.damage
        if friend.stance.state not in ("dead", "fled"):
            for name in worst_hurt(friend.play, body)[:1]:
                if body[name].wound(lost[name]) == "serious":
                    return friend, name
    return None


def ideas(who: Fighter, foe: Fighter) -> Iterator[Move]:
    tactics = who.tactics
    idle = not who.may_attack or who.stance.off_balance or who.distance_to(foe) > 0
    for wanted in ("heal", "harm", "hinder", "help"):
        wish = tactics.healing if wanted == "heal" else tactics.spells
        for use, spell in _repertoire(who):
            if use != wanted or wish == "never" or spell.spent:
                continue
            if idle or wish == "always" or _prefers(who, spell):
                yield from _cast(who, foe, use, spell)


def _cast(who: Fighter, foe: Fighter, use: str, spell: KnownSpell) -> Iterator[Move]:
    # The last Magic Point is kept, as spending it may make one faint.
    magnitude = 0
    if spell.tradition != "divine" and who.magic_points < 2:
        return
    if spell.tradition == "common":
        magnitude = min(spell.magnitude, who.magic_points - 1)
    if use == "heal":
        if found := _patient(who):
            name, location = found[0].name, found[1]
            yield Move(
                cast=spell.name, target=name, location=location, magnitude=magnitude
            )
    elif use == "help":
        if not who.play.under(spell.entry.name) and len(who.play.effects) < 2:
            yield Move(cast=spell.name, magnitude=magnitude)
    elif use == "harm" or not (foe.play.effects or foe.figures.traits.undead):
        yield Move(cast=spell.name, target=foe.name, magnitude=magnitude)
