"""The chance of an attack or a defence, and whether it can be made at all."""

from rules.errors import Refusal
from rules.legend.fight import hands
from rules.legend.fight.fighter import HELD, Fighter
from rules.legend.fight.records import PLAIN, Move
from rules.legend.figures import Arms
from rules.legend.play.combat import aiming_bonus
from rules.legend.terms import share
from rules.names import labelled
from rules.sheet import Figure, Part

AGAINST_A_RIDER = -20
IMPOSSIBLE = -999
CHARGE = 3  # times Movement


def _situations(who: Fighter, names: list[str], kind: str) -> list[Part]:
    shelf = who.figures.book.situations
    every = dict.fromkeys([*who.fight.setting.situation, *names])
    return [(name, getattr(shelf[name], kind)) for name in every]


def _shot_parts(who: Fighter, foe: Fighter, arms: Arms) -> list[Part]:
    size, parts = foe.figures.size, []
    if who.distance_to(foe) > arms.metres:
        parts.append(("Beyond Range: halved", -(arms.skill // 2)))
    if who.stance.aim and who.stance.target == foe.name:
        parts.append(("Aiming", aiming_bonus(arms.skill, who.stance.aim)))
    if foe.hindrance.helpless:
        parts.append(("Target helpless", 10))
    elif foe.prone:
        parts.append(("Target prone", -20))
    if size < 5:
        parts.append(("Small target", -10 * (5 - size)))
    elif size > 20:
        parts.append(("Large target", 10 * share(size - 20, 10)))
    return parts


def _other_parts(who: Fighter, foe: Fighter, arms: Arms, move: Move) -> list[Part]:
    kind = "ranged" if arms.ranged else "close"
    parts = _situations(who, move.situation, kind)
    parts.append(("Other modifiers", move.modifier))
    return parts + _shot_parts(who, foe, arms) if arms.ranged else parts


def of_attack(who: Fighter, foe: Fighter, arms: Arms, move: Move = PLAIN) -> int:
    chance = who.within_limits(arms.skill) if who.capped else arms.skill
    chance += who.penalty if arms.ranged else who.penalty + foe.opening
    if arms.ranged or move is not PLAIN or who.fight.situated:
        chance += sum(amount for _, amount in _other_parts(who, foe, arms, move))
    return chance


def explained(who: Fighter, foe: Fighter, arms: Arms, move: Move = PLAIN) -> Figure:
    """The parts of `of_attack`."""
    figure, kinds = (
        Figure(arms.name, ("Skill", arms.skill)),
        who.figures.book.conditions,
    )
    limit = "Ride" if who.stance.mount else labelled(who.hindrance.halved)
    figure.add(limit, who.within_limits(arms.skill) - arms.skill)
    figure.add(who.play.fatigue, who.figures.weariness)
    figure.add("Overloaded", who.figures.burden)
    for condition in who.hindrance.conditions:
        kind = kinds[condition.name]
        figure.add(
            labelled(kind.name), kind.skills + kind.fighting + condition.modifier
        )
    figure.add("Held", HELD if who.is_held_fast() else 0)
    for part in _other_parts(who, foe, arms, move):
        figure.add(*part)
    for part in [] if arms.ranged else foe.openings():
        figure.add(*part)
    return figure


def against(foe: Fighter, who: Fighter, arms: Arms, move: Move) -> int:
    """What an attack and its circumstances add to any defence."""
    modifier = arms.foes_defence
    if who.stance.mount and not (foe.stance.mount or arms.ranged):
        modifier += AGAINST_A_RIDER
    if move is not PLAIN or who.fight.situated:
        parts = _situations(foe, move.defender_situation, "defence")
        modifier += move.defence_modifier + sum(amount for _, amount in parts)
    return modifier


def outreached(who: Fighter, foe: Fighter, arms: Arms) -> bool:
    """With the option of Reach: whether a foe's weapon keeps this one out."""
    if arms.ranged or foe.name in who.stance.inside or foe.hindrance.helpless:
        return False
    held = [other for other in foe.ready if not (other.natural or other.ranged)]
    return any(other.reach - arms.reach >= 2 for other in held)


def check_attack(who: Fighter, foe: Fighter, arms: Arms, move: Move) -> None:
    stance = who.stance
    if not who.may_attack:
        reason = who.hindrance.forbidden.get("attack")
        raise Refusal(f"{who.name} is {reason}, and cannot attack.")
    if stance.off_balance and not stance.riposte:
        raise Refusal(
            f"{who.name} is off balance, from an Evade or from being overextended, and"
            " cannot attack on this turn."
        )
    if foe is who:
        raise Refusal(f"{who.name} needs someone else to attack.")
    if foe.stance.state in ("dead", "fled"):
        raise Refusal(f"{who.name} cannot attack {foe.name}, who is out of the fight.")
    if foe.name in stance.blocked:
        raise Refusal(f"{who.name} is outmanoeuvred, and cannot reach {foe.name}.")
    if fault := hands.fault(who, arms):
        raise Refusal(f"{who.name}'s {arms.name} {fault}.")
    if arms.name in stance.resting:
        raise Refusal(f"{who.name}'s {arms.name} is not ready again yet.")
    if move.grapple and (arms.ranged or not arms.natural):
        raise Refusal("Only an unarmed attack can grapple.")
    if arms.ranged:
        _check_shot(who, foe, arms, move)
    else:
        _check_blow(who, foe, arms, move)


def _check_blow(who: Fighter, foe: Fighter, arms: Arms, move: Move) -> None:
    distance = who.distance_to(foe)
    if move.charge:
        if who.stance.acted or who.engaged_with() or who.prone:
            raise Refusal(
                "A charge must be the first deed of the round, by someone who is on"
                " their feet and not engaged."
            )
        if distance > CHARGE * who.movement():
            raise Refusal(f"{foe.name} is {distance} m off: too far for a charge.")
    elif distance:
        check_approach(who, foe)
    if who.fight.reach and not move.charge and outreached(who, foe, arms):
        raise Refusal(f"{foe.name} has the longer reach, so {who.name} must close.")


def check_approach(who: Fighter, other: Fighter) -> None:
    distance = who.distance_to(other)
    if distance > max(0, who.movement() - who.stance.moved):
        raise Refusal(f"{other.name} is {distance} m off: {who.name} must move first.")
    if distance and (foe := who.engaged_with()):
        raise Refusal(f"{who.name} is engaged with {foe.name}, and must disengage.")


def _check_shot(who: Fighter, foe: Fighter, arms: Arms, move: Move) -> None:
    if move.charge:
        raise Refusal("A missile cannot be used in a charge.")
    if who.play.has("blind"):
        raise Refusal(f"{who.name} is blind, and cannot aim.")
    if arms.item in who.stance.unloaded:
        raise Refusal(f"{who.name}'s {arms.name} must be loaded first.")
    if not hands.has_shot(who, arms):
        raise Refusal(f"{who.name} has no ammunition for the {arms.name}.")
    if who.distance_to(foe) > 2 * arms.metres:
        raise Refusal(f"{foe.name} is beyond twice the Range of the {arms.name}.")
    for name, amount in _situations(who, move.situation, "ranged"):
        if amount == IMPOSSIBLE:
            raise Refusal(f"{name}: no missile can find its mark.")


def defence_fault(foe: Fighter, who: Fighter) -> str:
    """Why someone can make no defence at all, whatever actions they have."""
    if foe.stance.state != "fighting":
        return f"{foe.name} is {foe.stance.state}"
    fight = foe.fight
    if foe.stance.surprised and not fight.lap:
        if fight.order.index(foe) > fight.order.index(who):
            return f"{foe.name} is surprised, and their Strike Rank has not yet come"
    return ""


def parry_fault(foe: Fighter, guard: Arms, who: Fighter, arms: Arms) -> str:
    """For a weapon that is ready."""
    if not foe.may_parry:
        return f"{foe.name} is {foe.hindrance.forbidden.get('parry')}"
    if not guard.parries:
        return f"A natural or ranged attack such as {guard.name} is no guard"
    if arms.special.breath:
        return "A breath can only be evaded"
    if arms.ranged and not (guard.shield or foe.play.under("Arrow Cutting")):
        return "Only a shield stops a missile"
    if foe.name in who.stance.inside and guard.reach - arms.reach >= 2:
        return f"{who.name} is inside the reach of the {guard.name}"
    return ""


def evade_fault(foe: Fighter) -> str:
    if reason := foe.hindrance.forbidden.get("evade"):
        return f"{foe.name} is {reason}"
    return f"{foe.name} is held" if foe.stance.holds and foe.is_rooted() else ""


def may_brace(foe: Fighter, guard: Arms) -> bool:
    """Against a charge: any ready weapon may strike first if it is the longer."""
    return foe.may_attack and not guard.ranged and not guard.shield
