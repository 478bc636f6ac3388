"""What a fighter can do with a turn, and the few things that need none.

Each deed refuses a move that is not legal, or gives a function that makes it. So the
same checks serve for making a move and for deciding whether to offer it.
"""

from collections.abc import Callable
from functools import partial

from rules.errors import Refusal
from rules.legend.fight import chances, damage, exchange, hands, manoeuvres
from rules.legend.fight.blow import Blow
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import PLAIN, Hold, Move
from rules.legend.figures import Arms, worth
from rules.legend.play import rolls, states, treatment, wounds
from rules.legend.play.working import worst_hurt
from rules.legend.state import Condition

Doing = Callable[[], object]
SPRINT = 5  # times Movement
A_MOUNT = "a mount"  # one that takes no part in the fight
KIT = "First Aid Kit"


def need(holds: object, fault: str) -> None:
    if not holds:
        raise Refusal(fault)


def target_of(who: Fighter, move: Move) -> Fighter:
    target: Fighter = who.fight.named(move.target or who.stance.target, "target")
    return target


def _weapon(who: Fighter, move: Move) -> Arms:
    need(move.with_, "The move needs a weapon's name under “with”.")
    return hands.arms_named(who, move.with_)


def attack(who: Fighter, move: Move) -> Doing:
    foe: Fighter = who.fight.named(move.attack or move.target, "attack")
    arms = who.missile if who.missile and who.distance_to(foe) else who.weapon
    if move.with_:
        arms = hands.arms_named(who, move.with_)
    if arms is None:
        raise Refusal(f"{who.name} has nothing ready to attack with.")
    if who.stance.riposte:
        need(foe.name == who.stance.riposte, f"A Riposte is at {who.stance.riposte}.")
        need(not arms.ranged, "A Riposte is a close blow.")
    chances.check_attack(who, foe, arms, move)
    return partial(exchange.attack, who, foe, arms, move)


def nothing(who: Fighter, move: Move) -> Doing:
    return lambda: who.say("does nothing")


def stand_on_guard(who: Fighter) -> None:
    who.stance.guarding = True
    who.say("stands ready to parry")


def guard(who: Fighter, move: Move) -> Doing:
    need(who.guard and who.may_parry, f"{who.name} cannot parry.")
    return lambda: stand_on_guard(who)


def stand(who: Fighter, move: Move) -> Doing:
    need(who.prone, f"{who.name} is not prone.")
    need(states.may_stand(who), f"{who.name} cannot stand on a useless leg.")
    need(not who.stance.floored, f"{who.name} has been floored, and cannot rise yet.")
    return lambda: states.end(who, lambda condition: condition.name == "prone")


def drop_prone(who: Fighter, move: Move) -> Doing:
    need(not who.prone, f"{who.name} is prone already.")
    return lambda: states.begin(who, Condition("prone"))


def ready(who: Fighter, move: Move) -> Doing:
    arms = _weapon(who, move)
    need(arms.hands, f"The {arms.name} needs no readying.")
    need(not hands.is_broken(who, arms), f"The {arms.item} is broken.")
    held = list(who.stance.hands.values()).count(arms.item)
    spare = hands.in_reach(who, arms) - held
    regrip = held and hands.fault(who, arms) == "needs both hands"
    need(spare > 0 or regrip, f"{who.name} has no other {arms.item} to draw.")
    hands.limb_for(who, arms)

    def do() -> None:
        if regrip:
            hands.unhand(who, arms.item)
        hands.take_up(who, arms)
        who.say(f"readies the {arms.item}")

    return do


def sheathe(who: Fighter, move: Move) -> Doing:
    arms = _weapon(who, move)
    in_hand = arms.item in who.stance.hands.values()
    need(in_hand and arms.hands, f"The {arms.item} is not in hand.")
    need(all(h.item != arms.item for h in who.stance.holds), "It is held fast.")

    def do() -> None:
        hands.unhand(who, arms.item)
        who.say(f"puts away the {arms.item}")

    return do


def drop(who: Fighter, move: Move) -> Doing:
    arms = _weapon(who, move)
    is_stuck = any(hold.item == arms.item for hold in who.stance.holds)
    in_hand = arms.item in who.stance.hands.values() or is_stuck
    need(in_hand and not arms.natural, f"The {arms.item} is not in hand.")
    return lambda: hands.let_fall(who, arms.item)


def pick_up(who: Fighter, move: Move) -> Doing:
    arms = _weapon(who, move)
    need(arms.item in who.stance.dropped, f"{who.name} has not dropped a {arms.item}.")
    if who.figures.arms:
        hands.limb_for(who, arms)

    def do() -> None:
        who.stance.dropped = hands.without(who.stance.dropped, arms.item)
        if who.figures.arms:
            hands.take_up(who, arms)
        who.rearm()
        who.say(f"picks up the {arms.item}")
        who.forfeit(1)  # The second action is to ready it.

    return do


