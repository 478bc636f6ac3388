"""Deeds with holds, and with a weapon that is stuck in a wound."""


from rules.errors import Refusal
from rules.legend.fight import damage, manoeuvres
from rules.legend.fight.deeds.checks import Doing, need
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import Hold, Move
from rules.legend.play import rolls, states, wounds


def _hold(who: Fighter, *kinds: str) -> Hold | None:
    return next((hold for hold in who.stance.holds if hold.kind in kinds), None)


def pull_out(who: Fighter, move: Move) -> Doing:
    hold = _hold(who, "stuck")
    if hold is None:
        raise Refusal(f"{who.name} has no weapon stuck in a wound.")
    stuck, foe = hold, who.fight.fighters.get(hold.by)

    def do() -> None:
        if not rolls.passes(who, "Brawn"):
            return
        who.release(stuck)
        who.say(f"wrenches the {stuck.item} free")
        if foe and not foe.play.has("dead") and stuck.location in foe.figures.body:
            _tear(who, foe, stuck)

    return do


def _tear(who: Fighter, foe: Fighter, hold: Hold) -> None:
    for condition in foe.play.conditions:
        if (condition.name, condition.location) == ("impaled", hold.location):
            states.end_one(foe, condition)
            break
    who.fight.settle()
    for arms in who.figures.attacks:
        if arms.item == hold.item:
            amount = damage.plain(who, arms, dice_only=True)
            who.harm_done += amount
            blow = ("the attack", hold.chance, hold.roll)
            return wounds.strike(foe, hold.location, amount, 0, blow)


def _grip_of(who: Fighter, hold: Hold) -> tuple[str, int]:
    """The best skill for making or breaking a hold."""
    skills = [(name, who.chance(name)) for name in ("Brawn", "Unarmed")]
    weapons = who.figures.attacks if hold.kind == "pinned" else ()
    skills += [(a.name, who.chance_with(a.skill)) for a in weapons if not a.ranged]
    return max(skills, key=lambda skill: skill[1])


def break_free(who: Fighter, move: Move) -> Doing:
    hold = _hold(who, "numb", *manoeuvres.ESCAPABLE)
    if hold is None:
        raise Refusal(f"Nothing holds {who.name}.")
    held, holder = hold, who.fight.fighters.get(hold.by)

    def do() -> None:
        if held.kind == "numb":
            free = rolls.passes(who, "Resilience")
        elif holder and holder.stance.state == "fighting":
            theirs = ("the hold", _grip_of(holder, held)[1], 0)
            free = rolls.oppose(who, *_grip_of(who, held), theirs, "Escape") == "win"
        else:
            free = True
        if free:
            who.release(held)
            who.say("is free again")

    return do


def _held_by(who: Fighter, *kinds: str) -> list[tuple[Fighter, Hold]]:
    fighters: dict[str, Fighter] = who.fight.fighters
    others = [fighters[name] for name in who.stance.grips if name in fighters]
    return [
        (other, hold)
        for other in others
        for hold in other.stance.holds
        if hold.by == who.name and hold.kind in kinds
    ]


def release_all(who: Fighter) -> None:
    for other, hold in _held_by(who, "pinned", "gripped", "grappled"):
        other.release(hold)


def let_go(who: Fighter, move: Move) -> Doing:
    need(_held_by(who, "pinned", "gripped", "grappled"), f"{who.name} holds nobody.")

    def do() -> None:
        release_all(who)
        who.say("lets go")

    return do


def trip(who: Fighter, move: Move) -> Doing:
    """Of someone entangled, with no new attack."""
    caught = [
        (foe, hold)
        for foe, hold in _held_by(who, "entangled")
        if foe.stance.state == "fighting" and not foe.prone
    ]
    need(caught, f"{who.name} has nobody entangled and standing.")
    foe, hold = caught[0]

    def do() -> None:
        who.say(f"hauls at {foe.name}")
        manoeuvres.trip(foe, ("the attack", hold.chance, hold.roll))

    return do
