"""Which spell a fighter's tactics would cast."""

from collections.abc import Iterator

from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import Move
from rules.legend.holdings import KnownSpell
from rules.legend.play import odd_spells
from rules.legend.play.working import worst_hurt

USES = ("heal", "harm", "hinder", "help")  # in the order that they are wanted
WORTH_TRYING = 30  # in %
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
        figures.repertoire = [pair for use in USES for pair in uses if pair[0] == use]
    return figures.repertoire


def _prefers(who: Fighter, spell: KnownSpell) -> bool:
    """To a blow, with a foe in reach: if it is the better skill."""
    if who.tactics.spells == "always":
        return True
    arms = who.weapon
    return not arms or who.figures.skills[spell.skill] > arms.skill


def would_cast(who: Fighter) -> bool:
    """Whether some spell that is no healing might be cast in place of a blow."""
    if who.tactics.spells == "never":
        return False
    for use, spell in _repertoire(who):
        if use != "heal" and not spell.spent and _prefers(who, spell):
            if use != "help" or _lacks(who, spell):
                return True
    return False


def would_heal(who: Fighter) -> bool:
    wish = who.tactics.healing
    return wish != "never" and any(
        use == "heal" and (wish == "always" or _prefers(who, spell))
        for use, spell in _repertoire(who)
    )


def _lacks(who: Fighter, spell: KnownSpell) -> bool:
    """One spell on oneself is enough, before getting on with the fight."""
    return not who.play.effects or (
        who.tactics.spells == "always" and not who.play.under(spell.entry.name)
    )


def _patient(who: Fighter) -> tuple[Fighter, str] | None:
    """A friend whom a Serious Wound has felled or lamed; or else the healer."""
    for friend in (*who.fight.fallen[who.side], who):
        body, lost = friend.figures.body, friend.play.damage
        if friend.stance.state not in ("dead", "fled"):
            for name in worst_hurt(friend.play, body)[:1] if lost else ():
                if body[name].wound(lost[name]) == "serious":
                    return friend, name
    return None


def ideas(who: Fighter, foe: Fighter) -> Iterator[Move]:
    """With no foe in reach, a spell need only be likelier than a shot."""
    tactics, shot = who.tactics, who.missile
    far, least = who.distance_to(foe) > 0, shot.skill if shot else WORTH_TRYING
    for use, spell in _repertoire(who):
        wish = tactics.healing if use == "heal" else tactics.spells
        if wish != "never" and not spell.spent:
            idle = far and who.figures.skills[spell.skill] > least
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
        if _lacks(who, spell):
            yield Move(cast=spell.name, magnitude=magnitude)
    elif use == "harm" or not (foe.play.effects or foe.figures.traits.undead):
        yield Move(cast=spell.name, target=foe.name, magnitude=magnitude)