def load(who: Fighter, move: Move) -> Doing:
    arms = _weapon(who, move) if move.with_ else who.missile
    if arms is None or arms not in who.ready or arms.item not in who.stance.unloaded:
        raise Refusal(f"{who.name} has nothing in hand that needs loading.")
    need(hands.has_shot(who, arms), f"{who.name} has no ammunition left.")
    item = arms.item

    def do() -> None:
        left = who.stance.unloaded = hands.without(who.stance.unloaded, item)
        who.say(f"goes on loading the {item}" if item in left else f"loads the {item}")

    return do


def aim(who: Fighter, move: Move) -> Doing:
    foe, arms = target_of(who, move), who.missile
    need(arms and arms.item not in who.stance.unloaded, "Aiming needs a ready missile.")
    need(foe.stance.state != "fled" and foe is not who, "There is nobody to aim at.")
    earlier = who.stance.aim if who.stance.target == foe.name else 0

    def do() -> None:
        who.stance.aim, who.stance.target = earlier + 1, foe.name
        who.say(f"aims at {foe.name}")

    return do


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


def first_aid(who: Fighter, move: Move) -> Doing:
    """It takes the rest of the round."""
    patient = target_of(who, move) if move.target else who
    hurt = worst_hurt(patient.play, patient.figures.body)
    if move.location:
        hurt = [patient.location_named(move.location)]
    hurt = [name for name in hurt if treatment.aid_could_help(patient, name)]
    need(hurt, f"First Aid can do nothing more for {patient.name} there.")
    need(hands.sound_arms(who), f"{who.name} has no hand for First Aid.")
    chances.check_approach(who, patient)
    modifier = move.modifier + (treatment.ON_ONESELF if patient is who else 0)
    modifier += 0 if who.owns(KIT) else treatment.NO_KIT

    def do() -> None:
        who.stance.place = patient.stance.place
        while who.stance.actions:
            who.spend()
        who.say(f"tends {'a wound' if patient is who else patient.name}", "healing")
        skill = rolls.fixed("First Aid", who.chance("First Aid") + modifier)
        treatment.give_first_aid(patient, hurt[0], rolls.roll(who, skill).level)

    return do


def _hero_point(who: Fighter) -> None:
    need(who.hero_points > 0, f"{who.name} has no Hero Point.")


def buy_action(who: Fighter) -> None:
    rolls.ChangeHeroPoints(-1).apply(who)
    who.stance.actions += 1
    who.say("finds one more action")


def last_chance(who: Fighter, move: Move) -> Doing:
    _hero_point(who)
    is_spent = who.stance.state == "fighting" and not who.stance.actions
    need(is_spent, "A Last Chance is for a fighter who has no actions left.")
    return lambda: buy_action(who)


def glancing_blow(who: Fighter, move: Move) -> Doing:
    _hero_point(who)
    fatal = [
        condition.location
        for condition in who.play.conditions
        if condition.name in ("dying", "dead") and condition.location in who.play.damage
    ]
    body, lost = who.figures.body, who.play.damage
    fatal = [
        name for name in fatal if name in body and lost[name] >= body[name].major_at
    ]
    need(fatal, "A Hero Point softens only a fresh Major Wound.")

    def do() -> None:
        wounds.GlancingBlow(fatal[0]).apply(who)
        who.fight.settle()
        chance, roll = who.stance.last_blow or (0, 0)
        wounds.endure(who, fatal[0], ("the attack", chance, roll) if roll else None)

    return do


def last_action(who: Fighter, move: Move) -> Doing:
    """One blow by someone with a Major Wound, who then falls senseless."""
    _hero_point(who)
    able = who.is_maimed() and not (who.play.has("dead") or who.stance.spent)
    need(able, "A heroic last action is made once, after a Major Wound.")
    foe = target_of(who, move)
    need(foe.stance.state == "fighting" and foe is not who, "It needs a foe.")
    usable = [a for a in who.figures.attacks if not (a.ranged or hands.fault(who, a))]
    need(usable, f"{who.name} has no limb left to strike with.")

    def do() -> None:
        rolls.ChangeHeroPoints(-1).apply(who)
        who.stance.spent = True
        who.say("makes a heroic last effort")
        exchange.attack(who, foe, max(usable, key=worth), move)
        wound = worst_hurt(who.play, who.figures.body)[0]
        states.begin(who, Condition("unconscious", wound))

    return do


IN_TURN = {
    "attack": attack,
    "nothing": nothing,
    "guard": guard,
    "stand": stand,
    "drop prone": drop_prone,
    "ready": ready,
    "sheathe": sheathe,
    "pick up": pick_up,
    "load": load,
    "aim": aim,
    "move": advance,
    "withdraw": withdraw,
    "sprint": sprint,
    "flee": flee,
    "close": close,
    "disengage": disengage,
    "outmanoeuvre": outmanoeuvre,
    "leap": leap,
    "mount": mount,
    "dismount": dismount,
    "pull out": pull_out,
    "break free": break_free,
    "trip": trip,
    "first aid": first_aid,
}
FREE = {
    "drop": drop,
    "let go": let_go,
    "last chance": last_chance,
    "glancing blow": glancing_blow,
    "last action": last_action,
}
