"""Spells and Heroic Abilities in a fight, where casting takes actions."""

from attrs import evolve

from rules.errors import Refusal
from rules.legend.fight import chances, hands
from rules.legend.fight.deeds.checks import Doing, need
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import Casting, Move
from rules.legend.holdings import KnownSpell
from rules.legend.play import casting, magic_points, odd_spells, sorcery, states
from rules.legend.play.working import Aim
from rules.legend.terms import share
from rules.legend.weapons import suits
from rules.names import among

WITH_AN_ACTION = ("Battle Fury",)


def known(who: Fighter, text: str) -> KnownSpell:
    spells = who.figures.spells
    if text in spells:
        return spells[text]
    need(spells, f"{who.name} knows no spells.")
    return spells[among(text, spells, f"spell of {who.name}")]


def _action(
    who: Fighter, spell: KnownSpell, plan: Casting, modifier: int
) -> casting.AnyCasting:
    targets = tuple("" if name == who.name else name for name in plan.targets)
    aim = Aim(targets=targets, weapon=plan.weapon, location=plan.location)
    if spell.tradition == "common":
        return casting.CastCommon(spell.name, plan.magnitude, modifier, aim)
    if spell.tradition == "divine":
        return casting.CastDivine(spell.name, spell.source, modifier, aim)
    return casting.CastSorcery((spell.name,), plan.manipulation, modifier, aim)


def _planned(who: Fighter, move: Move) -> Casting:
    spell = known(who, move.cast)
    names = move.targets or ([move.target] if move.target else [])
    targets: list[Fighter] = [who.fight.named(name, "target") for name in names]
    hostile = (
        spell.entry.harmful and spell.entry.name not in odd_spells.ALSO_FOR_ONESELF
    )
    need(targets or not hostile, f"{spell.name} needs a target.")
    bearer = targets[0] if targets else who
    for target in targets:
        need(target.stance.state != "fled", f"{target.name} has fled.")
        if spell.entry.trait("Touch") is not None:
            chances.check_approach(who, target)
    magnitude, actions = move.magnitude or spell.magnitude, 1
    if spell.tradition == "common":
        actions = share(magnitude, 2)
    elif spell.tradition == "sorcery":
        actions = sorcery.plan(
            who.figures.sheet, [spell.name], move.manipulation
        ).actions
    return Casting(
        spell.name,
        actions,
        magnitude,
        move.manipulation,
        tuple(target.name for target in targets),
        hands.arms_named(bearer, move.with_).item
        if move.with_
        else _in_hand(bearer, spell),
        bearer.location_named(move.location) if move.location else "",
    )


def _in_hand(who: Fighter, spell: KnownSpell) -> str:
    """A weapon that is ready, if there is one that the spell suits."""
    for attack in who.figures.sheet.attacks if spell.entry.weapon else ():
        is_ready = any(
            arms.name == attack.name and not arms.shield for arms in who.ready
        )
        if is_ready and suits(spell.entry.weapon, attack.weapon, attack.use):
            return attack.item
    return ""


def cast(who: Fighter, move: Move) -> Doing:
    """Casting the same spell again goes on with it."""
    states.need_able(who, "cast")
    plan = who.stance.casting
    if plan is None or (move.cast and known(who, move.cast).name != plan.spell):
        need(move.cast, f"{who.name} is not casting anything.")
        plan = _planned(who, move)
    if any(name not in who.fight.fighters for name in plan.targets):
        raise Refusal("The spell's target has left the fight.")
    spell = known(who, plan.spell)
    action = _action(who, spell, plan, move.modifier)
    action.prepare(who)
    going = plan

    def do() -> None:
        if going.left > 1:
            who.stance.casting = evolve(going, left=going.left - 1)
            return who.say("is casting a spell", "magic")
        who.stance.casting = None
        others = [who.fight.fighters[name] for name in going.targets]
        before = sum(sum(other.play.damage.values()) for other in others)
        action.apply(who)
        after = sum(sum(other.play.damage.values()) for other in others)
        who.harm_done += max(0, after - before)

    return do


def ability_named(who: Fighter, move: Move) -> str:
    abilities = who.figures.sheet.abilities
    need(abilities, f"{who.name} has no Heroic Ability.")
    return among(move.invoke, abilities, f"Heroic Ability of {who.name}")


def invoke(who: Fighter, move: Move) -> Doing:
    name = ability_named(who, move)
    states.need_able(who)
    need(who.stance.state == "fighting", f"{who.name} is out of the fight.")
    need(not who.play.under(name), f"{name} is at work already.")
    magic_points.afford(who, 1)
    names = move.targets or ([move.target] if move.target else [])
    targets = [who.fight.named(target, "target") for target in names]
    aim = Aim(
        targets=tuple("" if target is who else target.name for target in targets),
        weapon=hands.arms_named(who, move.with_).item if move.with_ else "",
    )
    action = casting.Invoke(name, aim)
    action.prepare(who)

    def do() -> None:
        before = who.figures.actions
        action.apply(who)
        who.stance.actions += max(0, who.figures.actions - before)

    return do
