"""Deeds of movement: standing, closing, fleeing, leaping and riding."""

from collections.abc import Callable

from rules.errors import Refusal
from rules.legend.fight import chances, exchange, manoeuvres
from rules.legend.fight.blow import Blow
from rules.legend.fight.deeds.checks import Doing, need, target_of
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import PLAIN, Move
from rules.legend.play import rolls, states
from rules.legend.state import Condition

SPRINT = 5  # times Movement
A_MOUNT = "a mount"  # one that takes no part in the fight


def stand(who: Fighter, move: Move) -> Doing:
    need(who.prone, f"{who.name} is not prone.")
    need(states.may_stand(who), f"{who.name} cannot stand on a useless leg.")
    need(not who.stance.floored, f"{who.name} has been floored, and cannot rise yet.")
    return lambda: states.end(who, lambda condition: condition.name == "prone")


def drop_prone(who: Fighter, move: Move) -> Doing:
    need(not who.prone, f"{who.name} is prone already.")
    return lambda: states.begin(who, Condition("prone"))


def _travel(who: Fighter, move: Move, most: int, away: bool) -> Callable[[], int]:
    other, stance = target_of(who, move), who.stance
    if foe := who.engaged_with():
        raise Refusal(f"{who.name} is engaged with {foe.name}, and must disengage.")
    metres = most if move.metres is None else move.metres
    need(most > 0, f"{who.name} can go no further in this round.")
    need(metres <= most, f"{who.name} can go {most} m at most.")
    if not away:
        metres = min(metres, who.distance_to(other))
    need(metres, f"{who.name} is there already.")
    towards = 1 if other.stance.place > stance.place else -1

    def do() -> int:
        stance.place += -towards * metres if away else towards * metres
        stance.moved += metres
        stance.foe = ""
        who.say(f"goes {metres} m {'away from' if away else 'towards'} {other.name}")
        return metres

    return do


def advance(who: Fighter, move: Move) -> Doing:
    return _travel(who, move, who.movement() - who.stance.moved, False)


def withdraw(who: Fighter, move: Move) -> Doing:
    return _travel(who, move, who.movement() - who.stance.moved, True)


def sprint(who: Fighter, move: Move) -> Doing:
    """It takes every action of the round but one."""
    need(not who.stance.acted and not who.prone, "A sprint must begin the round.")
    most = SPRINT * who.movement() - who.figures.sheet.armour_penalty
    travel = _travel(who, move, most, False)

    def do() -> None:
        travel()
        while who.stance.actions > 1:
            who.spend()

    return do


def _slips_past(who: Fighter, foe: Fighter) -> bool:
    theirs = (f"{foe.name}'s Evade", foe.evasion(), 0)
    return rolls.oppose(who, "Evade", who.evasion(), theirs) != "lose"


def flee(who: Fighter, move: Move) -> Doing:
    need(not who.prone and who.movement(), f"{who.name} cannot run.")

    def do() -> None:
        foe = who.engaged_with()
        if foe and not who.is_aloft() and not _slips_past(who, foe):
            return who.say("tries to flee, and is cut off")
        who.stance.fled = True
        who.say("flees", "grave")
        who.hurt()

    return do


def _contested(who: Fighter, foe: Fighter, succeed: Callable[[], None]) -> None:
    """Closing or disengaging, which a foe may resist or strike at, for an action."""
    counter = who.fight.answers.counter(who, foe) if foe.stance.actions else "none"
    if counter != "none":
        foe.spend()
    if counter == "evade" and not _slips_past(who, foe):
        return who.say("is held off")
    if counter == "strike" and foe.weapon:
        blow = Blow(
            foe, who, foe.weapon, PLAIN, chances.of_attack(foe, who, foe.weapon)
        )
        blow.defence = "slip"
        exchange.free_blow(blow)
    succeed()


def close(who: Fighter, move: Move) -> Doing:
    foe = target_of(who, move)
    need(who.fight.reach, "Closing is for fights with the option of Reach.")
    need(foe.side != who.side, f"{foe.name} is a friend.")
    kept_out = any(chances.outreached(who, foe, arms) for arms in who.ready)
    need(kept_out and foe.stance.state == "fighting", f"{foe.name} is within reach.")
    chances.check_approach(who, foe)

    def succeed() -> None:
        who.stance.inside += (foe.name,)
        who.stance.place, who.stance.foe = foe.stance.place, foe.name
        who.say(f"closes on {foe.name}")

    return lambda: _contested(who, foe, succeed)


def disengage(who: Fighter, move: Move) -> Doing:
    foe = target_of(who, move) if move.target else who.engaged_with()
    if not foe or not (who.name in foe.stance.inside or foe is who.engaged_with()):
        raise Refusal(f"{who.name} is not engaged with them.")
    need(not who.is_rooted(), f"{who.name} is held, and must break free first.")
    other: Fighter = foe

    def succeed() -> None:
        other.stance.inside = tuple(n for n in other.stance.inside if n != who.name)
        who.stance.foe = ""
        who.say(f"disengages from {other.name}")

    return lambda: _contested(who, other, succeed)


def outmanoeuvre(who: Fighter, move: Move) -> Doing:
    foes = [
        foe
        for foe in who.fight.foes(who)
        if not (who.distance_to(foe) or foe.stance.hidden)
        and foe.stance.target in ("", who.name)
    ]
    need(len(foes) > 1, "Outmanoeuvring takes two foes or more.")
    need(not chances.evade_fault(who), f"{who.name} cannot move freely.")

    def do() -> None:
        mine = ("the manoeuvring", who.evasion(), who.roller.die(100, "Evade"))
        who.say("tries to outmanoeuvre the foes")
        beaten = [
            foe
            for foe in foes
            if rolls.oppose(foe, "Evade", foe.evasion(), mine, "Resist") != "win"
        ]
        for foe in beaten[1:] if len(beaten) == len(foes) else beaten:  # One is left.
            foe.stance.blocked += (who.name,)
            foe.say(f"cannot get at {who.name} in this round")

    return do


def leap(who: Fighter, move: Move) -> Doing:
    foe = target_of(who, move)
    need(who.figures.traits.leaps, f"{who.name} is not a creature that leaps.")
    need(who.may_attack and not (who.prone or who.stance.off_balance), "Not just now.")
    need(foe.stance.state == "fighting" and not foe.prone, f"{foe.name} is down.")
    need(foe is not who, "A leap needs another target.")
    need(foe.figures.size < 2 * who.figures.size, f"{foe.name} is too big to topple.")
    chances.check_approach(who, foe)

    def do() -> None:
        who.stance.place = foe.stance.place
        who.stance.foe = who.stance.target = foe.name
        who.say(f"leaps at {foe.name}")
        spring = ("the leap", who.chance("Athletics"), who.roller.die(100, "Attack"))
        shields = [(a.name, foe.chance_with(a.parry)) for a in foe.ready if a.shield]
        best = max([manoeuvres.footing(foe), *shields], key=lambda skill: skill[1])
        if rolls.oppose(foe, *best, spring, "Defence") == "lose":
            states.begin(foe, Condition("prone"))
            foe.stance.floored = foe.roller.die(3, "Lost")

    return do


def mount(who: Fighter, move: Move) -> Doing:
    need(not (who.stance.mount or who.prone), f"{who.name} cannot mount now.")
    need(not who.figures.four_legged and who.figures.arms, f"{who.name} cannot ride.")
    steed = target_of(who, move) if move.target else None
    if steed:
        fit = steed.side == who.side and steed.figures.size > who.figures.size
        need(fit and steed.stance.state == "fighting", f"{steed.name} is no mount.")
    elif not who.character.creature:
        gear = who.figures.book.gear.values()
        has_one = any(each.ridden and who.owns(each.name) > 0 for each in gear)
        need(has_one, f"{who.name} has no mount.")

    def do() -> None:
        who.stance.mount = steed.name if steed else A_MOUNT
        who.say("mounts")
        who.hurt()

    return do


def dismount(who: Fighter, move: Move) -> Doing:
    need(who.stance.mount, f"{who.name} is not mounted.")

    def do() -> None:
        who.stance.mount = ""
        who.say("dismounts")
        who.hurt()

    return do
